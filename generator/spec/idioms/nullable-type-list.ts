// Swashbuckle also writes a nullable reference as `{ type: ["null", "object"], allOf: [{ $ref }] }`.
import type { SpecNode } from "../load/node.js";
import type { Spec } from "../load/spec.js";
import { alternativesOf, conjunctsOf } from "../lower/data-types.js";
import type { SchemaReader } from "../schema/reader.js";
import { hasReference, namesNull } from "./null-beside-reference.js";
import { warnOf } from "./warning.js";

const WARNING = {
  message:
    "`type` lists `null`, which the reference beside it would refuse; `null` is allowed.",
  mend: 'Write `anyOf: [{ $ref: ... }, { type: "null" }]`, or take `null` out of `type`.',
};

/** Whether a schema's own `type`, `enum` or `const` leaves `null` out. */
function omitsNull(node: SpecNode): boolean {
  if (node.get("nullable").value === true) return false;
  return ["type", "enum", "const"].some((keyword) => {
    const { exists, value } = node.get(keyword);
    const listed = [value].flat();
    return (
      exists &&
      !(keyword === "type" ? listed.some(namesNull) : listed.includes(null))
    );
  });
}

function refusesNull(
  node: SpecNode,
  spec: Spec,
  known = new Map<unknown, boolean>(),
): boolean {
  if (known.has(node.value)) return known.get(node.value)!;
  // A union that leads back to itself adds no value.
  known.set(node.value, true);
  const refuses = conjunctsOf(node, spec).some((conjunct) => {
    const members = alternativesOf(conjunct);
    return (
      omitsNull(conjunct) ||
      (members.length > 0 &&
        members.every((member) => refusesNull(member, spec, known)))
    );
  });
  known.set(node.value, refuses);
  return refuses;
}

/** Whether the `null` among a schema's types would be lost to a reference. */
export function listsNullInVain(reader: SchemaReader): boolean {
  const { node, raw, context } = reader;
  const types = raw["type"];
  if (!Array.isArray(types) || !types.some(namesNull)) return false;
  if (omitsNull(node) || !hasReference(reader)) return false;
  if (!refusesNull(node, context.spec)) return false;
  warnOf(WARNING, node, context.report);
  return true;
}
