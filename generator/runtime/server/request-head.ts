import { pairsOf, type Pair } from "./pairs.js";
import { formDecode, verbatim } from "./percent-encoding.js";

/** The part of a request that comes before its body. The query and the cookies are split once, when first needed. */
export class RequestHead {
  readonly headers: Headers;
  /** Without the `?`. */
  readonly query: string;
  private splitQuery: Pair<string>[] | undefined;
  private splitCookies: Pair<string>[] | undefined;

  constructor(url: URL, headers: Headers) {
    this.headers = headers;
    this.query = url.search.slice(1);
  }

  get queryPairs(): readonly Pair<string>[] {
    this.splitQuery ??= pairsOf(this.query, "&", formDecode);
    return this.splitQuery;
  }

  get cookiePairs(): readonly Pair<string>[] {
    this.splitCookies ??= pairsOf(
      this.header("cookie") ?? "",
      /;\s*/,
      verbatim,
    );
    return this.splitCookies;
  }

  header(name: string): string | undefined {
    try {
      return this.headers.get(name) ?? undefined;
    } catch {
      // A spec may name a header that HTTP cannot carry.
      return undefined;
    }
  }
}
