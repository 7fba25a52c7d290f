import type { SpecNode } from "../load/node.js";
import type { Spec } from "../load/spec.js";

/** The rough type of a schema, read before the schema is lowered. It decides the format of a body. */
export type DataType =
  "any" | "binary" | "string" | "scalar" | "array" | "object";

function ownDataType(node: SpecNode): DataType {
  const types = [node.get("type").value]
    .flat()
    .filter((type) => type !== "null");
  const has = (key: string): boolean => node.get(key).exists;
  const is = (type: string): boolean => types.includes(type);
  if (is("object") || has("properties") || has("additionalProperties")) {
    return "object";
  }
  if (is("array") || has("items")) return "array";
  if (is("file") || /^(binary|file)$/.test(node.get("format").text ?? "")) {
    return "binary";
  }
  if (is("string")) return "string";
  if (is("integer") || is("number") || is("boolean")) return "scalar";
  const value = node.get("const").value ?? node.at("/enum/0").value;
  if (typeof value === "number" || typeof value === "boolean") return "scalar";
  return typeof value === "string" ? "string" : "any";
}

/** The schemas that all apply where `node` does: itself, and what `$ref` and `allOf` add. */
export function conjunctsOf(node: SpecNode, spec: Spec): SpecNode[] {
  const found = new Map([[node.value, node]]);
  for (const member of found.values()) {
    const reference = member.get("$ref");
    const target = reference.exists ? spec.peek(reference) : undefined;
    for (const next of [target ?? [], member.get("allOf").items()].flat()) {
      if (!found.has(next.value)) found.set(next.value, next);
    }
  }
  return [...found.values()];
}

export function alternativesOf(node: SpecNode): SpecNode[] {
  return [...node.get("oneOf").items(), ...node.get("anyOf").items()];
}

export function dataTypeOf(
  node: SpecNode,
  spec: Spec,
  seen = new Set<unknown>(),
): DataType {
  if (seen.has(node.value)) return "any";
  seen.add(node.value);
  const first = ownDataType(node);
  if (first !== "any") return first;
  const conjuncts = conjunctsOf(node, spec);
  const own = conjuncts.map(ownDataType).find((dataType) => dataType !== "any");
  if (own) return own;
  const dataTypes = conjuncts
    .flatMap(alternativesOf)
    .map((alternative) => dataTypeOf(alternative, spec, seen));
  const widestFirst = [
    "object",
    "array",
    "scalar",
    "binary",
    "string",
  ] as const;
  return widestFirst.find((dataType) => dataTypes.includes(dataType)) ?? "any";
}

export function isStructured(dataType: DataType): boolean {
  return dataType === "object" || dataType === "array";
}

/** The `items` of a schema that is an array; else the schema. */
export function itemOf(node: SpecNode, spec: Spec): SpecNode {
  if (dataTypeOf(node, spec) !== "array") return node;
  const items = conjunctsOf(node, spec).map((member) => member.get("items"));
  return items.find(({ exists }) => exists) ?? node.get("items");
}
