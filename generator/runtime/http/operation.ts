import type { Client, Input } from "./call-types.js";

export type Encode = (text: string) => string;

/** Writes one parameter. `encode` escapes text for the place where it goes. */
export type Style = (name: string, value: unknown, encode: Encode) => string;

/** Sends one hop. `trusted` holds until a redirect leaves the API's origin. */
export type Send = (
  url: URL,
  init: RequestInit & { method: string; headers: Headers },
  trusted: boolean,
) => Promise<Response>;

/** A request in the making. */
export interface Draft extends Operation {
  readonly client: Client;
  readonly options: Input;
  /** The only origin that gets credentials. */
  readonly origin: string;
  readonly headers: Headers;
  url: URL;
  /** It cannot be sent again. */
  once?: boolean;
  /** The credentials that were added, which no error may show. */
  secrets: string[];
  send: Send;
  /** The body of the latest response. It is closed when the attempt ends, unless a reader takes it away. */
  source?: ReadableStreamDefaultReader<Uint8Array> | undefined;
}

/** Adds to a request what only some operations need, such as a body. */
export type Step = (request: Draft) => void;

/** Adds credentials, anew for each attempt. */
export type Authorize = (request: Draft) => Promise<void>;

export interface Scheme {
  /** The key in the client's `auth`. */
  readonly name: string;
  /** The header, query parameter or cookie that holds the credential. */
  readonly key: string;
  /** The word before a token: `Bearer`. */
  readonly prefix?: string;
  readonly write: (request: Draft, secret: never, scheme: Scheme) => void;
}

/** A response whose body is still to be read. */
export interface Answer extends Draft {
  readonly ok: boolean;
  /** What an error about this response carries. */
  readonly details: { status: number; headers: Headers; text: string };

  readonly endDeadline: () => void;
}

/** Reads and validates a body. */
export type Reader = (answer: Answer) => Promise<unknown>;

export interface Operation {
  readonly method: string;
  readonly path: string;

  readonly auth?: Authorize;
  /** By place and name, as in `query.ids`. Scalars and lists in the default style need none. */
  readonly styles?: Readonly<Record<string, Style>>;
  readonly request?: readonly Step[];
  /** The types to ask for, unless the call chooses one. JSON where it is left out. */
  readonly accept?: string;
  /** By status, range or `default`. There is always a success. */
  readonly responses: Readonly<Record<string, Reader | undefined>>;
}
