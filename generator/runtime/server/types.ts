import type { Problem } from "./refusal.js";
import type { HeaderValues } from "./response/response-headers.js";
import type { Authenticate, Scoped } from "./security.js";

/** The groups of parameters that an operation does not declare are empty. */
interface UsualInput {
  readonly path: Record<never, never>;
  readonly query: Record<never, never>;
  readonly headers: Record<never, never>;
  readonly cookies: Record<never, never>;
  readonly body: undefined;
  readonly auth: Record<never, never>;
  /** Its body has been read where the operation declares one. Its `signal` aborts when the caller leaves. */
  readonly request: Request;
}

type WithUsual<Input, Context> = Input extends unknown
  ? Input & Omit<UsualInput, keyof Input> & { readonly context: Context }
  : never;

/** A response that declares no header may have any. */
type WithHeaders<Reply> = Reply extends unknown
  ? "headers" extends keyof Reply
    ? Reply
    : Reply & { readonly headers?: HeaderValues | undefined }
  : never;

/** Serves one operation. A `Response`, returned or thrown, is sent as it is, unchecked. */
export type Handler<Input, Reply, Context> = (
  input: WithUsual<Input, Context>,
) => WithHeaders<Reply> | Response | Promise<WithHeaders<Reply> | Response>;

type BodyAt<Reply, Status> = Reply extends Response
  ? never
  : Reply extends { status: infer Declared; body: infer Body }
    ? Status extends Declared
      ? Body
      : never
    : never;

/** The body that a handler may send with a status, as in `ReplyBody<Handlers["getPet"], 200>`. */
export type ReplyBody<
  Handle extends (input: never) => unknown,
  Status extends number,
> = BodyAt<Awaited<ReturnType<Handle>>, Status>;

export type ByteStream = ReadableStream<Uint8Array>;

/** A body's type: `Stream` where its operation is among those that `streams` names. */
export type StreamedOr<Name, Streamed, Stream, Whole> = Name extends Streamed
  ? Stream
  : Whole;

/** Who one scheme finds to be calling. */
export type CallerOf<Callers, Scheme> = Scheme extends keyof Callers
  ? Callers[Scheme]
  : unknown;

/**
 * A function for each scheme in `Credentials`. The first part says which are needed, what they are given, and that
 * those in `WithScopes` must give scopes. The second lets the compiler infer `Callers` from what they return.
 */
export type AuthFunctionsFor<Credentials, Callers, WithScopes = never> = {
  readonly [Scheme in keyof Credentials]: Authenticate<
    NonNullable<Credentials[Scheme]>,
    Scheme extends WithScopes ? Scoped : unknown
  >;
} & {
  readonly [Scheme in keyof Callers]: Authenticate<
    NonNullable<Credentials[Scheme & keyof Credentials]>,
    Callers[Scheme]
  >;
};

/** It also takes what `fetch` takes, so that it can be the `fetch` of a client. */
export interface RequestHandler {
  (request: Request): Promise<Response>;
  (url: Request | URL | string, init?: RequestInit): Promise<Response>;
}

export type Fallback = (request: Request) => Response | Promise<Response>;

export interface ErrorContext {
  readonly request: Request;
  /** The name of the operation's function. */
  readonly operation: string | undefined;
}

/** A request that is about to be refused, with what the caller would be told. */
export interface RefusedRequest extends Problem, ErrorContext {}

export interface CommonOptions<Operation extends string = string> {
  /** The path under which the handler is mounted, such as `/api/v1`. */
  readonly basePath?: string | undefined;
  /** The most that a request's body may hold, in bytes. The default is 1 MiB. */
  readonly maxBodyBytes?:
    number | ((operation: Operation) => number) | undefined;
  /** How deep the lists and objects of a JSON body may be nested. The default is 64. */
  readonly maxDepth?: number | undefined;
  /** How many parts a multipart body may have. The default is 1,000. */
  readonly maxParts?: number | undefined;
  /** Gives a `Response` to send, unchecked, in place of a refusal. */
  readonly refuse?:
    | ((
        refused: RefusedRequest,
      ) => Response | undefined | Promise<Response | undefined>)
    | undefined;
  /** Whether bodies and headers are checked before they are sent. The default is true. */
  readonly validateResponses?: boolean | undefined;
  /** Is told of each throw, and of each response that breaks the spec. The default is `console.error`. */
  readonly onError?:
    ((error: unknown, context: ErrorContext) => unknown) | undefined;
}

/** It may be left out only where the operations can do without. */
type ContextOption<Context> = {
  /** Makes the `context` of an operation, once its request has passed authentication and the checks. */
  readonly context?:
    ((request: Request) => Context | Promise<Context>) | undefined;
} & (undefined extends Context ? unknown : { readonly context: object });

/** It must name just those operations that are typed to take a stream. */
type StreamsOption<Streamed extends string> = {
  /** The operations that read their body as it comes, each with the most bytes that it may hold. */
  readonly streams?: Readonly<Record<Streamed, number>> | undefined;
} & ([Streamed] extends [never]
  ? { readonly streams?: Readonly<Record<string, never>> | undefined }
  : { readonly streams: object });

/** Operations may be left out only where a `fallback` answers them. */
export type OptionsFor<
  Operations,
  Context,
  Streamed extends string,
> = CommonOptions<keyof Operations & string> &
  ContextOption<Context> &
  StreamsOption<Streamed> &
  (
    | {
        readonly operations: Operations;
        readonly fallback?: Fallback | undefined;
      }
    | { readonly operations: Partial<Operations>; readonly fallback: Fallback }
  );

/** The options, whatever the API. */
export interface AnyHandlerOptions extends Omit<CommonOptions, "maxBodyBytes"> {
  readonly operations: object;
  readonly auth?: object | undefined;
  readonly context?: ((request: Request) => unknown) | undefined;
  readonly streams?: Readonly<Record<string, number>> | undefined;
  readonly fallback?: Fallback | undefined;
  readonly maxBodyBytes?: CommonOptions<never>["maxBodyBytes"];
}
