// What a schema says of types and values by itself, and what is left where several apply.
// `Facts` carries that through references and composition, and `alternativesOf` through each alternative.
import {
  JSON_TYPES,
  jsonTypeOf,
  type Json,
  type JsonType,
} from "../support/json.js";
import { isTyped, type Schema } from "./schema.js";

/** The JSON types that a schema lets pass, with no look into its members. */
export function ownTypes(atom: Schema): readonly JsonType[] {
  if (isTyped(atom)) return [atom.kind];
  switch (atom.kind) {
    case "never":
      return [];
    case "binary":
      return ["string"];
    case "null":
    case "boolean":
      return [atom.kind];
    case "enum":
      return [...new Set(atom.values.map(jsonTypeOf))];
    default:
      return JSON_TYPES;
  }
}

/** The only values that a schema lets pass, where it lists them. */
export function ownValues(atom: Schema): readonly Json[] | undefined {
  if (atom.kind === "null") return [null];
  return atom.kind === "enum" && !atom.open ? atom.values : undefined;
}

export function commonTypes(
  schemas: readonly Schema[],
  typesOf: typeof ownTypes,
): readonly JsonType[] {
  return JSON_TYPES.filter((type) =>
    schemas.every((schema) => typesOf(schema).includes(type)),
  );
}

/** In the order of the first list. Arrays and objects are not compared, and so all stay. */
export function commonValues(
  schemas: readonly Schema[],
  valuesOf: typeof ownValues,
): readonly Json[] | undefined {
  const [first, ...others] = schemas
    .map(valuesOf)
    .filter((list) => list !== undefined);
  return first?.filter(
    (value) =>
      typeof value === "object" || others.every((list) => list.includes(value)),
  );
}
