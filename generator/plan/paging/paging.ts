import type { Schema } from "../../model/schema.js";

/** The keys that lead to a value. In a list, `-1` is the last item. Empty for the whole. */
export type Path = readonly string[];

/** How a request asks for the page after this one. `parameter` leads into a call's options: `["query", "after"]`. */
export type PagingStyle =
  | { readonly style: "cursor"; readonly parameter: Path; readonly next: Path }
  | {
      readonly style: "offset" | "page";
      readonly parameter: Path;
      /** What the server assumes where the parameter is left out, in the parameter's own type. */
      readonly first: number | bigint | string;
      /** Set where `first` is only assumed, so that the client must find out. */
      readonly mayCountFromZero?: boolean;
      readonly pageCount?: Path;
    }
  | { readonly style: "url"; readonly next: Path }
  | { readonly style: "link" };

/** A paging rule that fits its operation. Every path but `parameter` leads into the success body. */
export type Paging = PagingStyle & {
  readonly items: Path;
  readonly hasMore?: Path;
  /** Under `fieldNames`, `parameter` as a request has it. */
  readonly wireParameter?: Path;
  /** The schema of one item. */
  readonly item: Schema;
};

/** Whether the next page is asked for by its URL, and not by a parameter. */
export function followsUrls(paging: Paging | undefined): boolean {
  return paging !== undefined && !("parameter" in paging);
}

export const PAGING_STYLES = [
  "cursor",
  "offset",
  "page",
  "link",
  "url",
] as const;
