// Changes to which properties an object has.
import type { SpecNode } from "../../../../spec/load/node.js";
import { setMember } from "../../../../spec/load/parsed.js";
import type { Version } from "../../../../spec/load/spec.js";
import type { Sample } from "./admits.js";
import { schemaFor } from "./alternatives.js";
import { fieldsOf, nameOf, type Change, type Fields } from "./change.js";

/** OpenAPI 3.0 allows no empty `required`, so a list goes with its last name. */
function removeName(list: SpecNode, name: string): void {
  const holder = fieldsOf(list.parent!);
  const rest = [holder[list.key] ?? []]
    .flat()
    .filter((one) => String(one) !== name);
  if (rest.length > 0) setMember(holder, list.key, rest);
  else delete holder[list.key];
}

export function makeOptional(object: SpecNode, name: string): Change[] {
  const lists = [
    object.get("required"),
    ...object.get("dependentRequired").members(),
    ...object.get("dependencies").members(),
  ].filter((list) => [list, ...list.items()].some(({ text }) => text === name));
  const property = object.get("properties").get(name);
  // Some authors write `required: true` on the property itself.
  const isFlagged = property.get("required").value === true;
  if (lists.length === 0 && !isFlagged) return [];
  const apply = (): void => {
    for (const list of lists) removeName(list, name);
    if (isFlagged) delete fieldsOf(property)["required"];
  };
  return [
    {
      node: object,
      summary: `${nameOf(object)}.${name} may be missing`,
      apply,
    },
  ];
}

/** Declares a property that a closed object turned out to have. The object stays closed to all others. */
export function declareProperty(
  object: SpecNode,
  name: string,
  sample: Sample,
  version: Version,
): Change[] {
  const isClosed =
    object.get("additionalProperties").value === false ||
    object.get("unevaluatedProperties").value === false;
  if (!isClosed || object.get("properties").get(name).exists) return [];
  const apply = (): void => {
    const properties = (fieldsOf(object)["properties"] ??= {}) as Fields;
    if (!Object.hasOwn(properties, name))
      setMember(properties, name, schemaFor(sample, version));
  };
  return [
    {
      node: object,
      summary: `${nameOf(object)} may have the property ${name}`,
      apply,
    },
  ];
}
