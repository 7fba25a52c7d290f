import type { SpecNode } from "../load/node.js";
import {
  ANY_OBJECT,
  UNKNOWN,
  type ArraySchema,
  type ObjectSchema,
  type Property,
  type Schema,
} from "../../model/schema.js";
import { APPLICATORS } from "./keywords.js";
import type { Site } from "./site.js";

/** The keywords that hold an array's first items, and its others. Older drafts wrote a tuple in `items`. */
export function itemKeywords(site: Site): [prefix: string, rest: string] {
  return Array.isArray(site.raw["items"])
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
export function evaluatesAlone(site: Site, of: "array" | "object"): boolean {
  return (
    site.has("type") && !EVALUATORS[of].some((keyword) => site.has(keyword))
  );
}

export function lowerArray(site: Site): ArraySchema {
  const [prefix, rest] = itemKeywords(site);
  if (prefix === "items") {
    site.warn(
      "invalid-keyword",
      "items",
      "`items` is a list; it is read as a tuple.",
      "Use `prefixItems` for a tuple, or give one schema for all items.",
    );
  }
  const contains = site.schema("contains");
  return {
    kind: "array",
    prefix: site.list(prefix)?.map(site.lower) ?? [],
    items:
      site.schema(evaluatesAlone(site, "array") ? "unevaluatedItems" : rest) ??
      UNKNOWN,
    minItems: site.count("minItems"),
    maxItems: site.count("maxItems"),
    unique: site.flag("uniqueItems") || undefined,
    contains: contains && {
      schema: contains,
      min: site.count("minContains") ?? 1,
      max: site.count("maxContains"),
    },
  };
}

function namesIn(list: SpecNode): string[] {
  return list
    .items()
    .flatMap((item) => (item.value === null ? "null" : (item.text ?? [])));
}

function requiredNames(site: Site, declared: readonly SpecNode[]): Set<string> {
  const { required } = site.raw;
  const names = new Set(
    Array.isArray(required) ? namesIn(site.node.get("required")) : [],
  );
  if (typeof required === "string") {
    site.warn(
      "invalid-keyword",
      "required",
      "`required` is a string; it is read as a list of one name.",
      "Put the name in a list.",
    );
    names.add(required);
  } else if (typeof required !== "boolean") {
    site.list("required");
  }
  for (const property of declared) {
    const flag = property.get("required");
    if (flag.value !== true) continue;
    names.add(property.key);
    site.context.report({
      code: "invalid-keyword",
      at: flag,
      message:
        "`required: true` does not belong on a property; it is read as making the property required.",
      mend: "Name the property in the `required` list of its object.",
    });
  }
  return names;
}

function propertiesOf(site: Site): Property[] {
  const declared = site.mapping("properties");
  const required = requiredNames(site, declared);
  return declared
    .map((node) => ({
      name: node.key,
      schema: site.lower(node),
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

export function lowerObject(site: Site): ObjectSchema {
  const patterns = site.mapping("patternProperties").flatMap((node) => {
    const pattern = site.pattern(node.key, node);
    return pattern ? [{ pattern, schema: site.lower(node) }] : [];
  });
  const additional = site.schema(
    evaluatesAlone(site, "object")
      ? "unevaluatedProperties"
      : "additionalProperties",
  );
  const declared = site.node.get("properties");
  // A name that only `required` gives is still an additional property.
  const schemaOf = ({ name, schema }: Property): Schema =>
    additional &&
    !declared.get(name).exists &&
    !patterns.some(({ pattern }) => pattern.test(name))
      ? additional
      : schema;
  const dependents = DEPENDENT_KEYWORDS.flatMap((keyword) =>
    site.mapping(keyword),
  ).map((node) => ({
    name: node.key,
    schema: Array.isArray(node.value)
      ? requiring(namesIn(node))
      : site.lower(node),
  }));
  return {
    kind: "object",
    properties: propertiesOf(site).map((property) => ({
      ...property,
      schema: schemaOf(property),
    })),
    patterns,
    additional,
    propertyNames: site.schema("propertyNames"),
    minProperties: site.count("minProperties"),
    maxProperties: site.count("maxProperties"),
    dependents: dependents.length > 0 ? dependents : undefined,
  };
}
