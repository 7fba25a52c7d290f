// JSON Schema in the forms that a person would write.
import { canonical } from "../../../runtime/checks/equality.js";
import { listOf, type Fields } from "./fragment.js";

export const BINARY = { type: "string", format: "binary" } as const;

const PRIMITIVES = new Map<string, Fields>(
  Object.entries({
    any: {},
    unknown: {},
    null: { type: "null" },
    boolean: { type: "boolean" },
    true: { type: "boolean", const: true },
    false: { type: "boolean", const: false },
    string: { type: "string" },
    date: { type: "string", format: "date" },
    datetime: { type: "string", format: "date-time" },
    uuid: { type: "string", format: "uuid" },
    UUID: { type: "string", format: "uuid" },
    base64: { type: "string", contentEncoding: "base64" },
    "Base64 string": { type: "string", contentEncoding: "base64" },
    integer: { type: "integer" },
    long: { type: "integer", format: "int64" },
    uint: { type: "integer", minimum: 0 },
    uint64: { type: "integer", format: "uint64", minimum: 0 },
    number: { type: "number" },
    float: { type: "number", format: "float" },
    double: { type: "number", format: "double" },
    file: BINARY,
    files: { type: "array", items: BINARY },
  }),
);

/** The schema of a primitive type or of a quoted literal. */
export function primitiveOf(word: string): Fields | undefined {
  if (/^".*"$/.test(word)) return { type: "string", const: word.slice(1, -1) };
  return structuredClone(PRIMITIVES.get(word));
}

export function isAny(schema: Fields): boolean {
  return Object.keys(schema).length === 0;
}

function alternativesOf(schema: Fields): Fields[] {
  const isUnion = Object.keys(schema).join() === "anyOf";
  return isUnion ? (schema.anyOf as Fields[]) : [schema];
}

/** `anyOf`, since a page does not say that the alternatives exclude each other. */
export function unionOf(schemas: readonly Fields[]): Fields {
  const byContent = new Map(
    schemas.flatMap(alternativesOf).map((one) => [canonical(one), one]),
  );
  const anyOf = [...byContent.values()];
  if (anyOf.length === 0 || anyOf.some(isAny)) return {};
  return anyOf.length === 1 ? anyOf[0]! : { anyOf };
}

export function orNull(schema: Fields): Fields {
  const { type } = schema;
  const isPlain = !(
    "const" in schema ||
    "oneOf" in schema ||
    "anyOf" in schema
  );
  if (typeof type !== "string" || type === "null" || !isPlain)
    return unionOf([schema, { type: "null" }]);
  const nullable = { ...schema, type: [type, "null"] };
  return schema.enum
    ? { ...nullable, enum: [...listOf(schema.enum), null] }
    : nullable;
}

const BOUNDS = [
  ["exclusiveMinimum", "minimum"],
  ["exclusiveMaximum", "maximum"],
] as const;

/** Rewrites the keywords of OpenAPI 3.0 that mean nothing, or something else, in 3.1. */
export function upgrade(schema: Fields): void {
  for (const [exclusive, bound] of BOUNDS) {
    if (typeof schema[exclusive] !== "boolean") continue;
    if (schema[exclusive] && bound in schema) {
      schema[exclusive] = schema[bound];
      delete schema[bound];
    } else {
      delete schema[exclusive];
    }
  }
  const { nullable, ...rest } = schema;
  delete schema.nullable;
  if (nullable !== true) return;
  for (const key of Object.keys(rest)) delete schema[key];
  Object.assign(schema, orNull(rest));
}
