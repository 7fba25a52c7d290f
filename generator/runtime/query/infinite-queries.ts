import type { Call, Input } from "../http/call-types.js";
import {
  valueAt,
  withQuery,
  type PageInput,
  type Pager,
} from "../http/pages.js";
import { withSignal, type FailsWith } from "./queries.js";
import type { QueryKey } from "./cache-keys.js";
import { own } from "../http/request.js";

/** A cursor, an offset, a page number or a link. `null` is the page that the options ask for. */
export type PageParam = string | number | bigint | null;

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

interface Paging {
  readonly items: readonly string[];
  /** Absent where pages are linked. */
  readonly parameter?: string;
  /** A pager refuses to meet a page twice, and a refetch does just that, so each page gets its own. */
  readonly pager: () => Pager;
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
  { items, parameter, pager }: Paging,
): InfiniteQuery<Data, Failure> {
  const optionsOf = (pageParam: PageParam): PageInput => {
    if (pageParam === null) return { ...options, link: {} };
    return parameter === undefined
      ? { ...options, link: { target: String(pageParam) } }
      : withQuery({ ...options }, parameter, pageParam);
  };
  return {
    queryKey: [server, operation, decisive, "infinite"],
    async queryFn({ signal, pageParam }) {
      const input = withSignal(optionsOf(pageParam), signal);
      const page = await send(client, input as Options).result();
      if (!page.ok) throw page.error;
      const list = valueAt(page.data, items);
      const after = pager()(input, page, Array.isArray(list) ? list.length : 0);
      const next =
        parameter === undefined
          ? after?.link?.target
          : own(after?.query, parameter);
      return { data: page.data, next: (next ?? null) as PageParam };
    },
    initialPageParam: null,
    getNextPageParam: ({ next }) => next,
  };
}
