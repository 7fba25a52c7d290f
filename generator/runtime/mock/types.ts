import type { StatusRange } from "../client/call-error.js";
import type { Content, Responses, Route } from "./routes.js";

export type Routes = { readonly [operation: string]: Route };

type Ranges<Key> = Key extends `${infer First}XX` ? StatusRange<First> : never;

/** The statuses that a response stands for: those of its key, less those that a narrower key takes. */
type StatusOf<Key, Keys> = Key extends number
  ? Key
  : Key extends "default"
    ? Exclude<StatusRange<3 | 4 | 5>, Keys | Ranges<Keys>>
    : Exclude<Ranges<Key>, Keys>;

type BodyOf<C> = C extends Content<infer T> ? T : never;

/** A declared status, with a body that suits it. Without `body`, one is built. */
export type Reply<R extends Responses> = {
  [Key in keyof R]: {
    readonly status: StatusOf<Key, keyof R>;
    readonly body?: BodyOf<R[Key][number]>;
    /** A `content-type` here chooses among the declared media types. */
    readonly headers?: Readonly<Record<string, string>>;
  };
}[keyof R];

type Variables<Line> = Line extends `${string}{${infer Name}}${infer Rest}`
  ? Name | Variables<Rest>
  : never;

/** A request as the mock received it. */
export interface Call<Operation = string, Line extends string = string> {
  readonly operation: Operation;
  /** The path values, decoded. */
  readonly path: {
    readonly [Name in string extends Line ? string : Variables<Line>]: string;
  };
  readonly query: URLSearchParams;
  readonly headers: Headers;
  /** Parsed JSON under the program's names, `URLSearchParams`, `FormData`, text or a `Blob`, as its media type says. */
  readonly body: unknown;
  /** Its body is still unread. */
  readonly request: Request;
}

export type CallTo<R extends Routes, Operation extends keyof R> = {
  [Name in Operation]: Call<Name, R[Name]["line"]>;
}[Operation];

/** A `Response` goes out as it is, unchecked: the way to test an answer that the spec does not allow. */
type Answer<R extends Route> = Reply<R["responses"]> | Response;

export type Override<R extends Routes, Operation extends keyof R> =
  | Answer<R[Operation]>
  | ((
      call: CallTo<R, Operation>,
    ) => Answer<R[Operation]> | Promise<Answer<R[Operation]>>);

export interface MockFetchOptions {
  /** The same seed gives the same answers. The default, 0, prefers the spec's examples. */
  readonly seed?: number;
  /** The client's `baseUrl`. Needed only where its path could be taken for part of an operation's. */
  readonly baseUrl?: string;
}

export interface FetchFor<R extends Routes> {
  (input: Request | URL | string, init?: RequestInit): Promise<Response>;
  /** Every call so far, the oldest first. */
  readonly calls: readonly CallTo<R, keyof R>[];
  callsTo<Operation extends keyof R>(
    operation: Operation,
  ): CallTo<R, Operation>[];
  /** Answers an operation this way from now on. */
  on<Operation extends keyof R>(
    operation: Operation,
    override: NoInfer<Override<R, Operation>>,
  ): this;
  /** Answers one call this way. Several of these take their turns, before what `on` says. */
  once<Operation extends keyof R>(
    operation: Operation,
    override: NoInfer<Override<R, Operation>>,
  ): this;
  /** Forgets the overrides and the calls. */
  reset(): void;
}
