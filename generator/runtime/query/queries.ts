// Options for TanStack Query 5. They are plain objects, so they suit every adapter and import none.
import type { Call, CallOptions, Client } from "../client/call-types.js";
import { inScope, markedKey, serverKey, type QueryKey } from "./cache-keys.js";
import { retrying, type QueryContext } from "./retries.js";

/** TanStack infers the type of `error` from whichever of them the caller leaves alone. */
export interface FailsWith<Failure> {
  /** Never set. */
  readonly throwOnError?: (error: Failure) => boolean;
  readonly retryDelay?: (failureCount: number, error: Failure) => number;
}

/** TanStack takes `undefined` for a mistake, so a success without a body is `null`. */
export type Cached<Data> = undefined extends Data
  ? Exclude<Data, undefined> | null
  : Data;

/** TanStack's `skipToken`, where the options that were given may be that. Its type is inferred, not imported, and not from `any`. */
export type SkipToken<Given> = unknown extends Given
  ? never
  : Extract<Given, symbol>;

export interface Query<Data, Failure, Skip = never> extends FailsWith<Failure> {
  readonly queryKey: QueryKey;
  readonly queryFn: ((context: QueryContext) => Promise<Cached<Data>>) | Skip;
  readonly retry?: (failureCount: number, error: Failure) => boolean;
}

export interface Mutation<Data, Failure, Options> extends FailsWith<Failure> {
  readonly mutationKey: readonly [server: string, operation: string];
  readonly mutationFn: (options: Options) => Promise<Data>;
}

export function withSignal<Options extends CallOptions | undefined>(
  options: Options,
  signal: AbortSignal,
): Options {
  const own = options?.signal;
  return { ...options, signal: own ? AbortSignal.any([own, signal]) : signal };
}

export function isSkipToken<Skip extends symbol>(
  options: unknown,
): options is Skip {
  return typeof options === "symbol";
}

export function query<
  Api extends Client,
  Options extends CallOptions | undefined,
  Data,
  Failure,
  Skip extends symbol,
>(
  send: (client: Api, options: Options) => Call<Data, Failure>,
  client: Api,
  options: NoInfer<Options | Skip>,
  keyOf: (client: Api, options: NoInfer<Options> | undefined) => QueryKey,
): Query<Data, Failure, Skip> {
  if (isSkipToken<Skip>(options)) {
    // It must not show, or replace, the query that has no options.
    const queryKey = markedKey(keyOf(client, undefined), "skipped");
    return { queryKey, queryFn: options };
  }
  const queryKey = keyOf(client, options);
  return {
    queryKey,
    ...retrying(queryKey, client, options as Options, async ({ signal }) => {
      const data = await inScope(client, queryKey, () =>
        send(client, withSignal<Options>(options, signal)),
      );
      return (data ?? null) as Cached<Data>;
    }),
  };
}

export function mutation<Api extends Client, Options, Data, Failure>(
  send: (client: Api, options: Options) => Call<Data, Failure>,
  client: Api,
  operation: string,
): Mutation<
  Data,
  Failure,
  undefined extends Options ? Options | void : Options
> {
  return {
    mutationKey: [serverKey(client), operation],
    mutationFn: (options) => send(client, options as Options),
  };
}
