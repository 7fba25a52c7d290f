// A query's own `retry` and `retryDelay` replace the cache's defaults, so ours have to look those up.
import { CallError } from "../client/call-error.js";
import type { CallOptions, Client } from "../client/call-types.js";
import {
  MAX_RETRY_AFTER_MS,
  retryAfterMs,
  TOO_MANY_REQUESTS,
} from "../client/transport/retry.js";
import type { QueryKey } from "./cache-keys.js";

type Retry = (failureCount: number, error: unknown) => boolean;
type RetryDelay = (failureCount: number, error: unknown) => number;

/** The part of TanStack's `QueryClient` that is read here. */
interface Cache {
  defaultQueryOptions(options: { queryKey: QueryKey }): {
    readonly retry?: boolean | number | Retry;
    readonly retryDelay?: number | RetryDelay;
  };
  getQueryCache(): {
    find(filters: { queryKey: QueryKey }):
      | {
          readonly options: { suspense?: boolean };
          getObserversCount(): number;
        }
      | undefined;
  };
}

export interface QueryContext {
  signal: AbortSignal;
  /** The `QueryClient`, which early versions of TanStack Query 5 do not pass. */
  client?: unknown;
}

const TANSTACK_RETRIES = 3;
const TANSTACK_FIRST_DELAY_MS = 1000;
const TANSTACK_MAX_DELAY_MS = 30_000;

/** The 4xx statuses that say to come back later. */
const PASSING_STATUSES = [408, TOO_MANY_REQUESTS];

/** Each render makes new options, and a fetch that had to wait uses the first `retry` with the latest `queryFn`. */
const cachesByError = new WeakMap<object, Cache | undefined>();

function askedDelayMs(error: unknown): number {
  return error instanceof CallError ? retryAfterMs(error) : 0;
}

/** Whether the same request would be refused again. A 408 or a 429 is final only if the client has waited it out. */
function wasRefused(error: unknown, clientRetries: boolean): boolean {
  const { kind, status = 0 } = Object(error) as {
    kind?: string;
    status?: number;
  };
  if (askedDelayMs(error) > MAX_RETRY_AFTER_MS) return true;
  if (PASSING_STATUSES.includes(status)) return clientRetries;
  return kind === "invalid-request" || (status >= 400 && status < 500);
}

function defaultRetryDelay(failureCount: number): number {
  return Math.min(
    TANSTACK_FIRST_DELAY_MS * 2 ** failureCount,
    TANSTACK_MAX_DELAY_MS,
  );
}

/** TanStack retries what a component in a browser waits for, and neither a prefetch nor anything on a server. */
function defaultRetries(cache: Cache | undefined, queryKey: QueryKey): number {
  if (!("window" in globalThis)) return 0;
  const query = cache?.getQueryCache().find({ queryKey });
  const isWatched =
    !query || query.getObserversCount() > 0 || query.options.suspense;
  return isWatched ? TANSTACK_RETRIES : 0;
}

/** Retries as the cache would, except that it gives up on a refusal and waits as long as `Retry-After` asks. */
export function retrying<Context extends QueryContext, Data>(
  queryKey: QueryKey,
  client: Client,
  options: CallOptions | undefined,
  fetchData: (context: Context) => Promise<Data>,
): {
  queryFn: (context: Context) => Promise<Data>;
  retry: Retry;
  retryDelay: RetryDelay;
} {
  const clientRetries = (options?.retries ?? client.retries) !== 0;
  // For an error that the program throws in place of ours.
  let lastCache: Cache | undefined;
  const cacheOf = (error: unknown): Cache | undefined =>
    cachesByError.get(Object(error)) ?? lastCache;
  return {
    queryFn(context) {
      const cache = context.client as Cache | undefined;
      lastCache = cache;
      return fetchData(context).catch((error: unknown) => {
        cachesByError.set(Object(error), cache);
        throw error;
      });
    },
    retry(failureCount, error) {
      const cache = cacheOf(error);
      const retry =
        cache?.defaultQueryOptions({ queryKey }).retry ??
        defaultRetries(cache, queryKey);
      // A function of the program's own has seen the error, and may know better.
      if (typeof retry === "function") return retry(failureCount, error);
      if (wasRefused(error, clientRetries)) return false;
      return retry === true || failureCount < Number(retry);
    },
    retryDelay(failureCount, error) {
      const delay =
        cacheOf(error)?.defaultQueryOptions({ queryKey }).retryDelay ??
        defaultRetryDelay;
      const usual =
        typeof delay === "function" ? delay(failureCount, error) : delay;
      return Math.max(usual, askedDelayMs(error));
    },
  };
}
