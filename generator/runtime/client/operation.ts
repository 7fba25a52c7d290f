// A call takes an `Operation` and writes a `Draft` of its request. Each `Attempt` sends that as one `Hop`, and
// as another for each redirect. The last `Reply` is the `Answer`, from which a `Reader` gets the call's value.
import type { Finding } from "../checks/findings.js";
import type { Tally } from "../drift/report.js";
import type { CallError } from "./call-error.js";
import type { Client, Input, Success } from "./call-types.js";

export interface OperationInfo {
  /** The name of the generated function. */
  readonly name: string;
  readonly method: string;
  /** The template: `/pets/{id}`. */
  readonly path: string;
}

export interface Operation extends OperationInfo {
  /** Whether the parameter that ends the path may be empty. */
  readonly allowsEmptyEnd?: boolean;
  readonly auth?: Authorize;
  /** By place and name, as in `query.ids`. Scalars and lists in the default style need none. */
  readonly styles?: Readonly<Record<string, Style>>;
  /** Stands in for the usual way to write the request, where parameters must be encoded first. */
  readonly draft?: Drafter;
  readonly request?: readonly Step[];
  /** The types to ask for, unless the call chooses one. JSON where it is left out. */
  readonly accept?: string;
  /** By status, range or `default`. There is always a success. */
  readonly responses: Readonly<Record<string, Reader | undefined>>;
}

export type Drafter = (
  client: Client,
  options: Input,
  operation: Operation,
  handover: Handover,
  credentials: Draft["credentials"],
) => Draft;

export type Encode = (text: string) => string;

/** Writes one parameter. `encode` escapes text for the place where it goes. */
export type Style = (name: string, value: unknown, encode: Encode) => string;

/** Adds to a request what only some operations need, such as a body. */
export type Step = (request: Draft) => void;

/** Adds credentials to an attempt. */
export type Authorize = (request: Attempt) => Promise<void>;

/** Reads and validates a body. */
export type Reader = (answer: Answer) => Promise<unknown>;

export interface Scheme {
  /** The key in the client's `auth`. */
  readonly name: string;
  /** The header, query parameter or cookie that holds the credential. */
  readonly key: string;
  /** The word before a token: `Bearer`. */
  readonly prefix?: string;
  readonly scopes?: readonly string[];
  readonly write: (request: Draft, secret: never, scheme: Scheme) => void;
}

export type Content = string | Blob | ReadableStream<Uint8Array>;

/** Whether the caller takes the response as it is. It can say so until the answer comes. */
export interface Handover {
  isWanted?: boolean;
  /** Whether it takes a download as a stream. */
  isStreamed?: boolean;
  response?: Response;
}

/** When a request that changes something may be sent again. */
export interface Write {
  /** Whether sending it twice has the effect of sending it once. */
  isIdempotent(request: Attempt): boolean;
  /** Whether a header, named in lower case, lets the server tell a repeat from a new request. */
  isKey(name: string): boolean;
  /** Whether it is retried by default after this failure, if that is a passing one. */
  isSafeToRepeat(request: Attempt, error: CallError): boolean;
  /** Whether not even `retry.when` may have it repeated. */
  mustNotRepeat(request: Attempt, error: CallError): boolean;
}

export type Pair<Value = unknown> = readonly [name: string, value: Value];

/** The head of a request, as it was when it was sent. */
export interface SentHead {
  readonly url: string;
  readonly headers: readonly Pair<string>[];
  /** The values that the templates of its path and its server were filled with. */
  readonly variables: readonly Pair[];
}

/** A call's options, as a pager or a tool gives them. */
export interface WatchedInput extends Input {
  /** Gets the answer of each attempt, before it is read. */
  readonly onAnswer?: (answer: Answer) => void;
}

/** A request without its credentials. It is written once, so that every attempt sends the same. */
export interface Draft {
  readonly client: Client;
  readonly options: WatchedInput;
  readonly operation: Operation;
  readonly handover: Handover;
  /** The only origin that gets credentials. */
  readonly origin: string;
  readonly headers: Headers;
  url: URL;
  body?: Content;
  /** Set where the body is a stream, which can be sent only once. It closes that stream. */
  closeStream?: () => void;
  /** Set where the method is not a safe one. */
  write?: Write;
  /** Set where a redirect may change the method. It gives `undefined` for a hop that cannot be sent. */
  redirected?: (hop: Hop, status: number) => Hop | undefined;
  /** Set once a 401 has led to a replay. A call has only one. */
  hasReplayed?: boolean;
  /** What credential functions gave. A retry sends the same, since another user may have logged in meanwhile. */
  readonly credentials: Map<Scheme, unknown>;
  /** In a replay, the credentials that got the 401, by scheme. */
  readonly rejected?: ReadonlyMap<string, unknown> | undefined;
  /** The values that are known to be credentials. `secretsOf` gives all that no error may show. */
  readonly secrets: string[];
  /** What has gone to `fetch` in every attempt so far. */
  readonly heads: SentHead[];
  /** A step or a scheme may wrap this, to act on each hop. */
  send: Send;
}

/** One try at a call. */
export interface Attempt extends Draft {
  /** 1 for the first. */
  readonly number: number;
  /** Aborts when the attempt has failed or is given up. */
  readonly signal: AbortSignal;
  /** Lets the rest of the attempt take as long as it likes. */
  readonly endDeadline: () => void;
  /** The schemes that the operation takes a credential by. */
  schemes?: readonly Scheme[];
  /** What credential functions gave for this attempt, by scheme. */
  renewable?: Map<string, unknown>;
  /** Set where a credential function was asked. It answers a 401 with one more attempt, and gives any other failure back. */
  replay?: (draft: Draft, failed: FailedAttempt) => Promise<Outcome>;
  /** The latest hop, with the headers that middleware gave it. */
  lastHop?: Hop;
  /** Where `fetch` ended, if it has followed a redirect by itself. */
  redirectedTo?: string;
  answer?: Answer;
}

export interface FailedAttempt {
  readonly ok: false;
  readonly request: Attempt;
  readonly error: CallError;
}

export type Outcome = Success<unknown> | FailedAttempt;

/** One request on the wire. */
export interface Hop {
  readonly url: URL;
  readonly method: string;
  readonly headers: Headers;
  readonly body: Content | undefined;
  /** Holds until a redirect leaves the API's origin. */
  readonly isTrusted: boolean;
  /** Options for `fetch` that win over the caller's `init`. */
  readonly init: RequestInit;
}

export type Send = (hop: Hop, request: Attempt) => Promise<Reply>;

/** Bytes that are read one chunk at a time. */
export interface ByteSource {
  /** The next chunk, or `undefined` at the end. */
  read(): Promise<Uint8Array | undefined>;
  /** Frees what is behind the bytes, whatever state it is in. */
  close(): void;
}

/** The response to a hop, in one form whichever `fetch` gave it. */
export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  readonly body: ByteSource;
  /** As `fetch` gave it. Its body is untouched until `body` is read. */
  readonly response: Response;
}

/** The response that a call reads. */
export interface Answer extends Reply {
  readonly request: Attempt;
  /** Whether the status is 2xx. */
  readonly ok: boolean;
  /** The body, or the latest item of a stream, for errors to show. */
  text: string;
  /** The JSON that the latest value was parsed from. It has the digits that a number loses. */
  json?: string;
  /** Whether `text` holds what came. */
  wasRead?: boolean;
  /** Whether what came has bytes that are no text. */
  isGarbled?: boolean;
  /** Whether it is a success with a status that the spec does not list. */
  readonly isUndeclared: boolean;
  /** Whether the body is a stream of items. */
  hasItems?: boolean;
  /** The text that ends the stream, where the spec declares one. */
  endMark?: string;
  /** The values of the headers that its status declares. */
  declaredHeaders?: object;
  /** The issues for its report. */
  drift?: Tally;
  /** The latest error for a body or an item that could not be parsed as declared. */
  unparsed?: { readonly error: Error; readonly finding: Finding };
  /** Set by a reader that hands the body to the caller. Otherwise it is closed when the attempt ends. */
  staysOpen?: boolean;
}
