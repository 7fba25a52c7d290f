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

type WithUsual<Input> = Input extends unknown
  ? Input & Omit<UsualInput, keyof Input>
  : never;

/** Any header may be sent beside the declared ones. A list gives several values. */
export type OtherHeaders = Readonly<Record<string, unknown>>;

type InLowerCase<Declared> = {
  [Name in keyof Declared as Lowercase<Name & string>]: Declared[Name];
};

/** The declared headers of a response, spelled as in the spec or in lower case. */
export type ResponseHeaders<Declared> = OtherHeaders &
  (
    | (Declared & Partial<InLowerCase<Declared>>)
    | (InLowerCase<Declared> & Partial<Declared>)
  );

type WithHeaders<Reply> = Reply & {
  readonly headers?: OtherHeaders | undefined;
};

/** Serves one operation. A `Response` is sent as it is, unchecked. */
export type Handler<Input, Reply> = (
  input: WithUsual<Input>,
) => WithHeaders<Reply> | Response | Promise<WithHeaders<Reply> | Response>;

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

export interface CommonOptions<Operation extends string = string> {
  /** The path under which the handler is mounted, such as `/api/v1`. */
  readonly basePath?: string | undefined;
  /** The most that a request's body may hold, in bytes. The default is 1 MiB. */
  readonly maxBodyBytes?:
    number | ((operation: Operation) => number) | undefined;
  /** How deep the lists and objects of a JSON body may be nested. The default is 64. */
  readonly maxDepth?: number | undefined;
  /** Whether bodies and headers are checked before they are sent. The default is true. */
  readonly validateResponses?: boolean | undefined;
  /** Is told of each throw, and of each response that breaks the spec. The default is `console.error`. */
  readonly onError?:
    ((error: unknown, context: ErrorContext) => unknown) | undefined;
}

/** Operations may be left out only where a `fallback` answers them. */
export type OptionsFor<Operations> = CommonOptions<keyof Operations & string> &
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
  readonly fallback?: Fallback | undefined;
  readonly maxBodyBytes?: CommonOptions<never>["maxBodyBytes"];
}
