import type { DriftMode } from "../drift/modes.js";
import type { DriftReport } from "../drift/report-types.js";
import type { CallError } from "./call-error.js";

/** Says which call an attempt belongs to. */
export interface AttemptContext {
  /** The name of the function that was called. */
  readonly operation: string;
  /** The path as the spec has it: `/pets/{id}`. */
  readonly path: string;
  /** 1 for the first attempt. */
  readonly attempt: number;
}

/** Sees each attempt, with its credentials. It is skipped once a redirect leaves the API's origin. */
export type Middleware = (
  request: Request,
  next: (request: Request) => Promise<Response>,
  context: AttemptContext,
) => Promise<Response>;

/** What a credential function is told. */
export interface CredentialContext<Secret = string> {
  /** The value that the server has just refused with a 401. The call is sent again only with another. */
  readonly rejected: Secret | undefined;
  /** The scopes that the spec asks of this operation. */
  readonly scopes: readonly string[];
  /** Aborts when the attempt is given up. */
  readonly signal: AbortSignal;
}

/** A secret, or a function that is asked for it once for each call, and again after a 401. `undefined` means that there is none. */
export type Credential<Secret = string> =
  | Secret
  | undefined
  | ((
      context: CredentialContext<Secret>,
    ) => Secret | undefined | PromiseLike<Secret | undefined>);

export interface Login {
  readonly username: string;
  readonly password: string;
}

export interface RetryContext extends AttemptContext {
  readonly method: string;
  /** Whether the client would retry without a predicate. */
  readonly byDefault: boolean;
}

export interface RetryOptions {
  /** Decides whether a failed attempt is repeated, within `retries`. `undefined` leaves it to the client. */
  readonly when?:
    | ((error: CallError, context: RetryContext) => boolean | undefined)
    | undefined;
}

/** Options for `fetch`, less those that the client sets itself. */
export interface FetchInit extends Omit<
  RequestInit,
  "method" | "headers" | "body" | "signal" | "dispatcher"
> {
  /** For undici, which is the `fetch` of Node. */
  dispatcher?: unknown;
  /** For node-fetch. */
  agent?: unknown;
  /** For Next.js. */
  next?: unknown;
}

/** The standard `fetch`. */
export type Fetch = (
  input: string | Request,
  init: RequestInit,
) => Promise<Response>;

/** What a client sets for all its calls, and a call for itself. */
interface SharedOptions {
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
  readonly retry?: RetryOptions | undefined;
  /**
   * Gives a `POST` or `PATCH` one random key for all its attempts, and retries it like a `GET`.
   * `true` sends it as `Idempotency-Key`; a string names another header.
   */
  readonly idempotencyKey?: boolean | string | undefined;
  /** What to do with an answer that departs from the spec. The default is the API's option `drift`, else `"defer"`. */
  readonly drift?: DriftMode | undefined;
  /** Passed to `fetch`. A call's members win over the client's. */
  readonly init?: FetchInit | undefined;
  /** Reconnects a stream of server-sent events that breaks off, with `Last-Event-ID`. */
  readonly resumeEvents?: boolean | undefined;
}

/** The options of `createClient` that every API has. */
export interface CommonClientOptions extends SharedOptions {
  /** Overrides every server in the spec. Its path is kept. */
  readonly baseUrl?: string | undefined;
  /** Stands for the server in the keys of `queries.ts`, so that clients with different URLs share cached data. */
  readonly serverKey?: string | undefined;
  /**
   * Says whose data this client gets, such as a user's id, and ends the keys of `queries.ts`. Never give a secret.
   * By default, clients whose `auth` or `headers` differ share no cached data.
   */
  readonly cacheScope?: string | (() => string) | undefined;
  /** Sent with every call that does not set them itself. */
  readonly headers?: Readonly<Record<string, string | undefined>> | undefined;
  /**
   * The limit on a JSON or text body, or on one item of a stream, after decompression.
   * @default 134217728
   */
  readonly maxResponseBytes?: number | undefined;
  /** Gets one report for each answer that departs from the spec. It is safe to log, and `wireproof mend` reads it. */
  readonly onDrift?: ((report: DriftReport) => unknown) | undefined;
  /** Used instead of the global `fetch`. */
  readonly fetch?: Fetch | undefined;
  /** The first is the outermost. */
  readonly middleware?: readonly Middleware[] | undefined;
}

export interface Client extends CommonClientOptions {
  /** The URL of the chosen server; `undefined` where the spec has no such server. */
  readonly serverUrl: string | undefined;
  /** Where `serverUrl` is an operation's own, that of the whole API. */
  readonly apiServerUrl?: string | undefined;
  readonly server?: string | undefined;
  readonly serverVariables?: object | undefined;
  readonly auth?: object | undefined;
}

/** The options that every call takes. */
export interface CallOptions extends SharedOptions {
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

/** What a success holds of the headers that the spec declares. */
interface WithHeaders<DeclaredHeaders> {
  /** By lower-case name. A header is `undefined` where it is absent or unreadable. */
  readonly declaredHeaders: DeclaredHeaders;
}

export type CallResult<Data, Failure> = Success<Data> | Failed<Failure>;

interface Failed<Failure> {
  readonly ok: false;
  readonly error: Failure;
}

/** A promise of the validated body. `Ok` tells the successes apart, where their bodies differ. */
export interface Call<
  Data,
  Failure,
  DeclaredHeaders = object,
  Ok = Success<Data>,
> extends Promise<Data> {
  /** Gives a failure as a value, and a success with its status and headers. An abort still rejects. */
  result(): Promise<(Ok & WithHeaders<DeclaredHeaders>) | Failed<Failure>>;
  /**
   * Gives a success, or a declared 304 or redirect, unread and unchecked. Call it before anything is awaited,
   * and read or cancel the body.
   */
  response(): Promise<Response>;
}
