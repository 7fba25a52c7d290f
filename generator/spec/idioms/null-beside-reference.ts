// Swashbuckle writes a nullable reference in OpenAPI 3.1 as `{ type: "null", allOf: [{ $ref }] }`.
import type { SchemaReader } from "../schema/reader.js";
import { warnOf } from "./warning.js";

const WARNING = {
  message:
    '`type: "null"` beside a reference would allow nothing but `null`; it is read as that schema or `null`.',
  mend: 'Write `anyOf: [{ $ref: ... }, { type: "null" }]`.',
};

/** In YAML, an unquoted null is the value and not the name. */
export function namesNull(type: unknown): boolean {
  return type === "null" || type === null;
}

/** Whether a schema is a reference, or lists one among its members. */
export function hasReference(reader: SchemaReader): boolean {
  const members = ["allOf", "oneOf", "anyOf"].flatMap((keyword) =>
    reader.get(keyword).items(),
  );
  return [reader.node, ...members].some((node) => node.get("$ref").exists);
}

/** Whether `type` only makes the schema nullable. */
export function isNullBesideReference(reader: SchemaReader): boolean {
  const { type } = reader.raw;
  const only = Array.isArray(type) && type.length === 1 ? type[0] : type;
  if (!namesNull(only) || !hasReference(reader)) return false;
  warnOf(WARNING, reader.node, reader.context.report);
  return true;
}
