import type { Call, Input } from "../http/call-types.js";
import {
  fetchPage,
  nextPosition,
  type Pager,
  type Position,
} from "../http/pages.js";
import type { QueryKey } from "./cache-keys.js";
import { withSignal, type FailsWith } from "./queries.js";

/** A cursor, an offset, a page number or a URL. `null` is the page that the options ask for. */
export type PageParam = Position | null;

/** The way on is kept with the page, because it may have come in a header. */
export interface Page<Data> {
  readonly data: Data;
  /** `null` on the last page. */
  readonly next: PageParam;
}

export interface InfiniteQuery<Data, Failure> extends FailsWith<Failure> {
  readonly queryKey: QueryKey;
  readonly queryFn: (context: {
    signal: AbortSignal;
    pageParam: PageParam;
  }) => Promise<Page<Data>>;
  readonly initialPageParam: PageParam;
  readonly getNextPageParam: (page: Page<Data>) => PageParam;
}

export function infiniteQuery<
  Api,
  Options extends Input | undefined,
  Data,
  Failure,
>(
  send: (client: Api, options: Options) => Call<Data, Failure>,
  client: Api,
  options: NoInfer<Options>,
  [server, operation, decisive]: QueryKey,
  pager: Pager,
): InfiniteQuery<Data, Failure> {
  return {
    queryKey: [server, operation, decisive, "infinite"],
    async queryFn({ signal, pageParam }) {
      const page = await fetchPage(
        (pageOptions: Options) => send(client, pageOptions),
        withSignal<Input>({ ...options }, signal),
        pager,
        pageParam ?? undefined,
      );
      return {
        data: page.result.data as Data,
        next: nextPosition(page, pager) ?? null,
      };
    },
    initialPageParam: null,
    getNextPageParam: ({ next }) => next,
  };
}
