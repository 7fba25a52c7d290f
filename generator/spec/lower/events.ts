import type { SpecNode } from "../load/node.js";
import type { Spec } from "../load/spec.js";
import type { Content } from "../../model/api.js";
import type { Schema } from "../../model/schema.js";
import type { Context } from "./context.js";
import { mediaTypesOf } from "./body-formats.js";
import {
  alternativesOf,
  conjunctsOf,
  itemOf,
  dataTypeOf,
} from "./data-types.js";
import { isJsonType } from "../../runtime/wire/media-types.js";

const EVENT_FIELDS = ["event", "data", "id", "retry"];
const TEXT: Schema = { kind: "string" };

const ANY_EVENT: Schema = {
  kind: "object",
  patterns: [],
  properties: [
    { name: "data", schema: TEXT, required: true },
    { name: "event", schema: TEXT, required: false },
    { name: "id", schema: TEXT, required: false },
  ],
};

export type BodySchema = Pick<
  Content,
  "schema" | "schemasAt" | "item" | "hasTextEvents" | "eventTag"
>;

export function bodySchemaOf(node: SpecNode, { schemas }: Context): BodySchema {
  return { schema: schemas.lower(node), schemasAt: [node] };
}

/** For each kind of item that a schema allows, the schemas that all apply to it. */
function variantsOf(
  node: SpecNode,
  spec: Spec,
  seen = new Set<unknown>(),
): SpecNode[][] {
  if (seen.has(node.value)) return [];
  seen.add(node.value);
  const shared = conjunctsOf(node, spec);
  const variants = shared
    .flatMap(alternativesOf)
    .flatMap((alternative) => variantsOf(alternative, spec, seen));
  return variants.length === 0
    ? [shared]
    : variants.map((variant) => [...shared, ...variant]);
}

function propertiesOf(variant: readonly SpecNode[]): SpecNode[] {
  return variant.flatMap((node) => node.get("properties").members());
}

/** Whether the schema could describe a whole server-sent event, and not the JSON in its `data`. */
function fitsEvent(variant: readonly SpecNode[]): boolean {
  const names = propertiesOf(variant).map(({ key }) => key);
  const required = variant.flatMap((node) => node.get("required").items());
  const isField = (name?: string): boolean => EVENT_FIELDS.includes(name!);
  return (
    required.every(({ text }) => isField(text)) &&
    (names.every(isField) ||
      (names.includes("event") && names.includes("data")))
  );
}

/** The schema of the JSON in a string, where the string is said to hold JSON. */
export function embeddedJson(data: SpecNode, spec: Spec): SpecNode | undefined {
  return conjunctsOf(data, spec)
    .find((node) => {
      const type = node.get("contentMediaType").text;
      return type
        ? mediaTypesOf(type).some(isJsonType)
        : node.get("contentSchema").exists;
    })
    ?.get("contentSchema");
}

function fixedValue(node: SpecNode): unknown {
  return node.get("const").value ?? node.at("/enum/0").value;
}

/** The mark that ends a stream is not an item, so it says nothing of how items are written. */
function dataKind(
  variant: readonly SpecNode[],
  spec: Spec,
  endMark = "[DONE]",
): string {
  const schemas = propertiesOf(variant).filter(({ key }) => key === "data");
  if (schemas.some((data) => fixedValue(data) === endMark)) return "end";
  if (schemas.some((data) => embeddedJson(data, spec))) return "embedded";
  const dataTypes = schemas.map((data) => dataTypeOf(data, spec));
  return dataTypes.every(
    (dataType) => dataType === "string" || dataType === "any",
  )
    ? "text"
    : "json";
}

/** One variant, with a `data` string that holds JSON replaced by that JSON. */
function parsedVariant(variant: readonly SpecNode[], context: Context): Schema {
  const { spec, schemas } = context;
  const required = variant.flatMap((node) => node.get("required").items());
  const holdsJson = dataKind(variant, spec) !== "text";
  const properties = new Map<string, Schema[]>();
  for (const property of propertiesOf(variant)) {
    const isText =
      holdsJson &&
      property.key === "data" &&
      dataTypeOf(property, spec) === "string";
    const node =
      property.key === "data" ? embeddedJson(property, spec) : undefined;
    const members = properties.get(property.key) ?? [];
    if (node || !isText) members.push(schemas.lower(node ?? property));
    properties.set(property.key, members);
  }
  return {
    kind: "object",
    patterns: [],
    at: variant.at(-1),
    properties: [...properties].map(([name, members]) => ({
      name,
      required: name === "data" || required.some(({ text }) => text === name),
      schema:
        members.length === 1 ? members[0]! : { kind: "intersection", members },
    })),
  };
}

/** The property of the JSON in `data` that an event's name may stand for. */
function eventTagOf(
  node: SpecNode,
  variants: readonly SpecNode[][],
  spec: Spec,
): Content["eventTag"] {
  const discriminator = conjunctsOf(node, spec)
    .map((one) => one.get("discriminator"))
    .find(({ exists }) => exists);
  const property = discriminator?.get("propertyName").text;
  const context = discriminator?.get("x-fern-discriminator-context").text;
  if (property && context === "protocol") return { property, isDeclared: true };
  const isTagged = variants.every((variant) =>
    propertiesOf(variant).some(
      (one) =>
        one.key === "event" &&
        conjunctsOf(one, spec).some((part) => fixedValue(part) !== undefined),
    ),
  );
  return property === "event" || isTagged
    ? { property: "event", isDeclared: false }
    : undefined;
}

/**
 * What one item of an event stream is. In 3.2, `itemSchema` describes the whole event. The older `schema`
 * mostly describes the JSON in `data`, and sometimes an envelope that has `event` and `data`.
 */
export function lowerEvents(
  schema: SpecNode,
  itemSchema: SpecNode,
  endMark: string | undefined,
  context: Context,
): BodySchema {
  const { spec } = context;
  const node = itemSchema.exists ? itemSchema : itemOf(schema, spec);
  const dataType = dataTypeOf(node, spec);
  if (dataType === "binary") return { item: "text", schema: TEXT };
  const lowered = (): BodySchema => bodySchemaOf(node, context);
  if (dataType === "string") {
    const embedded = embeddedJson(node, spec);
    return embedded
      ? { item: "json", ...bodySchemaOf(embedded, context) }
      : { item: "text", ...lowered() };
  }
  if (dataType === "any" && !node.get("$ref").exists) {
    return { item: "event", schema: ANY_EVENT };
  }
  const variants = variantsOf(node, spec);
  const kinds = variants.map((variant) => dataKind(variant, spec, endMark));
  const names = variants.flatMap(propertiesOf).map(({ key }) => key);
  const isEnvelope =
    variants.every(fitsEvent) &&
    names.includes("data") &&
    (itemSchema.exists ||
      names.includes("event") ||
      kinds.includes("embedded"));
  if (!isEnvelope)
    return {
      item: "json",
      eventTag: eventTagOf(node, variants, spec),
      ...lowered(),
    };
  if (!kinds.includes("embedded")) {
    return {
      item: kinds.includes("json") ? "jsonEvent" : "event",
      ...lowered(),
    };
  }
  const members = variants
    .filter((_, index) => kinds[index] !== "end")
    .map((variant) => parsedVariant(variant, context));
  return {
    item: "jsonEvent",
    ...(kinds.includes("text") && { hasTextEvents: true }),
    schemasAt: [node],
    schema:
      members.length === 1
        ? members[0]!
        : { kind: "union", members, exclusive: false },
  };
}
