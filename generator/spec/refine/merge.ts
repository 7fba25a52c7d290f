import { wireCheck } from "../../model/checks/evaluate.js";
import { bothProperties } from "../../model/facts.js";
import {
  DERIVED_FIELDS,
  KEYWORDS,
  valueAt,
  type Applicators,
  type Keyword,
  type KeywordValue,
} from "../../model/keywords.js";
import {
  intersectionOf,
  NEVER,
  type ArraySchema,
  type Definitions,
  type EnumSchema,
  type ObjectSchema,
  type Schema,
  type TypedSchema,
} from "../../model/schema.js";

const NO_DEFINITIONS: Definitions = new Map();

function mergedValue(
  { merge }: Keyword,
  a: KeywordValue,
  b: KeywordValue,
): KeywordValue | undefined {
  switch (merge) {
    case "greatest":
      return a > b ? a : b;
    case "least":
      return a < b ? a : b;
    case "equal":
      return String(a) === String(b) ? a : undefined;
    case "first":
      return a;
    case "last":
      return b;
  }
}

/** Two schemas of a kind as one, given what their applicators come to. Undefined where two values clash. */
function mergeKeywords<S extends TypedSchema>(
  a: S,
  b: S,
  applicators?: Partial<S>,
): S | undefined {
  const merged: Record<string, unknown> = { kind: a.kind, ...applicators };
  for (const field of DERIVED_FIELDS[a.kind])
    merged[field] = valueAt(a, field) || valueAt(b, field);
  for (const keyword of KEYWORDS[a.kind]) {
    const [first, second] = [a, b].map((side) => valueAt(side, keyword.field));
    if (first === undefined && second === undefined) continue;
    const value =
      first === undefined || second === undefined
        ? (first ?? second)
        : mergedValue(keyword, first, second);
    if (value === undefined) return undefined;
    merged[keyword.field] = value;
  }
  return merged as S;
}

function both(a: Schema, b: Schema): Schema {
  return intersectionOf([a, b].filter(({ kind }) => kind !== "unknown"));
}

function mergeArrays(a: ArraySchema, b: ArraySchema): Schema | undefined {
  if (a.contains && b.contains) return undefined;
  const length = Math.max(a.prefix.length, b.prefix.length);
  return mergeKeywords(a, b, {
    prefix: Array.from({ length }, (_, index) =>
      both(a.prefix[index] ?? a.items, b.prefix[index] ?? b.items),
    ),
    items: both(a.items, b.items),
    contains: a.contains ?? b.contains,
  } satisfies Applicators<"array">);
}

function either(
  a: Schema | undefined,
  b: Schema | undefined,
): Schema | undefined {
  return a && b ? both(a, b) : (a ?? b);
}

/** Whether `additionalProperties` constrains anything. Another schema's patterns would then exempt keys from it. */
function limitsOthers({ additional }: ObjectSchema): boolean {
  return additional !== undefined && additional.kind !== "unknown";
}

function mergeObjects(a: ObjectSchema, b: ObjectSchema): Schema | undefined {
  if (
    (limitsOthers(a) && b.patterns.length > 0) ||
    (limitsOthers(b) && a.patterns.length > 0)
  )
    return undefined;
  const names = new Set(
    [...a.properties, ...b.properties].map(({ name }) => name),
  );
  // To the side that does not name a property, it is an additional one.
  const seenBy = (
    side: ObjectSchema,
  ): ((name: string) => ObjectSchema["properties"][number] | undefined) => {
    const own = new Map(
      side.properties.map((property) => [property.name, property]),
    );
    const isOther = (name: string): boolean =>
      limitsOthers(side) &&
      !side.patterns.some(({ pattern }) => pattern.test(name));
    return (name) =>
      own.get(name) ??
      (isOther(name)
        ? { name, schema: side.additional!, required: false }
        : undefined);
  };
  const [inA, inB] = [seenBy(a), seenBy(b)];
  const dependents = [
    ...new Set([...(a.dependents ?? []), ...(b.dependents ?? [])]),
  ];
  return mergeKeywords(a, b, {
    properties: [...names].map((name) => {
      const [first, second] = [inA(name), inB(name)];
      return first && second
        ? bothProperties(first, second)
        : (first ?? second)!;
    }),
    patterns: [...new Set([...a.patterns, ...b.patterns])],
    additional: either(a.additional, b.additional),
    propertyNames: either(a.propertyNames, b.propertyNames),
    dependents: dependents.length > 0 ? dependents : undefined,
  } satisfies Applicators<"object">);
}

export function isScalar({ kind }: Schema): boolean {
  return (
    kind === "string" ||
    kind === "number" ||
    kind === "boolean" ||
    kind === "null" ||
    kind === "enum"
  );
}

function filterEnum(schema: EnumSchema, other: Schema): Schema | undefined {
  if (!isScalar(other)) return undefined;
  const check = wireCheck(other, NO_DEFINITIONS);
  const values = schema.values.filter((value) => check(value));
  const constant = schema.constant || (other.kind === "enum" && other.constant);
  return values.length > 0
    ? { ...schema, values, constant, notes: undefined }
    : NEVER;
}

/** One schema that says what both do, where there is one. Its children are not yet simplified. */
export function merge(a: Schema, b: Schema): Schema | undefined {
  if (a.kind === "enum" && !(a.open && b.kind === "enum"))
    return filterEnum(a, b);
  if (b.kind === "enum") return filterEnum(b, a);
  if (a.kind === "number" && b.kind === "number") return mergeKeywords(a, b);
  if (a.kind === "string" && b.kind === "string") return mergeKeywords(a, b);
  if (a.kind === "array" && b.kind === "array") return mergeArrays(a, b);
  if (a.kind === "object" && b.kind === "object") return mergeObjects(a, b);
  if (a.kind === "ref" && b.kind === "ref")
    return a.id === b.id ? a : undefined;
  return a.kind === b.kind && isScalar(a) ? a : undefined;
}
