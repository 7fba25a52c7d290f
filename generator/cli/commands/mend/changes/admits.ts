// Whether a schema, as it is written, takes a value of which little is known. The model cannot say which of
// several written schemas refuses a value, since it has merged them.
import {
  jsonTypeOf,
  type Json,
  type JsonType,
} from "../../../../support/json.js";
import type { SpecNode } from "../../../../spec/load/node.js";
import type { Spec } from "../../../../spec/load/spec.js";
import {
  alternativesOf,
  conjunctsOf,
} from "../../../../spec/lower/data-types.js";

/** What was seen. Without a `value`, it stands for every value of its type. */
export interface Sample {
  readonly type: JsonType;
  readonly value?: string | number | boolean | undefined;
}

/** A schema with `properties` or `items` and no `type` anywhere is read as an object or an array. */
export function impliedType(node: SpecNode, spec: Spec): JsonType | undefined {
  const isObject =
    node.get("properties").exists || node.get("additionalProperties").exists;
  if (!isObject && !node.get("items").exists) return undefined;
  const isTyped = [node, ...alternativesOf(node)]
    .flatMap((schema) => conjunctsOf(schema, spec))
    .some((schema) => schema.get("type").exists);
  if (isTyped) return undefined;
  return isObject ? "object" : "array";
}

function hasType(node: SpecNode, { type, value }: Sample, spec: Spec): boolean {
  const written = node.get("type").value ?? impliedType(node, spec);
  if (written === undefined) return true;
  // In YAML, an unquoted null is the value and not the name.
  const types = [written].flat().map(String);
  return (
    types.includes(type) ||
    (types.includes("integer") && Number.isInteger(value))
  );
}

function isListed(
  node: SpecNode,
  { type, value }: Sample,
  ignoresLists: boolean,
): boolean {
  const constant = node.get("const");
  const listed = constant.exists ? [constant.value] : node.get("enum").value;
  if (!Array.isArray(listed)) return true;
  if (!ignoresLists) return listed.includes(type === "null" ? null : value);
  return (
    node.get("type").exists ||
    listed.some((one: Json) => jsonTypeOf(one) === type)
  );
}

export function admits(
  root: SpecNode,
  sample: Sample,
  spec: Spec,
  { ignoresLists = false } = {},
): boolean {
  const verdicts = new Map<unknown, boolean>();

  function judge(node: SpecNode): boolean {
    const isNullable =
      node.get("nullable").value === true ||
      node.get("x-nullable").value === true;
    if (sample.type === "null" && isNullable) return true;
    if (!hasType(node, sample, spec) || !isListed(node, sample, ignoresLists))
      return false;
    const target = node.get("$ref").exists
      ? spec.peek(node.get("$ref"))
      : undefined;
    const unions = [node.get("oneOf").items(), node.get("anyOf").items()];
    return (
      (!target || passes(target)) &&
      node.get("allOf").items().every(passes) &&
      unions.every((members) => members.length === 0 || members.some(passes))
    );
  }

  function passes(node: SpecNode): boolean {
    if (node.value === false) return false;
    if (!verdicts.has(node.value)) {
      // A parent may list the children that extend it. It adds nothing when it is met again through one of them.
      verdicts.set(node.value, true);
      verdicts.set(node.value, judge(node));
    }
    return verdicts.get(node.value)!;
  }

  return passes(root);
}

/** Whether some values of a type pass. */
export function admitsType(
  node: SpecNode,
  type: JsonType,
  spec: Spec,
): boolean {
  const value = type === "number" ? 0 : undefined;
  return admits(node, { type, value }, spec, { ignoresLists: true });
}
