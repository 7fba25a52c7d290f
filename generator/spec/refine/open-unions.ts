import {
  ANY_OBJECT,
  intersectionOf,
  OF_TYPE,
  unionOf,
  UNKNOWN,
  type Definitions,
  type Property,
  type Schema,
  type Tag,
  type UnionSchema,
} from "../../model/schema.js";
import { Facts } from "../../model/facts.js";
import { mayOverlap } from "../../model/open-enum.js";
import { isRequest, mapDefinitions, mapUses } from "../../model/uses.js";
import { appliedWith, mapChildren, resolve } from "../../model/walk.js";
import type { ReadSettings } from "../../project/options.js";
import { fingerprint } from "./fingerprint.js";
import { requestOnlyIn } from "./request-only.js";
import { finished, type After } from "./stage.js";

/** Booleans leave no room for a new tag, and a mix of types says nothing of its type. */
function typeOfTags({ values }: Tag): "string" | "number" | undefined {
  return (["string", "number"] as const).find((type) =>
    values.flat().every((tag) => typeof tag === type),
  );
}

/** A union with a member for any other tag is open already. */
function canOpen(schema: Schema): schema is UnionSchema & { tag: Tag } {
  return (
    schema.kind === "union" &&
    schema.tag !== undefined &&
    schema.tag.values.every((tags) => tags.length > 0) &&
    typeOfTags(schema.tag) !== undefined
  );
}

function anyTag(tag: Tag): Schema {
  return OF_TYPE[typeOfTags(tag)!];
}

function distinctSchemas(schemas: readonly Schema[]): Schema[] {
  const bare = schemas.map((schema) => ({ ...schema, notes: undefined }));
  return [
    ...new Map(bare.map((one) => [fingerprint(one, "notes"), one])).values(),
  ];
}

/** What a new member is expected to have where the known ones have these. Its own objects and listed values will be new too. */
function expectedOf(
  schemas: readonly Schema[],
  facts: Facts,
): Schema | undefined {
  const distinct = distinctSchemas(schemas);
  if (distinct.length === 1) return distinct[0];
  const types = distinct.flatMap(facts.types);
  if (types.includes("object") || types.includes("array")) return undefined;
  const widened = distinctSchemas(
    distinct.flatMap((schema): Schema | Schema[] =>
      facts.values(schema)
        ? facts.types(schema).map((type) => OF_TYPE[type])
        : schema,
    ),
  );
  return widened.length === 1 ? widened[0] : unionOf(widened);
}

/** The properties that every member has, but for the tag. */
function sharedProperties(
  union: UnionSchema & { tag: Tag },
  facts: Facts,
): Property[] {
  return [...facts.properties(union).values()].flatMap(({ name, required }) => {
    if (name === union.tag.property) return [];
    const each = union.members.flatMap(
      (member) => facts.properties(member).get(name)?.schema ?? [],
    );
    const schema = expectedOf(each, facts);
    return schema ? { name, schema, required } : [];
  });
}

/** Any object whose tag is none of the listed ones. */
function newMember(tag: Tag, shared: readonly Property[]): Schema {
  const listed: Schema = { kind: "enum", values: tag.values.flat() };
  const schema = intersectionOf([anyTag(tag), { kind: "not", schema: listed }]);
  const properties = [
    { name: tag.property, schema, required: true },
    ...shared,
  ];
  // No object with a new tag passes this, and its fault lists the tags.
  const written = {
    ...ANY_OBJECT,
    properties: [{ name: tag.property, schema: listed, required: true }],
  };
  return { ...ANY_OBJECT, properties, additional: UNKNOWN, written };
}

/** The tags of the unions that are opened at the same value as this schema. */
function openTagsAt(schema: Schema, definitions: Definitions): Tag[] {
  return appliedWith(schema, definitions)
    .filter(canOpen)
    .map(({ tag }) => tag);
}

/** A list of the tags beside the union would refuse a new one again. The members still enforce their own. */
function withAnyTag(
  part: Schema,
  tags: readonly Tag[],
  definitions: Definitions,
): Schema {
  const object = resolve(part, definitions);
  if (object.kind !== "object") return part;
  const properties = object.properties.map((property) => {
    const tag = tags.find((one) => one.property === property.name);
    const { notes } = property.schema;
    const list = resolve(property.schema, definitions);
    const written = list.written ?? list;
    return tag && list.kind === "enum"
      ? { ...property, schema: { ...anyTag(tag), notes, written } }
      : property;
  });
  const isSame = properties.every((one, at) => one === object.properties[at]);
  return isSame ? part : { ...object, properties };
}

/** Lets a tagged union in a response hold a member that the spec does not list. */
export function openUnions(
  api: After<"open enums">,
  { unions, peers }: ReadSettings,
): After<"open unions"> {
  if (unions !== "open") return finished(api);
  const { definitions } = api;
  const facts = new Facts(definitions);

  const open = (schema: Schema): Schema => {
    if (schema.kind === "not" || schema.kind === "unevaluated") return schema;
    if (schema.kind === "conditional")
      return { ...schema, then: open(schema.then), else: open(schema.else) };
    if (schema.kind !== "union" && schema.kind !== "intersection")
      return mapChildren(schema, open);
    const tags = openTagsAt(schema, definitions);
    if (schema.kind === "intersection") {
      const members = schema.members.map((member) =>
        open(withAnyTag(member, tags, definitions)),
      );
      return { ...schema, members };
    }
    const members = schema.members.map(open);
    if (!canOpen(schema)) {
      // The new member of an inner union may overlap with this one's others.
      return { ...(tags.length > 0 ? mayOverlap(schema) : schema), members };
    }
    const { tag } = schema;
    const shared = sharedProperties(schema, facts).map((property) => ({
      ...property,
      schema: open(property.schema),
    }));
    return {
      ...schema,
      members: [...members, newMember(tag, shared)],
      tag: { ...tag, values: [...tag.values, []], isOpened: true },
    };
  };

  const isRequestOnly = requestOnlyIn(api, peers);
  const defined = mapDefinitions(api, (schema, definition) =>
    isRequestOnly(definition) ? schema : open(schema),
  );
  return finished(
    mapUses(defined, (schema, use) => (isRequest(use) ? schema : open(schema))),
  );
}
