// Swashbuckle writes a nullable reference in OpenAPI 3.1 as `{ type: "null", allOf: [{ $ref }] }`.
import type { SchemaReader } from "../schema/reader.js";
import { warnOf } from "./warning.js";

const WARNING = {
  message:
    '`type: "null"` beside a reference would allow nothing but `null`; it is read as that schema or `null`.',
  mend: 'Write `anyOf: [{ $ref: ... }, { type: "null" }]`.',
};

/** Whether `type` only makes the schema nullable. */
export function isNullBesideReference(reader: SchemaReader): boolean {
  const types = [reader.raw["type"]].flat();
  if (types.length !== 1 || (types[0] !== "null" && types[0] !== null))
    return false;
  const members = ["allOf", "oneOf", "anyOf"].flatMap((keyword) =>
    reader.get(keyword).items(),
  );
  if (![reader.node, ...members].some((node) => node.get("$ref").exists))
    return false;
  warnOf(WARNING, reader.node, reader.context.report);
  return true;
}
