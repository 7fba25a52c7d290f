// The options whose values have a structure: the public type of each, and its rule.
import {
  anyText,
  listOf,
  objectOf,
  objectOr,
  oneOf,
  recordOf,
  such,
  text,
  type Rule,
} from "./diagnostics/rules.js";
import { isRecord } from "./model/json.js";

/** Chooses operations. One that matches any entry is chosen. */
export interface OperationFilter {
  readonly tags?: readonly string[];
  /** Operation ids as the spec writes them. */
  readonly operations?: readonly string[];
  /** Path templates, where `*` stands for one segment and `**` for any number. */
  readonly paths?: readonly string[];
}

export const filter = objectOr(
  objectOf<OperationFilter>({
    tags: listOf(text),
    operations: listOf(text),
    paths: listOf(text),
  }),
  listOf(text),
);

/**
 * How an operation pages. `parameter` names a query parameter. `items` and `next` are dotted paths into
 * the success body; without `items`, the body is the list.
 */
export type PaginationRule =
  | {
      readonly style: "cursor";
      readonly parameter: string;
      readonly next: string;
      readonly items?: string;
    }
  | {
      readonly style: "offset" | "page";
      readonly parameter: string;
      readonly items?: string;
    }
  | { readonly style: "link"; readonly items?: string };

/** What each style of paging requires. */
const PAGING = new Map<unknown, string[]>([
  ["cursor", ["parameter", "next"]],
  ["offset", ["parameter"]],
  ["page", ["parameter"]],
  ["link", []],
]);

export const paginationRule: Rule<PaginationRule> = {
  faults(value, path) {
    const style = oneOf(...[...PAGING.keys()].map(String));
    const needed = (isRecord(value) && PAGING.get(value.style)) || [];
    const rules = { style, parameter: text, next: text, items: anyText };
    return objectOf(rules, ["style", ...needed]).faults(value, path);
  },
};

/** Where a spec is published. */
export interface Source {
  readonly url: string;
  /** Sent to the URL's origin only. A value may come from `process.env`: only `pull` needs it to be set. */
  readonly headers?: Readonly<Record<string, string | undefined>>;
}

export const source = objectOf<Source>(
  {
    url: such(
      "an HTTP or HTTPS URL",
      (value) =>
        typeof value === "string" &&
        /^https?:/i.test(value) &&
        URL.canParse(value),
    ),
    headers: recordOf(
      such(
        "a string",
        (value) => value === undefined || typeof value === "string",
      ),
    ),
  },
  ["url"],
);
