import { isRevived, scalarOf } from "../../model/revival.js";
import { unionOf, type NumberSchema, type Schema } from "../../model/schema.js";
import { mapChildren, inPlaceChildrenOf } from "../../model/walk.js";

function exactly(value: number): NumberSchema {
  return {
    kind: "number",
    integer: true,
    bigint: true,
    minimum: value,
    maximum: value,
  };
}

/** Where one of the schemas of a value makes it a `Date`, a `bigint` or a scalar of the user's, the others must expect that too. */
export function shareRevival(members: readonly Schema[]): readonly Schema[] {
  const kind = members.find(isRevived)?.kind;
  if (!kind || members.length < 2) return members;
  const scalar = members.map(scalarOf).find(Boolean);
  const adapt = (schema: Schema): Schema => {
    if (scalar && schema.kind === "string")
      return { ...schema, scalar, date: undefined };
    if (scalar && schema.kind === "number")
      return { ...schema, scalar, bigint: undefined };
    if (schema.kind === "string") return { ...schema, date: true };
    if (schema.kind === "number")
      return { ...schema, integer: true, bigint: true };
    if (schema.kind === "enum" && kind === "number" && !scalar)
      return unionOf(
        schema.values.filter((value) => typeof value === "number").map(exactly),
      );
    return inPlaceChildrenOf(schema).length > 0
      ? mapChildren(schema, adapt)
      : schema;
  };
  return members.map(adapt);
}
