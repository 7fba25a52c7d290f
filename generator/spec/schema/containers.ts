import { changeInside } from "../../model/copy.js";
import type { SpecNode } from "../load/node.js";
import {
  ANY_OBJECT,
  UNKNOWN,
  type ArraySchema,
  type ObjectSchema,
  type Property,
  type Schema,
} from "../../model/schema.js";
import type { Applicators } from "../../model/keywords.js";
import { childrenOf } from "../../model/walk.js";
import { APPLICATORS, readKeywords } from "./keywords.js";
import type { SchemaReader } from "./reader.js";

/** The keywords that hold an array's first items, and its others. Older drafts wrote a tuple in `items`. */
export function itemKeywords(
  reader: SchemaReader,
): [prefix: string, rest: string] {
  return Array.isArray(reader.raw["items"])
    ? ["items", "additionalItems"]
    : ["prefixItems", "items"];
}

const EVALUATORS = {
  array: [...APPLICATORS, "items", "contains"],
  object: [
    ...APPLICATORS,
    "additionalProperties",
    "dependentSchemas",
    "dependencies",
  ],
};

/** Whether `unevaluatedItems` means no more than `items` here, or `unevaluatedProperties` than `additionalProperties`. */
export function evaluatesAlone(
  reader: SchemaReader,
  of: "array" | "object",
): boolean {
  return (
    reader.has("type") && !EVALUATORS[of].some((keyword) => reader.has(keyword))
  );
}

export function lowerArray(reader: SchemaReader): ArraySchema {
  const [prefix, rest] = itemKeywords(reader);
  if (prefix === "items") {
    reader.warn(
      "invalid-keyword",
      "items",
      "`items` is a list; it is read as a tuple.",
      "Use `prefixItems` for a tuple, or give one schema for all items.",
    );
  }
  const contains = reader.schema("contains");
  return Object.assign(readKeywords(reader, "array"), {
    prefix: reader.list(prefix)?.map(reader.lower) ?? [],
    items:
      reader.schema(
        evaluatesAlone(reader, "array") ? "unevaluatedItems" : rest,
      ) ?? UNKNOWN,
    contains: contains && {
      schema: contains,
      min: reader.count("minContains") ?? 1,
      max: reader.count("maxContains"),
    },
  } satisfies Applicators<"array">);
}

function namesIn(list: SpecNode): string[] {
  return list
    .items()
    .flatMap((item) => (item.value === null ? "null" : (item.text ?? [])));
}

function requiredNames(
  reader: SchemaReader,
  declared: readonly SpecNode[],
): Set<string> {
  const list = reader.get("required");
  const required = list.value;
  const names = new Set(Array.isArray(required) ? namesIn(list) : []);
  if (typeof required === "string") {
    reader.warn(
      "invalid-keyword",
      "required",
      "`required` is a string; it is read as a list of one name.",
      "Put the name in a list.",
    );
    names.add(required);
  } else if (typeof required !== "boolean") {
    reader.list("required");
  }
  for (const property of declared) {
    const flag = property.get("required");
    if (flag.value !== true) continue;
    names.add(property.key);
    reader.context.report({
      code: "invalid-keyword",
      at: flag,
      message:
        "`required: true` does not belong on a property; it is read as making the property required.",
      mend: "Name the property in the `required` list of its object.",
      oncePerKind: true,
    });
  }
  return names;
}

function propertiesOf(
  reader: SchemaReader,
  declared: readonly SpecNode[],
): Property[] {
  const required = requiredNames(reader, declared);
  return declared
    .map((node) => ({
      name: node.key,
      schema: reader.lower(node),
      required: required.delete(node.key),
    }))
    .concat(
      [...required].map((name) => ({ name, schema: UNKNOWN, required: true })),
    );
}

export function requiring(names: readonly string[]): ObjectSchema {
  return {
    ...ANY_OBJECT,
    properties: names.map((name) => ({
      name,
      schema: UNKNOWN,
      required: true,
    })),
  };
}

export const DEPENDENT_KEYWORDS = [
  "dependentRequired",
  "dependentSchemas",
  "dependencies",
];

/** Whether a name that only `required` gives repeats `additionalProperties`, anywhere in a schema. */
function repeatsAdditional(schema: Schema): boolean {
  const repeats =
    schema.kind === "object" &&
    schema.properties.some(
      (property) =>
        property.schema === schema.additional &&
        childrenOf(property.schema).length > 0,
    );
  return repeats || childrenOf(schema).some(repeatsAdditional);
}

/** The schema of additional properties. One that holds such a repeat becomes a definition, or the output would double at each level. */
function othersOf(reader: SchemaReader): Schema | undefined {
  const keyword = evaluatesAlone(reader, "object")
    ? "unevaluatedProperties"
    : "additionalProperties";
  const schema = reader.schema(keyword);
  if (!schema || !reader.has("required") || !repeatsAdditional(schema))
    return schema;
  return {
    kind: "ref",
    id: reader.context.define(reader.node.get(keyword), reader.scope),
  };
}

export function lowerObject(reader: SchemaReader): ObjectSchema {
  const patternNodes = reader.mapping("patternProperties");
  const patterns = patternNodes.flatMap((node) => {
    const pattern = reader.regExp(node.key, node);
    return pattern ? [{ pattern, schema: reader.lower(node) }] : [];
  });
  const others = othersOf(reader);
  // Where a pattern is not checked, nothing tells which keys are additional.
  const additional =
    patterns.length === patternNodes.length ? others : undefined;
  const declared = reader.mapping("properties");
  const declaredKeys = new Set(declared.map(({ key }) => key));
  // A name that only `required` gives is still an additional property.
  const schemaOf = ({ name, schema }: Property): Schema =>
    additional &&
    !declaredKeys.has(name) &&
    !patterns.some(({ pattern }) => pattern.test(name))
      ? additional
      : schema;
  const dependents = DEPENDENT_KEYWORDS.flatMap((keyword) =>
    reader.mapping(keyword),
  ).map((node) => ({
    name: node.key,
    schema: Array.isArray(node.value)
      ? requiring(namesIn(node))
      : reader.lower(node),
  }));
  return Object.assign(readKeywords(reader, "object"), {
    properties: propertiesOf(reader, declared).map((property) =>
      changeInside(property, () => schemaOf(property)),
    ),
    patterns,
    additional,
    propertyNames: reader.schema("propertyNames"),
    dependents: dependents.length > 0 ? dependents : undefined,
  } satisfies Applicators<"object">);
}
