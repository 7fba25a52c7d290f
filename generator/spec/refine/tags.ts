import { Facts } from "../../model/facts.js";
import {
  unionOf,
  UNKNOWN,
  type Schema,
  type Tag,
  type TagValue,
  type UnionSchema,
} from "../../model/schema.js";
import { byText } from "../../support/words.js";
import { mapKind } from "../../model/uses.js";
import { finished, type After } from "./stage.js";

export function tagSchema(
  member: Schema,
  property: string,
  facts: Facts,
): Schema {
  return facts.properties(member).get(property)?.schema ?? UNKNOWN;
}

/** The values that a member lists for a property, where they can serve as tags. */
export function listedTags(
  member: Schema,
  property: string,
  facts: Facts,
): TagValue[] | undefined {
  const values = facts.values(tagSchema(member, property, facts));
  return values?.every((value) => typeof value !== "object")
    ? (values as TagValue[])
    : undefined;
}

/** Whether each list has something, and no two share anything. */
export function areApart(
  lists: readonly (readonly unknown[] | undefined)[],
): boolean {
  const values = lists.flat();
  return (
    lists.every((list) => list?.length) &&
    new Set(values).size === values.length
  );
}

/** The values that a member rules out for a property, as a parent does with those of its children. */
function excludedTags(
  member: Schema,
  property: string,
  facts: Facts,
): Set<unknown> {
  const schema = tagSchema(member, property, facts);
  const conjuncts = schema.kind === "intersection" ? schema.members : [schema];
  return new Set(
    conjuncts.flatMap((one) =>
      one.kind === "not" && one.schema.kind === "enum" ? one.schema.values : [],
    ),
  );
}

/** The tag, where a property's values tell the objects apart. One of them may take whatever the others do not. */
function tagBy(
  property: string,
  objects: readonly Schema[],
  facts: Facts,
): Tag | undefined {
  const values = objects.map(
    (member) => listedTags(member, property, facts) ?? [],
  );
  if (areApart(values)) return { property, values };
  const fallback = objects.findIndex(
    (member) => excludedTags(member, property, facts).size > 0,
  );
  if (fallback < 0) return undefined;
  const excluded = excludedTags(objects[fallback]!, property, facts);
  const others = values.toSpliced(fallback, 1);
  const takesTheRest =
    areApart(others) &&
    others.flat().every((value) => excluded.has(value)) &&
    objects
      .toSpliced(fallback, 1)
      .every((member) => facts.properties(member).get(property)!.required);
  return takesTheRest
    ? { property, values: values.with(fallback, []) }
    : undefined;
}

function withTag(union: UnionSchema, facts: Facts): UnionSchema {
  const isObject = (member: Schema): boolean =>
    facts.types(member).join() === "object";
  const objects = union.members.filter(isObject);
  const others = union.members.filter((member) => !isObject(member));
  if (
    objects.length < 2 ||
    others.some((member) => facts.types(member).includes("object"))
  )
    return union;
  const isRequired = ({ property, values }: Tag): boolean =>
    objects.every(
      (member, index) =>
        values[index]!.length === 0 ||
        facts.properties(member).get(property)?.required,
    );
  const [tag] = [...facts.properties(objects[0]!).keys()]
    .flatMap((property) => tagBy(property, objects, facts) ?? [])
    .sort(
      (a, b) =>
        Number(isRequired(b)) - Number(isRequired(a)) ||
        byText(a.property, b.property),
    );
  if (!tag) return union;
  const exclusive = union.exclusive && !isRequired(tag);
  if (others.length === 0) return { ...union, tag, exclusive };
  return {
    ...union,
    members: [{ ...unionOf(objects), tag, exclusive }, ...others],
    exclusive: union.exclusive && !areApart(others.map(facts.types)),
  };
}

/** Finds the property that tells each union's objects apart, whether or not the spec names it. */
export function findTags(api: After<"access">): After<"tags"> {
  const facts = new Facts(api.definitions);
  const result = mapKind(api, "union", (union) => withTag(union, facts));
  return finished(result);
}
