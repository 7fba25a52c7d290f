// OData writes a nullable reference as `anyOf: [{ $ref }, { type: object, nullable: true }]`.
import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Api } from "../../model/api.js";
import { Facts } from "../../model/facts.js";
import { isUnconstrained } from "../../model/keywords.js";
import { NULL, withoutNull, type Schema } from "../../model/schema.js";
import { mapKind } from "../../model/uses.js";
import { inheritedConjuncts } from "../refine/lineage.js";
import { warnOf } from "./warning.js";

const WARNING = {
  message:
    "A bare nullable object beside a reference would let any object pass for it; it is read as `null`.",
  mend: "Give the member `enum: [null]`.",
};

function isBareNullableObject(member: Schema): boolean {
  const rest = withoutNull(member);
  return rest?.kind === "object" && isUnconstrained(rest);
}

export function readNullableObjectMembers(api: Api, report: Report): Api {
  const facts = new Facts(api.definitions);
  const refersToObjectOrEnum = (member: Schema): boolean =>
    member.kind === "ref" &&
    (facts.properties(member).size > 0 ||
      inheritedConjuncts(member, api.definitions).some(
        ({ kind }) => kind === "enum",
      ));
  return mapKind(api, "union", (union) => {
    const bare = union.members.find(isBareNullableObject);
    const others = union.members.filter((member) => member !== bare);
    if (!bare || others.length === 0 || !others.every(refersToObjectOrEnum))
      return union;
    warnOf(WARNING, bare.at, report);
    return {
      ...union,
      members: [{ ...union, members: others, notes: undefined }, NULL],
      exclusive: false,
    };
  });
}
