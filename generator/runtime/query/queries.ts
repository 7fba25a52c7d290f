// Options for TanStack Query 5. They are plain objects, so they suit every adapter and import none.
import type { Call, CallOptions, Client } from "../http/call-types.js";
import { serverKey, type QueryKey } from "./cache-keys.js";

/** Never set. TanStack infers the type of `error` from whichever of them the caller leaves alone. */
export interface FailsWith<Failure> {
  readonly throwOnError?: (error: Failure) => boolean;
  readonly retryDelay?: (failureCount: number, error: Failure) => number;
}

/** TanStack takes `undefined` for a mistake, so a success without a body is `null`. */
export type Cached<Data> = undefined extends Data
  ? Exclude<Data, undefined> | null
  : Data;

export interface Query<Data, Failure> extends FailsWith<Failure> {
  readonly queryKey: QueryKey;
  readonly queryFn: (context: { signal: AbortSignal }) => Promise<Cached<Data>>;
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

export function query<
  Api,
  Options extends CallOptions | undefined,
  Data,
  Failure,
>(
  send: (client: Api, options: Options) => Call<Data, Failure>,
  client: Api,
  options: NoInfer<Options>,
  queryKey: QueryKey,
): Query<Data, Failure> {
  return {
    queryKey,
    queryFn: async ({ signal }) =>
      ((await send(client, withSignal(options, signal))) ??
        null) as Cached<Data>,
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
