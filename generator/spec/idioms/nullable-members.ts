// OData writes a nullable number that may come as text as a `oneOf` whose members are each nullable.
import type { SpecNode } from "../load/node.js";
import type { SchemaReader } from "../schema/reader.js";
import { warnOf } from "./warning.js";

const WARNING = {
  message:
    "Several members of this `oneOf` are nullable, so `null` would not match exactly one; it is allowed.",
  mend: "Make only one member nullable, or use `anyOf`.",
};

export function hasSeveralNullableMembers(reader: SchemaReader): boolean {
  if (!reader.has("oneOf")) return false;
  const { spec, report } = reader.context;
  const isNullable = (member: SpecNode): boolean => {
    const reference = member.get("$ref");
    const target = reference.exists ? spec.peek(reference) : undefined;
    return [member, target].some(
      (node) => node?.get("nullable").value === true,
    );
  };
  const oneOf = reader.get("oneOf");
  if (oneOf.items().filter(isNullable).length < 2) return false;
  warnOf(WARNING, oneOf, report);
  return true;
}
