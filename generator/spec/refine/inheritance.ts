import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Api } from "../../model/api.js";
import { Facts } from "../../model/facts.js";
import {
  intersectionOf,
  UNKNOWN,
  type Definition,
  type Definitions,
  type Schema,
  type UnionSchema,
} from "../../model/schema.js";
import { byText } from "../../support/words.js";
import { breakCycles } from "./cycles.js";
import { discriminatorValues, givenValues, tagged } from "./discriminators.js";
import { conjuncts, lineage, mapConjuncts } from "./lineage.js";
import { mapDefinitions, withDefinitions } from "../../model/uses.js";
import { finished, type After } from "./stage.js";

interface Family {
  readonly parent: Definition;
  readonly union: UnionSchema;
  readonly baseId: string;
}

function familyOf(parent: Definition, definitions: Definitions): Family[] {
  const isChild = (member: Schema, { discriminator }: UnionSchema): boolean =>
    member.kind === "ref" && member.id === parent.id
      ? discriminator !== undefined
      : lineage(member, definitions).has(parent.id);
  const union = conjuncts(parent.schema).find(
    (part): part is UnionSchema =>
      part.kind === "union" &&
      part.members.some((member) => isChild(member, part)),
  );
  return union ? [{ parent, union, baseId: `${parent.id} base` }] : [];
}

function isUnionOf({ union }: Family, part: Schema): part is UnionSchema {
  return part.kind === "union" && part.at === union.at;
}

/** Makes the children extend what the parent declares itself, and leaves the parent their union. */
function separate(api: Api, family: Family): Api {
  const { union, baseId } = family;
  const parent = api.definitions.get(family.parent.id)!;
  const own = conjuncts(parent.schema).filter(
    (part) => !isUnionOf(family, part),
  );
  const base: Definition = {
    id: baseId,
    source: parent.source && `${parent.source} base`,
    name: `${parent.name} base`,
    derivation: { owner: parent.id, suffix: "base" },
    declared: false,
    schema: intersectionOf(own),
  };
  const baseRef: Schema =
    own.length > 0 ? { kind: "ref", id: baseId } : UNKNOWN;
  const lineages = union.members.map((member) =>
    lineage(member, api.definitions),
  );
  const extendBase = (schema: Schema): Schema =>
    mapConjuncts(schema, (part) =>
      part.kind === "ref" && part.id === parent.id
        ? { ...baseRef, notes: part.notes, at: part.at }
        : part,
    );

  const members = union.members.map((member, index) => {
    if (!lineages[index]!.has(parent.id))
      return intersectionOf([baseRef, member]);
    const { discriminator } = union;
    if (member.kind !== "ref" || member.id !== parent.id || !discriminator)
      return extendBase(member);
    return tagged(
      baseRef,
      discriminator.property,
      discriminatorValues(member, discriminator, api.definitions),
      true,
    );
  });
  const changed = mapDefinitions(api, (schema, { id }) => {
    if (id !== parent.id)
      return lineages.some((ids) => ids.has(id)) ? extendBase(schema) : schema;
    return mapConjuncts(schema, (part) =>
      isUnionOf(family, part)
        ? { ...part, members }
        : part.kind === "null"
          ? part
          : { ...UNKNOWN, notes: part.notes },
    );
  });
  return withDefinitions(changed, [
    ...changed.definitions.values(),
    ...(own.length > 0 ? [base] : []),
  ]);
}

/** Narrows each child's inherited tag to its own values and those of its descendants. */
function tagChildren(
  api: Api,
  { parent, union }: Family,
  before: Definitions,
): Api {
  const { discriminator } = union;
  if (!discriminator) return api;
  const children = union.members.filter(
    (member) => member.kind === "ref" && member.id !== parent.id,
  );
  const lineages = children.map((child) => lineage(child, before));
  const facts = new Facts(api.definitions);
  return mapDefinitions(api, (schema, { id }) => {
    if (
      !children.some(
        (child, index) =>
          child.kind === "ref" &&
          child.id === id &&
          lineages[index]!.has(parent.id),
      )
    )
      return schema;
    const values = children
      .filter((_, index) => lineages[index]!.has(id))
      .flatMap((child) => givenValues(child, discriminator, before, [union]));
    const tag = facts.properties(schema).get(discriminator.property);
    const declared = tag && facts.values(tag.schema);
    const isSettled =
      declared &&
      (declared.length <= values.length ||
        !values.some((value) => declared.includes(value)));
    return isSettled
      ? schema
      : {
          ...tagged(schema, discriminator.property, values, !tag),
          notes: schema.notes,
          at: schema.at,
        };
  });
}

/**
 * Reads a parent that lists its children, while they extend it, as inheritance. All other cycles are then
 * broken, since working out the children's tags would never end on one.
 */
export function resolveInheritance(
  api: After<"mappings">,
  report: Report,
): After<"inheritance"> {
  const families = [...api.definitions.values()]
    .flatMap((parent) => familyOf(parent, api.definitions))
    .sort((a, b) => byText(a.parent.id, b.parent.id));
  const acyclic = breakCycles(families.reduce(separate, api), report);
  const result = families.reduce(
    (current, family) => tagChildren(current, family, api.definitions),
    acyclic,
  );
  return finished(result);
}
