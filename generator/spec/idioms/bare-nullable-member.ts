// .NET writes a nullable reference in OpenAPI 3.0 as `oneOf: [{ nullable: true }, { $ref }]`.
import type { SpecNode } from "../load/node.js";
import { CONSTRAINTS } from "../schema/keywords.js";
import type { SchemaReader } from "../schema/reader.js";
import { warnOf } from "./warning.js";

const WARNING = {
  message:
    "A member that says only `nullable: true` would allow any value; it is read as `null`.",
  mend: "Give the member `enum: [null]`.",
};

/** Whether a schema has `nullable: true` and no constraint. */
export function saysOnlyNullable(node: SpecNode): boolean {
  return (
    node.get("nullable").value === true &&
    !node.members().some(({ key }) => CONSTRAINTS.has(key))
  );
}

/** Whether this member of a union stands for `null`. */
export function standsForNull(
  member: SpecNode,
  members: readonly SpecNode[],
  reader: SchemaReader,
): boolean {
  if (!saysOnlyNullable(member) || members.every(saysOnlyNullable))
    return false;
  warnOf(WARNING, member, reader.context.report);
  return true;
}
