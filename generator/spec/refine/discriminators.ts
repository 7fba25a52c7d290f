import type { Report } from "../../support/diagnostics/diagnostic.js";
import { Facts } from "../../model/facts.js";
import { jsonTypeOf } from "../../support/json.js";
import {
  ANY_OBJECT,
  intersectionOf,
  NULL,
  unionOf,
  type Definitions,
  type Discriminator,
  type Schema,
  type TagValue,
  type UnionSchema,
} from "../../model/schema.js";
import { conjuncts, forbids, lineage, referencesOf } from "./lineage.js";
import { mapKind } from "../../model/uses.js";
import { areApart, listedTags, tagSchema } from "./tags.js";
import { finished, type After } from "./stage.js";

/** The schema, for objects whose `property`, where they have it, is one of `values`. */
export function tagged(
  schema: Schema,
  property: string,
  values: readonly TagValue[],
  required: boolean,
): Schema {
  const tag: Schema = { kind: "enum", values, constant: true };
  const parts = schema.kind === "intersection" ? schema.members : [schema];
  return intersectionOf([
    ...parts,
    {
      ...ANY_OBJECT,
      properties: [{ name: property, schema: tag, required }],
    },
  ]);
}

function mappedValues(member: Schema, { mapping }: Discriminator): string[] {
  const ids = referencesOf(member);
  return mapping.filter(({ id }) => ids.includes(id)).map(({ value }) => value);
}

/** The discriminators of the schemas that a member extends. */
export function inheritedBy(
  member: Schema,
  definitions: Definitions,
): Discriminator[] {
  return [...lineage(member, definitions)].flatMap(
    (id) => definitions.get(id)!.discriminator ?? [],
  );
}

/** The values of a member that is a union on the same property itself. */
function nestedValues(
  member: Schema,
  outer: Discriminator,
  definitions: Definitions,
  trail: readonly Schema[],
): string[] {
  const schemas = [
    member,
    ...referencesOf(member).map((id) => definitions.get(id)!.schema),
  ];
  return schemas.flatMap(conjuncts).flatMap((part) => {
    if (part.kind !== "union" || trail.includes(part)) return [];
    const inner =
      part.discriminator?.property === outer.property
        ? part.discriminator
        : undefined;
    const discriminator = inner ?? outer;
    const isChosen =
      inner ??
      part.members.some((child) => mappedValues(child, outer).length > 0);
    return isChosen
      ? part.members.flatMap((child) =>
          givenValues(child, discriminator, definitions, [...trail, part]),
        )
      : [];
  });
}

/** The values that a discriminator gives a member: those mapped to it, here or by its parent, else its name. */
export function discriminatorValues(
  member: Schema,
  discriminator: Discriminator,
  definitions: Definitions,
): string[] {
  const parents = inheritedBy(member, definitions).filter(
    ({ property }) => property === discriminator.property,
  );
  const mapped = [discriminator, ...parents]
    .map((source) => mappedValues(member, source))
    .find(({ length }) => length > 0);
  if (mapped) return mapped;
  const named = referencesOf(member)
    .map((id) => definitions.get(id)!)
    .filter(({ declared }) => declared);
  return named.length === 1 ? [named[0]!.name] : [];
}

/** The values of a member, or those of its own members where it is a union that no mapping names. */
export function givenValues(
  member: Schema,
  discriminator: Discriminator,
  definitions: Definitions,
  trail: readonly Schema[] = [],
): string[] {
  const nested =
    mappedValues(member, discriminator).length > 0
      ? []
      : nestedValues(member, discriminator, definitions, trail);
  return nested.length > 0
    ? [...new Set(nested)]
    : discriminatorValues(member, discriminator, definitions);
}

/** The schema, for objects whose `property` is absent or none of `values`. */
export function untagged(
  schema: Schema,
  property: string,
  values: readonly TagValue[],
): Schema {
  const other: Schema = {
    kind: "not",
    schema: { kind: "enum", values, constant: true },
  };
  return intersectionOf([
    schema,
    {
      ...ANY_OBJECT,
      properties: [{ name: property, schema: other, required: false }],
    },
  ]);
}

/** A mapping's keys are text, also where the tag is a number or a boolean. */
function retyped(value: string, tag: Schema, facts: Facts): TagValue {
  const isScalar =
    !facts.types(tag).includes("string") &&
    /^(?:true|false|-?(?:0|[1-9]\d*))$/.test(value);
  return isScalar ? (JSON.parse(value) as TagValue) : value;
}

/** The values that pick a member: those that the discriminator gives it, as far as its own schema allows. */
export function chosenValues(
  member: Schema,
  discriminator: Discriminator,
  definitions: Definitions,
  facts: Facts,
): readonly TagValue[] {
  const { property } = discriminator;
  const given = givenValues(member, discriminator, definitions);
  const own = listedTags(member, property, facts);
  const shared = own?.filter((value) => given.includes(String(value)));
  if (own) return shared?.length ? shared : own;
  if (forbids(member, property, definitions)) return [];
  const tag = tagSchema(member, property, facts);
  return given
    .map((value) => retyped(value, tag, facts))
    .filter((value) => facts.types(tag).includes(jsonTypeOf(value)));
}

/** Where a union's members do not list their tags, this adds the values that the discriminator gives them. */
export function applyDiscriminators(
  api: After<"implied types">,
  report: Report,
): After<"discriminators"> {
  const { definitions } = api;
  const facts = new Facts(definitions);

  /** The discriminator of the parent that all members extend. For an `anyOf`, its mapping must also name each of them. */
  const parentsDiscriminator = (
    objects: readonly Schema[],
    exclusive: boolean,
  ): Discriminator | undefined =>
    objects.length < 2
      ? undefined
      : inheritedBy(objects[0]!, definitions).find((parent) =>
          objects.every(
            (member) =>
              mappedValues(member, parent).length > 0 ||
              (exclusive &&
                member.kind === "ref" &&
                inheritedBy(member, definitions).includes(parent)),
          ),
        );

  const result = mapKind(api, "union", (written): UnionSchema => {
    const stated = written.discriminator;
    const union = stated ? { ...written, discriminator: undefined } : written;
    const candidates = union.members.filter((member) =>
      facts.types(member).includes("object"),
    );
    const discriminator =
      stated ?? parentsDiscriminator(candidates, union.exclusive);
    if (!discriminator) return union;
    const { property } = discriminator;
    const fallback = candidates.find(
      (member) =>
        referencesOf(member).some((id) => id === discriminator.fallback) &&
        !listedTags(member, property, facts),
    );
    const objects = candidates.filter((member) => member !== fallback);
    const listed = objects.map((member) => listedTags(member, property, facts));
    if (areApart(listed) && !fallback) return union;
    const chosen = areApart(listed)
      ? listed.map((values) => values!)
      : objects.map((member) =>
          chosenValues(member, discriminator, definitions, facts),
        );
    if (!areApart(chosen)) {
      if (stated)
        report({
          code: "invalid-discriminator",
          at: union.at!,
          message: `The values of \`${property}\` do not tell the members apart, so the discriminator is not used.`,
          mend: "Give each member a value of its own, with `const` or in `mapping`.",
        });
      return union;
    }
    const members = union.members.map((member) => {
      if (member === fallback) return untagged(member, property, chosen.flat());
      const index = objects.indexOf(member);
      if (
        index < 0 ||
        (!fallback && chosen[index]!.length === listed[index]?.length)
      )
        return member;
      const isRequired = !!fallback || !facts.properties(member).has(property);
      const narrowed = tagged(member, property, chosen[index]!, isRequired);
      return facts.allowsNull(member) && facts.types(member).length === 2
        ? unionOf([narrowed, NULL])
        : narrowed;
    });
    return { ...union, members };
  });
  return finished(result);
}
