import type { InvalidResponse } from "./call-error.js";

/** Sees each attempt, with its credentials. It is skipped once a redirect leaves the API's origin. */
export type Middleware = (
  request: Request,
  next: (request: Request) => Promise<Response>,
) => Promise<Response>;

/** A secret, or a function that is asked for it before each attempt. `undefined` means that there is none. */
export type Credential<Secret = string> =
  | Secret
  | undefined
  | (() => Secret | undefined | PromiseLike<Secret | undefined>);

export interface Login {
  readonly username: string;
  readonly password: string;
}

interface Limits {
  /**
   * The deadline of one attempt, the body included. For a stream or a download it ends with the headers.
   * @default 60000
   */
  readonly timeoutMs?: number | undefined;
  /**
   * How often a failed attempt is repeated. A method that is not idempotent is repeated only after a 429.
   * @default 2
   */
  readonly retries?: number | undefined;
}

/** The options of `createClient` that every API has. */
export interface CommonClientOptions extends Limits {
  /** Overrides every server in the spec. Its path is kept. */
  readonly baseUrl?: string | undefined;
  /** Sent with every call that does not set them itself. */
  readonly headers?: Readonly<Record<string, string | undefined>> | undefined;
  /**
   * The limit on a JSON or text body, or on one item of a stream, after decompression.
   * @default 134217728
   */
  readonly maxResponseBytes?: number | undefined;
  /** Gets the error of a parsed body that breaks its schema. If it returns, the call resolves with that body. */
  readonly onInvalidResponse?:
    ((error: InvalidResponse) => unknown) | undefined;
  /** Used instead of the global `fetch`. */
  readonly fetch?:
    | ((input: string | Request, init: RequestInit) => Promise<Response>)
    | undefined;
  /** The first is the outermost. */
  readonly middleware?: readonly Middleware[] | undefined;
}

export interface Client extends CommonClientOptions {
  /** The URL of the chosen server; `undefined` where the spec has no such server. */
  readonly serverUrl: string | undefined;
  readonly server?: string | undefined;
  readonly serverVariables?: object | undefined;
  readonly auth?: object | undefined;
}

/** The options that every call takes. */
export interface CallOptions extends Limits {
  /** Sent beside the client's headers, and instead of those with the same name. */
  readonly headers?: Readonly<Record<string, unknown>> | undefined;
  /** Aborting rejects the call with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
}

/** The options of any operation, as the runtime sees them. */
export interface Input extends CallOptions {
  readonly path?: object | undefined;
  readonly query?: object | undefined;
  readonly cookies?: object | undefined;
  readonly body?: unknown;
  readonly contentType?: string | undefined;
  readonly accept?: string | undefined;
}

export interface Success<Data> {
  readonly ok: true;
  readonly data: Data;
  readonly status: number;
  readonly headers: Headers;
}

export type CallResult<Data, Failure> =
  Success<Data> | { readonly ok: false; readonly error: Failure };

/** A promise of the validated body. */
export interface Call<Data, Failure> extends Promise<Data> {
  /** Gives a failure as a value, and a success with its status and headers. An abort still rejects. */
  result(): Promise<CallResult<Data, Failure>>;
}
