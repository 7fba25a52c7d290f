// Every field of a string, number, array or object schema has a row here, or the table does not compile.
import { OF_TYPE, type Schema, type TypedSchema } from "./schema.js";

type Kind = TypedSchema["kind"];
export type OfKind<K extends Kind> = Extract<TypedSchema, { kind: K }>;

export type KeywordValue = number | string | boolean | RegExp;

type Reading<Value> = Value extends number
  ? "number" | "count" | "positive"
  : Value extends RegExp
    ? "pattern"
    : Value extends boolean
      ? "flag"
      : "text";

/** A keyword with a plain value. Its row is all that the generator knows of it. */
interface ValueRow<Value> {
  /** The name that it is read and written under, where that is not the field's. */
  readonly name?: string;
  readonly read: Reading<Value>;
  /** Which of two values holds in an `allOf`. With "equal", two that differ stay in separate schemas. */
  readonly merge: "greatest" | "least" | "equal" | "first" | "last";
  /** The runtime function that tests it. Without one, it constrains nothing. */
  readonly check?: string;
  /** How `diff` judges a change. A flag gives the words for each direction. */
  readonly compare:
    | "lowerBound"
    | "upperBound"
    | "condition"
    | "divisor"
    | "annotation"
    | { readonly set: string; readonly unset: string };
  /** For an exclusive bound, the field of the inclusive one. */
  readonly inclusive?: string;
  /** Whether doc comments name it. */
  readonly documented: boolean;
  /** Whether the mock builder follows it, or only tests what it has built against the guard. */
  readonly mock: "followed" | "tested" | "ignored";
}

/** A field that holds schemas. Code that handles these is typed by `PerApplicator`, so it cannot leave one out. */
interface ApplicatorRow {
  readonly keywords: readonly string[];
}

/** A field that follows from `type`, from an option or from refinement, and is no keyword. */
const DERIVED = { derived: true } as const;

type Row<Value> =
  | typeof DERIVED
  | ([Value] extends [KeywordValue] ? ValueRow<Value> : ApplicatorRow);

type Rows<S> = {
  readonly [
    Field in Exclude<keyof S, "kind" | "notes" | "at" | "written" | "wireNames">
  ]: Row<NonNullable<S[Field]>>;
};

const SHOWN = { documented: true, mock: "followed" } as const;
const LOWER = { ...SHOWN, merge: "greatest", compare: "lowerBound" } as const;
const UPPER = { ...SHOWN, merge: "least", compare: "upperBound" } as const;
const EQUAL = { ...SHOWN, merge: "equal", compare: "condition" } as const;
const ANNOTATION = { ...SHOWN, read: "text", compare: "annotation" } as const;
const CONTENT_MEDIA_TYPE = {
  ...ANNOTATION,
  name: "contentMediaType",
  merge: "first",
  documented: false,
  mock: "ignored",
} as const;

const TABLE = {
  string: {
    format: { ...ANNOTATION, merge: "equal" },
    minLength: { ...LOWER, read: "count", check: "minLength" },
    maxLength: { ...UPPER, read: "count", check: "maxLength" },
    pattern: { ...EQUAL, read: "pattern", check: "matches" },
    mediaType: CONTENT_MEDIA_TYPE,
    formatAsserted: DERIVED,
    date: DERIVED,
    scalar: DERIVED,
  },
  number: {
    format: { ...ANNOTATION, merge: "last", mock: "ignored" },
    minimum: { ...LOWER, read: "number", check: "atLeast" },
    exclusiveMinimum: {
      ...LOWER,
      read: "number",
      check: "above",
      inclusive: "minimum",
    },
    maximum: { ...UPPER, read: "number", check: "atMost" },
    exclusiveMaximum: {
      ...UPPER,
      read: "number",
      check: "below",
      inclusive: "maximum",
    },
    multipleOf: {
      ...EQUAL,
      read: "positive",
      check: "multipleOf",
      compare: "divisor",
    },
    integer: DERIVED,
    bigint: DERIVED,
    scalar: DERIVED,
  },
  array: {
    prefix: { keywords: ["prefixItems"] },
    items: { keywords: ["items", "additionalItems"] },
    contains: { keywords: ["contains", "minContains", "maxContains"] },
    minItems: { ...LOWER, read: "count", check: "minItems" },
    maxItems: { ...UPPER, read: "count", check: "maxItems" },
    mediaType: CONTENT_MEDIA_TYPE,
    unique: {
      ...EQUAL,
      name: "uniqueItems",
      read: "flag",
      check: "uniqueItems",
      compare: {
        set: "may not repeat an item",
        unset: "may now repeat an item",
      },
    },
  },
  object: {
    properties: { keywords: ["properties", "required"] },
    patterns: { keywords: ["patternProperties"] },
    additional: { keywords: ["additionalProperties"] },
    propertyNames: { keywords: ["propertyNames"] },
    dependents: {
      keywords: ["dependentRequired", "dependentSchemas", "dependencies"],
    },
    minProperties: { ...LOWER, read: "count", check: "minProperties" },
    maxProperties: { ...UPPER, read: "count", check: "maxProperties" },
    ignored: DERIVED,
    withheld: DERIVED,
  },
} as const satisfies { [K in Kind]: Rows<OfKind<K>> };

type Table = typeof TABLE;

type FieldsWith<K extends Kind, Sort> = keyof OfKind<K> &
  {
    [F in keyof Table[K]]: Table[K][F] extends Sort ? F : never;
  }[keyof Table[K]];

/** Something for each field of a kind that holds schemas. */
export type PerApplicator<K extends Kind, T> = Record<
  FieldsWith<K, ApplicatorRow>,
  T
>;

/** Those fields themselves, each of which must be given, if only as `undefined`. */
export type Applicators<K extends Kind> = {
  [F in FieldsWith<K, ApplicatorRow>]: OfKind<K>[F];
};

/** The names of the keywords that the mock builder is said to follow. */
export type FollowedName = {
  [K in Kind]: {
    [F in FieldsWith<K, { mock: "followed" }>]: Table[K][F] extends {
      name: infer Name;
    }
      ? Name
      : F;
  }[FieldsWith<K, { mock: "followed" }>];
}[Kind];

type AnyRow = { [K in Kind]: Table[K][keyof Table[K]] }[Kind];

export interface Keyword extends ValueRow<KeywordValue> {
  readonly field: string;
  readonly name: string;
  /** The names in the table, which `checks/` holds to those of the runtime. */
  readonly check?: Extract<AnyRow, { check: string }>["check"];
}

function perKind<T>(pick: (rows: [string, AnyRow][]) => T): Record<Kind, T> {
  const of = (kind: Kind): T => pick(Object.entries(TABLE[kind]));
  return {
    string: of("string"),
    number: of("number"),
    array: of("array"),
    object: of("object"),
  };
}

/** The keywords with a plain value, in the order in which they are tested and documented. */
export const KEYWORDS = perKind((rows): readonly Keyword[] =>
  rows.flatMap(([field, row]) =>
    "read" in row ? { field, name: field, ...row } : [],
  ),
);

export const DERIVED_FIELDS = perKind((rows) =>
  rows.flatMap(([field, row]) => ("derived" in row ? field : [])),
);

/** The names of all that constrains the values of one type, and lets others pass. */
export const CONSTRAINTS_OF = perKind((rows) =>
  rows.flatMap(([field, row]): readonly string[] => {
    if ("keywords" in row) return row.keywords;
    return "check" in row ? ["name" in row ? row.name : field] : [];
  }),
);

export function valueAt(
  schema: TypedSchema,
  field: string,
): KeywordValue | undefined {
  return (schema as unknown as Record<string, KeywordValue>)[field];
}

/** The keywords that a schema has, each with its value. */
export function keywordsIn(schema: TypedSchema): [Keyword, KeywordValue][] {
  const found: [Keyword, KeywordValue][] = [];
  for (const keyword of KEYWORDS[schema.kind]) {
    const value = valueAt(schema, keyword.field);
    if (value !== undefined) found.push([keyword, value]);
  }
  return found;
}

/** Whether any value can fail a keyword. None fails an annotation, or a least count of 0. */
export function constrains(
  { check, read, compare }: Keyword,
  value: KeywordValue,
): boolean {
  const alwaysHolds =
    read === "count" && compare === "lowerBound" && value === 0;
  return check !== undefined && !alwaysHolds;
}

/** A keyword's value as JSON Schema writes it. */
export function written(value: KeywordValue): number | string | boolean {
  return value instanceof RegExp ? value.source : value;
}

/** Whether a schema says no more than which JSON types it allows. */
export function isUnconstrained(schema: Schema): boolean {
  if (schema.kind === "union")
    return !schema.exclusive && schema.members.every(isUnconstrained);
  if (schema.kind !== "unknown" && !(schema.kind in OF_TYPE)) return false;
  for (const key in schema) {
    const value: unknown = schema[key as keyof Schema];
    const isSilent =
      value === undefined ||
      value === false ||
      key === "kind" ||
      key === "notes" ||
      key === "at" ||
      (Array.isArray(value) && value.length === 0) ||
      (key === "items" && (value as Schema).kind === "unknown");
    if (!isSilent) return false;
  }
  return true;
}
