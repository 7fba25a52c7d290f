// A query's own `retry` replaces the cache's default, so ours has to look that up.
import type { QueryKey } from "./cache-keys.js";

type Retry = (failureCount: number, error: unknown) => boolean;

/** The part of TanStack's `QueryClient` that is read here. */
interface Cache {
  defaultQueryOptions(options: { queryKey: QueryKey }): {
    readonly retry?: boolean | number | Retry;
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

/** Each render makes new options, and a fetch that had to wait uses the first `retry` with the latest `queryFn`. */
const cachesByError = new WeakMap<object, Cache | undefined>();

/** The same request would be refused again. The client itself waits out a 408 or a 429, as `Retry-After` asks. */
function wasRefused(error: unknown): boolean {
  const { kind, status = 0 } = Object(error) as {
    kind?: string;
    status?: number;
  };
  return kind === "invalid-request" || (status >= 400 && status < 500);
}

/** TanStack retries what a component in a browser waits for, and neither a prefetch nor anything on a server. */
function defaultRetries(cache: Cache | undefined, queryKey: QueryKey): number {
  if (!("window" in globalThis)) return 0;
  const query = cache?.getQueryCache().find({ queryKey });
  const isWatched =
    !query || query.getObserversCount() > 0 || query.options.suspense;
  return isWatched ? TANSTACK_RETRIES : 0;
}

/** Adds a `retry` that does as the cache would, except that it gives up on a 4xx. */
export function retrying<Context extends QueryContext, Data>(
  queryKey: QueryKey,
  fetchData: (context: Context) => Promise<Data>,
): { queryFn: (context: Context) => Promise<Data>; retry: Retry } {
  // For an error that the program throws in place of ours.
  let lastCache: Cache | undefined;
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
      const cache = cachesByError.get(Object(error)) ?? lastCache;
      const retry =
        cache?.defaultQueryOptions({ queryKey }).retry ??
        defaultRetries(cache, queryKey);
      // A function of the program's own has seen the error, and may know better.
      if (typeof retry === "function") return retry(failureCount, error);
      if (wasRefused(error)) return false;
      return retry === true || failureCount < Number(retry);
    },
  };
}
