// The steps from a schema, as it is written, to the other schemas that apply to a value or to its members.
import type { SpecNode } from "../../../../spec/load/node.js";
import type { Spec } from "../../../../spec/load/spec.js";
import { conjunctsOf } from "../../../../spec/lower/data-types.js";
import type { Level } from "./unions.js";

/** The schemas that apply under a condition. A report does not say whether it held, so each of them may. */
export function branchesOf(node: SpecNode): SpecNode[] {
  return [
    node.get("then"),
    node.get("else"),
    ...node.get("dependentSchemas").members(),
  ];
}

/** Every written schema that may apply to a value. Of a union, those are the member taken, or else all members. */
export function applyingSchemas(
  uses: readonly SpecNode[],
  { taken }: Level,
  spec: Spec,
): SpecNode[] {
  const found = new Map<unknown, SpecNode>();
  const add = (node: SpecNode): void => {
    if (!node.exists) return;
    for (const conjunct of conjunctsOf(node, spec)) {
      if (!found.has(conjunct.value)) found.set(conjunct.value, conjunct);
    }
  };
  const applies = (member: SpecNode): boolean =>
    found.has(member.value) ||
    (member.get("$ref").exists &&
      found.has(spec.peek(member.get("$ref"))?.value)) ||
    member
      .get("allOf")
      .items()
      .some((part) => found.has(part.value)) ||
    [...member.get("oneOf").items(), ...member.get("anyOf").items()].some(
      applies,
    );

  [...uses, ...taken.map((at) => spec.nodeAt(at))].forEach(add);
  for (const node of found.values()) {
    branchesOf(node).forEach(add);
    for (const members of [
      node.get("oneOf").items(),
      node.get("anyOf").items(),
    ]) {
      const applying = members.filter(applies);
      (applying.length > 0 ? applying : members).forEach(add);
    }
  }
  return [...found.values()];
}

function matchesPattern(key: string, pattern: string): boolean {
  try {
    return key === "*" || new RegExp(pattern, "u").test(key);
  } catch {
    // A pattern that cannot be read here is not known to cover the key.
    return false;
  }
}

/** The schemas that one schema gives a property or an item. */
export function schemasUnder(node: SpecNode, key: string): SpecNode[] {
  const named = [
    node.get("properties").get(key),
    ...node
      .get("patternProperties")
      .members()
      .filter((one) => matchesPattern(key, one.key)),
  ].filter(({ exists }) => exists);
  const isTuple = Array.isArray(node.get("items").value);
  const positions = node.get(isTuple ? "items" : "prefixItems").items();
  const position = positions.find((item) => item.key === key);
  if (position) return [position];
  if (key !== "*") {
    const other = node.get("additionalProperties");
    return named.length > 0 || !other.value ? named : [other];
  }
  const others = [
    isTuple ? "additionalItems" : "items",
    "additionalProperties",
    "unevaluatedItems",
    "unevaluatedProperties",
  ];
  return [...named, ...others.map((keyword) => node.get(keyword))].filter(
    ({ exists }) => exists,
  );
}
