import { pairsOf, type Pair } from "../parameters/pairs.js";
import { formDecode, verbatim } from "../parameters/percent-encoding.js";

/** The path and the query of a URL that is normalised already, as that of a `Request` is. */
const TARGET = /^[^/]*\/\/[^/?#]*([^?#]*)\??([^#]*)/;

/** The part of a request that comes before its body. The query and the cookies are split once, when first needed. */
export class RequestHead {
  readonly path: string;
  /** Without the `?`. */
  readonly query: string;
  /** Some hosts build a request's headers only when they are asked for. */
  private readonly request: Pick<Request, "headers">;
  private splitQuery: Pair<string>[] | undefined;
  private splitCookies: Pair<string>[] | undefined;

  constructor(request: Pick<Request, "url" | "headers">) {
    const [, path = "", query = ""] = TARGET.exec(request.url) ?? [];
    this.path = path;
    this.query = query;
    this.request = request;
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
      return this.request.headers.get(name) ?? undefined;
    } catch {
      // A spec may name a header that HTTP cannot carry.
      return undefined;
    }
  }
}
