// Every option of an API, declared once. Its type, check, default and flag follow from its row,
// and the comment on the row is what an editor shows for it.
import {
  boolean,
  listOf,
  oneOf,
  text,
  type Rule,
} from "../support/diagnostics/rules.js";
import {
  filter,
  inclusion,
  names,
  pagination,
  plugin,
  scalars,
  source,
  tanstackQuery,
} from "./option-values.js";
import type { Peers } from "../spec/refine/request-only.js";

export type { OperationFilter, PaginationRule } from "./option-values.js";

const TABLE = {
  /** The spec: OpenAPI 3.0 to 3.2 or Swagger 2.0, as YAML or JSON. */
  input: option(text, { isRequired: true, isPath: true }),
  /** The client's folder. */
  output: option(text, { isRequired: true, isPath: true }),
  /** Where `wireproof pull` gets the file that `input` names. `generate` stays offline. */
  source: option(source, {}),
  /** @default "prettier" */
  formatter: option(oneOf("prettier", "oxfmt", "none"), {
    default: "prettier",
    flag: flag("emitting", "--formatter <tool>", "what formats files"),
  }),
  /**
   * How relative imports end. `".ts"` suits Node's type stripping.
   * @default ".js"
   */
  importExtension: option(oneOf(".js", ".ts", ""), {
    default: ".js",
    flag: flag("emitting", "--import-extension <end>", "how imports end"),
  }),
  /** Also emits `openapi.ts`, the `paths` and `components` types from openapi-typescript. */
  openapiTypes: option(boolean, {
    default: false,
    flag: flag("emitting", "--openapi-types", "also emit openapi.ts"),
  }),
  /**
   * With `"open"`, responses may carry enum values that the spec does not list.
   * @default "closed"
   */
  enums: option(oneOf("closed", "open"), {
    shapesSchemas: true,
    default: "closed",
    flag: flag("model", "--enums <kind>", "whether responses add values"),
  }),
  /**
   * With `"open"`, a tagged union in a response may hold a member that the spec does not list.
   * @default "closed"
   */
  unions: option(oneOf("closed", "open"), {
    shapesSchemas: true,
    default: "closed",
    flag: flag("model", "--unions <kind>", "whether responses add members"),
  }),
  /**
   * What a call does with an answer that departs from the spec, unless the client or the call says otherwise.
   * @default "defer"
   */
  drift: option(oneOf("reject", "defer", "pass"), {
    default: "defer",
    flag: flag("emitting", "--drift <mode>", "what a call does with drift"),
  }),
  /** `"short"` takes the vendor's SDK names and drops what frameworks add. Functions rename as you like. */
  names: option(names, {
    flag: flag("spec", "--names <style>", "shorten the exported names"),
  }),
  /** Asserts the standard formats, which are otherwise annotations. */
  formats: option(boolean, {
    shapesSchemas: true,
    default: false,
    flag: flag("spec", "--formats", "assert the standard formats"),
  }),
  /** @default "number" */
  int64: option(oneOf("number", "bigint"), {
    shapesSchemas: true,
    default: "number",
    flag: flag("model", "--int64 <type>", "the type of an int64"),
  }),
  /** Makes `date-time` a `Date` in both directions. */
  dates: option(boolean, {
    shapesSchemas: true,
    default: false,
    flag: flag("model", "--dates", "make date-time a Date"),
  }),
  /** Your own types, by a format or a schema's name. Each is an exported `{ decode, encode }`: `"./src/scalars.ts#decimal"`. */
  scalars: option(scalars, { shapesSchemas: true, isPath: true }),
  /** Spells properties and parameters so, in both directions. A map's keys and an enum's values stay as they are. */
  fieldNames: option(oneOf("camelCase"), {
    shapesSchemas: true,
    flag: flag(
      "model",
      "--field-names <style>",
      "respell properties and parameters",
    ),
  }),
  /** Checks parameters and bodies before they are sent. */
  validateRequests: option(boolean, {
    default: false,
    flag: flag(
      "emitting",
      "--validate-requests",
      "check requests before sending them",
    ),
  }),
  /**
   * Which operations get iterators. `"auto"` finds the usual kinds of paging, also beside rules, which go by
   * operation id or function name. With `false` none does.
   * @default "auto"
   */
  pagination: option(pagination, {
    default: "auto",
    flag: {
      ...flag("spec", "--pagination <mode>", "find paging by convention"),
      off: "emit no iterators",
    },
  }),
  /**
   * Keeps only these operations. A string is a tag, an operation's id, a function's name or a path.
   * `"used"`, alone or in the list, stands for what the project's sources import.
   */
  include: option(inclusion, {
    flag: flag(
      "spec",
      "--include <name>",
      'keep a tag, operation, path or "used"',
    ),
  }),
  /** Drops these operations. A string is a tag, an operation's id, a function's name or a path. */
  exclude: option(filter, {
    flag: flag("spec", "--exclude <name>", "drop a tag, operation or path"),
  }),
  /** OpenAPI Overlay files, applied in order. */
  overlays: option(listOf(text), {
    shapesSchemas: true,
    default: [],
    isPath: true,
    flag: flag("spec", "--overlay <file>", "apply an OpenAPI Overlay"),
  }),
  /** Lets `$ref` name an HTTP URL. */
  remoteRefs: option(boolean, {
    default: false,
    flag: flag("spec", "--remote-refs", "let $ref name an HTTP URL"),
  }),
  /**
   * Emits `REFERENCE.md`, the client's manual.
   * @default true
   */
  reference: option(boolean, {
    default: true,
    flag: {
      ...flag("emitting", "--reference", "emit REFERENCE.md"),
      off: "emit no REFERENCE.md",
    },
  }),
  /** Also emits `sdk.ts`: the operations as methods, as in `createSdk(options).pets.list()`. */
  sdk: option(boolean, {
    default: false,
    flag: flag("model", "--sdk", "also emit sdk.ts"),
  }),
  /** Also emits `mocks.ts`. */
  mocks: option(boolean, {
    default: false,
    flag: flag("model", "--mocks", "also emit mocks.ts"),
  }),
  /** Also emits `handlers.ts`: typed, validated handlers and webhooks, for a server. */
  handlers: option(boolean, {
    default: false,
    flag: flag("model", "--handlers", "also emit handlers.ts"),
  }),
  /** Also emits `queries.ts`, for TanStack Query 5. `{ queries }` names further operations that only read. */
  tanstackQuery: option(tanstackQuery, {
    default: false,
    flag: flag("model", "--tanstack-query", "also emit queries.ts"),
  }),
  /** Also emits `schemas.ts`: each schema as a Standard JSON Schema. */
  jsonSchemas: option(boolean, {
    default: false,
    flag: flag("model", "--json-schemas", "also emit schemas.ts"),
  }),
  /** Also emits `tools.ts`: each operation as a tool for agents. */
  tools: option(boolean, {
    default: false,
    flag: flag("model", "--tools", "also emit tools.ts"),
  }),
  /** Also emits `zod.ts`: each schema for Zod 4, which the project must then have. */
  zod: option(boolean, {
    default: false,
    flag: flag("model", "--zod", "also emit zod.ts"),
  }),
  /** Plugins from `definePlugin`, which add files of their own. */
  plugins: option(listOf(plugin), {}),
};

/**
 * Which commands take a flag. All take those that decide how a `spec` is read. `diff` also takes those that
 * change the `model` or the exported names, and `generate` also those for `emitting`.
 */
export type FlagGroup = "spec" | "model" | "emitting";

export interface Flag {
  readonly group: FlagGroup;
  readonly usage: string;
  readonly help: string;
  /** The help of a `--no-` form, which gives `false`. */
  readonly off?: string;
}

interface Traits<T> {
  readonly isRequired?: true;
  readonly default?: T;
  /** The value is a path, a list of paths or a map of scalars, relative to the config. */
  readonly isPath?: true;
  /** It may change a schema, so two APIs that share one may have to agree on it. */
  readonly shapesSchemas?: true;
  readonly flag?: Flag;
}

function flag(group: FlagGroup, usage: string, help: string): Flag {
  return { group, usage, help };
}

function option<T, const Given extends Traits<NoInfer<T>>>(
  rule: Rule<T>,
  traits: Given,
): Given & { readonly rule: Rule<T> } {
  return { ...traits, rule };
}

type Table = typeof TABLE;

type Values = {
  readonly [Name in keyof Table]: Table[Name]["rule"] extends Rule<infer T>
    ? T
    : never;
};

/** The names of the options whose row has a trait. */
type Having<Trait extends keyof Traits<unknown>> = {
  [Name in keyof Table]: Trait extends keyof Table[Name] ? Name : never;
}[keyof Table];

/** What to generate for one API. */
export interface ApiOptions
  extends
    Pick<Values, Having<"isRequired">>,
    Partial<Omit<Values, Having<"isRequired">>> {}

type Defaults = Pick<Values, Having<"default">>;

/** An API's options with the defaults filled in and every path absolute. */
export type Settings = ApiOptions &
  Defaults & {
    /** The config's `project`. */
    readonly project?: readonly string[];
    /** The config's `shared`. */
    readonly shared?: string;
    readonly peers?: Peers;
  };

/** The settings that decide the model. */
export type ReadSettings = Omit<Settings, "output">;

export interface OptionRow extends Traits<unknown> {
  readonly name: string;
  readonly rule: Rule;
}

export const OPTIONS: readonly OptionRow[] = Object.entries(TABLE).map(
  ([name, row]) => ({ name, ...row }),
);

export const DEFAULT_OPTIONS = Object.fromEntries(
  OPTIONS.filter((row) => "default" in row).map((row) => [
    row.name,
    row.default,
  ]),
) as Defaults;

/** Whether an option is, or holds, a function, also as a method of its class. Such settings cannot be compared by their JSON. */
export function holdsFunction(value: unknown): boolean {
  if (typeof value === "function") return true;
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  const inherits = ![Object.prototype, Array.prototype, null].includes(
    prototype,
  );
  return inherits || Object.values(value).some(holdsFunction);
}
