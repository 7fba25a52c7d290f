// A .NET `[Flags]` enum lists its single flags, and a value is any combination of them.
import type { SchemaReader } from "../schema/reader.js";

/** NSwag writes the first extension, and OData the second. */
export function isFlagsEnum({ raw, node }: SchemaReader): boolean {
  return (
    raw["x-enumFlags"] === true ||
    node.get("x-ms-enum-flags").get("isFlags").value === true
  );
}
