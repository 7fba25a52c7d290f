// Bundlers resolve `$ref` anywhere, so authors share a whole map of properties or a list of values.
import { isRecord } from "../../support/json.js";
import type { SpecNode } from "../load/node.js";
import type { Context } from "../schema/reader.js";
import { warnOf } from "./warning.js";

const WARNING = {
  message:
    "Only a schema can be a `$ref`, and this is a keyword's list or mapping; the reference is followed.",
  mend: "Write the value here, or share a whole schema through `allOf`.",
};

/** A property named `$ref` has a schema for its value, and never a string. */
function isReference({ value }: SpecNode): boolean {
  return isRecord(value) && typeof value["$ref"] === "string";
}

/** The value of a keyword, then each one that it refers to in turn. */
export function referredValues(
  node: SpecNode,
  { spec, report }: Context,
): SpecNode[] {
  const chain = [node];
  for (const link of chain) {
    if (!isReference(link)) break;
    warnOf(WARNING, link, report);
    const target = spec.follow(link.get("$ref"));
    if (target && !chain.some(({ value }) => value === target.value))
      chain.push(target);
  }
  return chain;
}

/** The members of a keyword's mapping. One that stands beside the reference replaces its namesake. */
export function referredMembers(node: SpecNode, context: Context): SpecNode[] {
  if (!isReference(node)) return node.members();
  const members = referredValues(node, context)
    .reverse()
    .flatMap((link) =>
      link.members().filter(({ key }) => key !== "$ref" || !isReference(link)),
    );
  return [...new Map(members.map((member) => [member.key, member])).values()];
}
