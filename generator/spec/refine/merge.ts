import { wireCheck } from "../../checks/evaluate.js";
import { bothProperties } from "../../model/facts.js";
import {
  intersectionOf,
  NEVER,
  type ArraySchema,
  type Definitions,
  type EnumSchema,
  type NumberSchema,
  type ObjectSchema,
  type Schema,
  type StringSchema,
} from "../../model/schema.js";

const NO_DEFINITIONS: Definitions = new Map();

function tighter(
  pick: (...bounds: number[]) => number,
  a?: number,
  b?: number,
): number | undefined {
  return a === undefined || b === undefined ? (a ?? b) : pick(a, b);
}

function clash<T>(a: T | undefined, b: T | undefined): boolean {
  return a !== undefined && b !== undefined && String(a) !== String(b);
}

function mergeNumbers(a: NumberSchema, b: NumberSchema): Schema | undefined {
  if (clash(a.multipleOf, b.multipleOf)) return undefined;
  return {
    kind: "number",
    integer: a.integer || b.integer,
    minimum: tighter(Math.max, a.minimum, b.minimum),
    maximum: tighter(Math.min, a.maximum, b.maximum),
    exclusiveMinimum: tighter(Math.max, a.exclusiveMinimum, b.exclusiveMinimum),
    exclusiveMaximum: tighter(Math.min, a.exclusiveMaximum, b.exclusiveMaximum),
    multipleOf: a.multipleOf ?? b.multipleOf,
    format: b.format ?? a.format,
    bigint: a.bigint ?? b.bigint,
  };
}

function mergeStrings(a: StringSchema, b: StringSchema): Schema | undefined {
  if (clash(a.pattern, b.pattern) || clash(a.format, b.format))
    return undefined;
  return {
    kind: "string",
    minLength: tighter(Math.max, a.minLength, b.minLength),
    maxLength: tighter(Math.min, a.maxLength, b.maxLength),
    pattern: a.pattern ?? b.pattern,
    format: a.format ?? b.format,
    formatAsserted: a.formatAsserted ?? b.formatAsserted,
    date: a.date ?? b.date,
    mediaType: a.mediaType ?? b.mediaType,
  };
}

function both(a: Schema, b: Schema): Schema {
  return intersectionOf([a, b].filter(({ kind }) => kind !== "unknown"));
}

function mergeArrays(a: ArraySchema, b: ArraySchema): Schema | undefined {
  if (a.contains && b.contains) return undefined;
  const length = Math.max(a.prefix.length, b.prefix.length);
  return {
    kind: "array",
    prefix: Array.from({ length }, (_, index) =>
      both(a.prefix[index] ?? a.items, b.prefix[index] ?? b.items),
    ),
    items: both(a.items, b.items),
    minItems: tighter(Math.max, a.minItems, b.minItems),
    maxItems: tighter(Math.min, a.maxItems, b.maxItems),
    unique: a.unique ?? b.unique,
    contains: a.contains ?? b.contains,
  };
}

function either(
  a: Schema | undefined,
  b: Schema | undefined,
): Schema | undefined {
  return a && b ? both(a, b) : (a ?? b);
}

/** Whether `additionalProperties` has a say, so that it matters which patterns stand beside it. */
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
  const dependents = [...(a.dependents ?? []), ...(b.dependents ?? [])];
  return {
    kind: "object",
    properties: [...names].map((name) => {
      const [first, second] = [inA(name), inB(name)];
      return first && second
        ? bothProperties(first, second)
        : (first ?? second)!;
    }),
    patterns: [...a.patterns, ...b.patterns],
    additional: either(a.additional, b.additional),
    propertyNames: either(a.propertyNames, b.propertyNames),
    minProperties: tighter(Math.max, a.minProperties, b.minProperties),
    maxProperties: tighter(Math.min, a.maxProperties, b.maxProperties),
    dependents: dependents.length > 0 ? dependents : undefined,
  };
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
  return values.length > 0 ? { kind: "enum", values, constant } : NEVER;
}

/** One schema that says what both do, where there is one. Its children are not yet simplified. */
export function merge(a: Schema, b: Schema): Schema | undefined {
  if (a.kind === "enum") return filterEnum(a, b);
  if (b.kind === "enum") return filterEnum(b, a);
  if (a.kind === "number" && b.kind === "number") return mergeNumbers(a, b);
  if (a.kind === "string" && b.kind === "string") return mergeStrings(a, b);
  if (a.kind === "array" && b.kind === "array") return mergeArrays(a, b);
  if (a.kind === "object" && b.kind === "object") return mergeObjects(a, b);
  if (a.kind === "ref" && b.kind === "ref")
    return a.id === b.id ? a : undefined;
  return a.kind === b.kind && isScalar(a) ? a : undefined;
}
