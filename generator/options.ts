/** Chooses operations. One that matches any entry is chosen. */
export interface OperationFilter {
  readonly tags?: readonly string[];
  /** Operation ids as the spec writes them. */
  readonly operations?: readonly string[];
  /** Path templates, where `*` stands for one segment and `**` for any number. */
  readonly paths?: readonly string[];
}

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

/** What to generate for one API. */
export interface ApiOptions {
  /** The spec: OpenAPI 3.0 to 3.2 or Swagger 2.0, as YAML or JSON. */
  readonly input: string;
  /** The client's folder. */
  readonly output: string;
  /** @default "prettier" */
  readonly formatter?: "prettier" | "oxfmt" | "none";
  /**
   * How relative imports end. `".ts"` suits Node's type stripping.
   * @default ".js"
   */
  readonly importExtension?: ".js" | ".ts" | "";
  /** Also emits `openapi.ts`, the `paths` and `components` types from openapi-typescript. */
  readonly openapiTypes?: boolean;
  /**
   * With `"open"`, responses may carry enum values that the spec does not list.
   * @default "closed"
   */
  readonly enums?: "closed" | "open";
  /** Asserts the standard formats, which are otherwise annotations. */
  readonly formats?: boolean;
  /** @default "number" */
  readonly int64?: "number" | "bigint";
  /** Makes `date-time` a `Date` in both directions. */
  readonly dates?: boolean;
  /** Checks parameters and bodies before they are sent. */
  readonly validateRequests?: boolean;
  /** Paging rules by operation id. They win over the spec's `x-pagination`. */
  readonly pagination?: Readonly<Record<string, PaginationRule>>;
  /** Keeps only these operations. A string is a tag, an operation id or a path. */
  readonly include?: OperationFilter | readonly string[];
  /** Drops these operations. A string is a tag, an operation id or a path. */
  readonly exclude?: OperationFilter | readonly string[];
  /** OpenAPI Overlay files, applied in order. */
  readonly overlays?: readonly string[];
  /** Lets `$ref` name an HTTP URL. */
  readonly remoteRefs?: boolean;
  /** Also emits `mocks.ts`. */
  readonly mocks?: boolean;
  /** Also emits `queries.ts`, for TanStack Query 5. */
  readonly tanstackQuery?: boolean;
}

export const DEFAULT_OPTIONS = {
  formatter: "prettier",
  importExtension: ".js",
  openapiTypes: false,
  enums: "closed",
  formats: false,
  int64: "number",
  dates: false,
  validateRequests: false,
  pagination: {},
  overlays: [],
  remoteRefs: false,
  mocks: false,
  tanstackQuery: false,
} as const satisfies Partial<ApiOptions>;

/** An API's options with the defaults filled in and every path absolute. */
export type Settings = ApiOptions &
  Required<Pick<ApiOptions, keyof typeof DEFAULT_OPTIONS>>;

/** The settings that decide the model. */
export type ReadSettings = Omit<Settings, "output">;
