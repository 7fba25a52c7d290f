import type { Call, Client, Input } from "../client/call-types.js";
import {
  fetchPage,
  nextPosition,
  type Pager,
  type Position,
} from "../client/paging/pages.js";
import { inScope, markedKey, type QueryKey } from "./cache-keys.js";
import { isSkipToken, withSignal, type FailsWith } from "./queries.js";
import { retrying, type QueryContext } from "./retries.js";

/** A cursor, an offset, a page number or a URL. `null` is the page that the options ask for. */
export type PageParam = Position | null;

/** The way on is kept with the page, because it may have come in a header. */
export interface Page<Data> {
  readonly data: Data;
  /** `null` on the last page. */
  readonly next: PageParam;
}

interface PageContext extends QueryContext {
  pageParam: PageParam;
}

export interface InfiniteQuery<
  Data,
  Failure,
  Skip = never,
> extends FailsWith<Failure> {
  readonly queryKey: QueryKey;
  readonly queryFn: ((context: PageContext) => Promise<Page<Data>>) | Skip;
  readonly retry?: (failureCount: number, error: Failure) => boolean;
  readonly initialPageParam: PageParam;
  readonly getNextPageParam: (page: Page<Data>) => PageParam;
}

/** Pages are fetched one by one, so only the cache knows that a listing has come full circle. */
function getNextPageParam(
  { next }: Page<unknown>,
  _pages?: unknown,
  _pageParam?: unknown,
  fetched: readonly PageParam[] = [],
): PageParam {
  return fetched.includes(next) ? null : next;
}

export function infiniteQuery<
  Api extends Client,
  Options extends Input | undefined,
  Data,
  Failure,
  Skip extends symbol,
>(
  send: (client: Api, options: Options) => Call<Data, Failure>,
  client: Api,
  options: NoInfer<Options | Skip>,
  keyOf: (client: Api, options: NoInfer<Options> | undefined) => QueryKey,
  pager: Pager,
): InfiniteQuery<Data, Failure, Skip> {
  const paging = { initialPageParam: null, getNextPageParam };
  if (isSkipToken<Skip>(options)) {
    const skipped = markedKey(keyOf(client, undefined), "skipped");
    const queryKey = markedKey(skipped, "infinite");
    return { ...paging, queryKey, queryFn: options };
  }
  const queryKey = markedKey(keyOf(client, options), "infinite");
  return {
    ...paging,
    queryKey,
    ...retrying(
      queryKey,
      client,
      options as Options,
      async ({ signal, pageParam }: PageContext) => {
        const pageAt = (position?: Position): ReturnType<typeof fetchPage> =>
          inScope(client, queryKey, () =>
            fetchPage(
              (pageOptions: Options) => send(client, pageOptions),
              withSignal<Input>({ ...(options as Input) }, signal),
              pager,
              position,
            ),
          );
        const page = await pageAt(pageParam ?? undefined);
        let next = nextPosition(page, pager);
        const isRepeat = pager.repeatTest?.(page);
        // A later fetch will not have this page to compare with.
        if (isRepeat && next !== undefined) {
          const following = await pageAt(next);
          if (isRepeat(following)) next = nextPosition(following, pager);
        }
        return { data: page.result.data as Data, next: next ?? null };
      },
    ),
  };
}
