import type { Report } from "../../diagnostics/diagnostic.js";
import type { Api } from "../../model/api.js";
import { Facts } from "../../model/facts.js";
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
import { conjuncts, lineage, referencesOf } from "./lineage.js";
import { mapUnions } from "./slots.js";
import { areApart, listedTags, tagSchema } from "./tags.js";

/** The schema, for objects whose `property` is one of `values`. */
export function tagged(
  schema: Schema,
  property: string,
  values: readonly TagValue[],
): Schema {
  const tag: Schema = { kind: "enum", values, constant: true };
  const parts = schema.kind === "intersection" ? schema.members : [schema];
  return intersectionOf([
    ...parts,
    {
      ...ANY_OBJECT,
      properties: [{ name: property, schema: tag, required: true }],
    },
  ]);
}

function mappedValues(member: Schema, { mapping }: Discriminator): string[] {
  const ids = referencesOf(member);
  return mapping.filter(({ id }) => ids.includes(id)).map(({ value }) => value);
}

/** The discriminators of the schemas that a member extends. */
function inheritedBy(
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
): string[] {
  const schemas = [
    member,
    ...referencesOf(member).map((id) => definitions.get(id)!.schema),
  ];
  return schemas.flatMap(conjuncts).flatMap((part) => {
    if (part.kind !== "union") return [];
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
          discriminatorValues(child, discriminator, definitions),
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

/** A mapping's keys are text, also where the tag is a number or a boolean. */
function retyped(value: string, tag: Schema, facts: Facts): TagValue {
  const isScalar =
    !facts.types(tag).includes("string") &&
    /^(?:true|false|-?(?:0|[1-9]\d*))$/.test(value);
  return isScalar ? (JSON.parse(value) as TagValue) : value;
}

/** Makes each member of a union enforce the values that its discriminator gives it, where its own do not tell it apart. */
export function applyDiscriminators(api: Api, report: Report): Api {
  const { definitions } = api;
  const facts = new Facts(definitions);

  const chosenValues = (
    member: Schema,
    discriminator: Discriminator,
  ): readonly TagValue[] => {
    const { property } = discriminator;
    const nested =
      mappedValues(member, discriminator).length > 0
        ? []
        : nestedValues(member, discriminator, definitions);
    const given =
      nested.length > 0
        ? nested
        : discriminatorValues(member, discriminator, definitions);
    const own = listedTags(member, property, facts);
    const shared = own?.filter((value) => given.includes(String(value)));
    return shared?.length
      ? shared
      : (own ??
          given.map((value) =>
            retyped(value, tagSchema(member, property, facts), facts),
          ));
  };

  /** A union of children takes their parent's discriminator, where that maps each of them. */
  const parentsDiscriminator = (
    objects: readonly Schema[],
  ): Discriminator | undefined =>
    objects.length < 2
      ? undefined
      : inheritedBy(objects[0]!, definitions).find((parent) =>
          objects.every((member) => mappedValues(member, parent).length > 0),
        );

  return mapUnions(api, (written): UnionSchema => {
    const stated = written.discriminator;
    const union = stated ? { ...written, discriminator: undefined } : written;
    const objects = union.members.filter((member) =>
      facts.types(member).includes("object"),
    );
    const discriminator = stated ?? parentsDiscriminator(objects);
    if (!discriminator) return union;
    const { property } = discriminator;
    const listed = objects.map((member) => listedTags(member, property, facts));
    if (areApart(listed)) return union;
    const chosen = objects.map((member) => chosenValues(member, discriminator));
    if (!areApart(chosen)) {
      report({
        code: "invalid-discriminator",
        at: union.at!,
        message: `The values of \`${property}\` do not tell the members apart, so the discriminator is not used.`,
        mend: "Give each member a value of its own, with `const` or in `mapping`.",
      });
      return union;
    }
    const members = union.members.map((member) => {
      const index = objects.indexOf(member);
      if (index < 0 || chosen[index]!.length === listed[index]?.length)
        return member;
      const narrowed = tagged(member, property, chosen[index]!);
      return facts.allowsNull(member) && facts.types(member).length === 2
        ? unionOf([narrowed, NULL])
        : narrowed;
    });
    return { ...union, members };
  });
}
