// The options whose values have a structure: the public type of each, and its rule.
import { isAbsolute } from "node:path";
import {
  anyText,
  boolean,
  depending,
  listOf,
  objectOf,
  objectOr,
  oneOf,
  recordOf,
  such,
  text,
  type Rule,
} from "../support/diagnostics/rules.js";
import type { Plugin } from "../outputs/plugins/plugin.js";
import { PAGING_STYLES } from "../plan/paging/paging.js";
import { USED } from "../support/include-used.js";
import { isRecord } from "../support/json.js";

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

export const inclusion: Rule<
  OperationFilter | readonly string[] | typeof USED
> = {
  ...filter,
  ...depending((value) => (typeof value === "string" ? oneOf(USED) : filter)),
};

interface ListRule {
  /** The dotted path of the list in the success body. Without it, the body is the list. */
  readonly items?: string;
  /** The dotted path of a boolean in the success body that is `false` on the last page. */
  readonly hasMore?: string;
}

interface ParameterRule extends ListRule {
  /** The query parameter that picks the page, or else a dotted path into the request body. */
  readonly parameter: string;
  /** Needed only where both have that name. */
  readonly in?: "query" | "body";
}

/** How an operation pages. */
export type PaginationRule =
  | (ParameterRule & {
      readonly style: "cursor";
      /** The dotted path of the next cursor in the success body. `-1` is a list's last item: `data.-1.id`. */
      readonly next: string;
    })
  | (ParameterRule & {
      readonly style: "offset" | "page";
      /** The first page or offset, where the parameter has no default or minimum that says so. */
      readonly first?: 0 | 1;
      /** For `"page"`, the dotted path of the number of pages in the success body. */
      readonly pageCount?: string;
    })
  | (ListRule & {
      readonly style: "url";
      /** The dotted path of the next page's URL in the success body. */
      readonly next: string;
    })
  | (ListRule & { readonly style: "link" });

type GeneralRule = PaginationRule | "auto";

/** By operation id or function name, a rule or `false` for none. Under `"*"`, rules that apply wherever they fit, or `false` for no `"auto"`. */
export type PaginationRules = Readonly<
  Record<string, GeneralRule | readonly GeneralRule[] | false>
>;

const REQUIRED_BY_STYLE: Record<PaginationRule["style"], readonly string[]> = {
  cursor: ["parameter", "next"],
  offset: ["parameter"],
  page: ["parameter"],
  link: [],
  url: ["next"],
};

const PAGING_FIELDS = {
  style: oneOf(...PAGING_STYLES),
  parameter: text,
  in: oneOf("query", "body"),
  next: text,
  items: anyText,
  hasMore: text,
  pageCount: text,
  first: such("0 or 1", (value) => value === 0 || value === 1),
};

const paginationRule = depending<PaginationRule>((value) => {
  const style = PAGING_STYLES.find(
    (name) => isRecord(value) && name === value.style,
  );
  return objectOf(PAGING_FIELDS, [
    "style",
    ...(style ? REQUIRED_BY_STYLE[style] : []),
  ]);
});

const generalRule = objectOr(paginationRule, oneOf("auto"));
const generalRules = depending((value) =>
  Array.isArray(value) ? listOf(generalRule) : generalRule,
);

function orFalse<T>(rule: Rule<T>): Rule<T | false> {
  return depending((value) => (value === false ? boolean : rule));
}

const paginationRules: Rule<PaginationRules> = recordOf(
  orFalse(paginationRule),
  { "*": orFalse(generalRules) },
);

export const pagination = objectOr(paginationRules, {
  ...such<"auto" | false>(
    '"auto", false or an object of rules',
    (value) => value === "auto" || value === false,
  ),
  choices: ["auto"],
});

/** Each function gets the name that would be exported, and returns another, or `undefined` to keep it. */
export interface NameFunctions {
  /** Starts from the short names. */
  readonly base?: "short";
  readonly operation?: (
    name: string,
    operation: {
      /** The `operationId`, as the spec writes it. */
      readonly id: string | undefined;
      /** In capitals: `GET`. */
      readonly method: string;
      readonly path: string;
      readonly tags: readonly string[];
    },
  ) => string | undefined;
  readonly schema?: (
    name: string,
    schema: {
      /** The name as the spec writes it. An inline schema has none. */
      readonly id: string | undefined;
    },
  ) => string | undefined;
}

function aFunction<T>(): Rule<T> {
  return such("a function", (value) => typeof value === "function");
}

export const names = objectOr(
  objectOf<NameFunctions>({
    base: oneOf("short"),
    operation: aFunction(),
    schema: aFunction(),
  }),
  oneOf("short"),
);

export interface TanstackOptions {
  /** Operations that only read, though their method is not `GET`, by id or function name. */
  readonly queries: readonly string[];
}

export const tanstackQuery = objectOr(
  objectOf<TanstackOptions>({ queries: listOf(text) }, ["queries"]),
  boolean,
);

export const plugin = such<Plugin>(
  "a plugin, with a `name` and an `emit` function",
  (value) =>
    isRecord(value) &&
    typeof value.name === "string" &&
    value.name !== "" &&
    typeof value.emit === "function",
);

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

/** Whether a scalar's module is a file, and no package or alias. A package's name never ends as a TypeScript file's does. */
export function namesFile(scalar: string): boolean {
  return isAbsolute(scalar) || /^\.|^[^@#~].*\.[cm]?tsx?#/.test(scalar);
}

export const scalars = recordOf(
  such<string>(
    'a file and its export, as in "./src/scalars.ts#decimal", or a package and its export',
    (value) =>
      typeof value === "string" &&
      /.#[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(value) &&
      (!namesFile(value) || /\.[cm]?[jt]sx?#[^#]*$/.test(value)) &&
      !value.endsWith("#default"),
  ),
);
