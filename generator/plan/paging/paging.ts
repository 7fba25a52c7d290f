import type { Schema } from "../../model/schema.js";

/** The keys that lead from a body to a value in it. Empty for the body itself. */
export type BodyPath = readonly string[];

/** How a request asks for the page after this one. */
export type PagingStyle =
  | {
      readonly style: "cursor";
      readonly parameter: string;
      readonly next: BodyPath;
    }
  | {
      readonly style: "offset" | "page";
      readonly parameter: string;
      /** What the server assumes where the parameter is left out, in the parameter's own type. */
      readonly first: number | bigint | string;
    }
  | { readonly style: "link" };

/** A paging rule that fits its operation. */
export type Paging = PagingStyle & {
  readonly items: BodyPath;
  /** The schema of one item. */
  readonly item: Schema;
};
