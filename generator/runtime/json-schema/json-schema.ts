/** A JSON Schema as a plain object. */
export type JsonSchema = Record<string, unknown>;

/** `true` passes every value, and `false` none. */
export type Subschema = JsonSchema | boolean;

/** A schema in draft 2020-12, with the definitions that it refers to. */
export interface LinkedSchema {
  readonly schema: JsonSchema;
  /** A function, since definitions may refer to each other. */
  readonly uses?: () => readonly Definition[];
}

/** A schema that others refer to as `#/$defs/<name>`. */
export interface Definition extends LinkedSchema {
  readonly name: string;
}

export const DEFINITIONS = "#/$defs/";

/** The `$comment` of a union's member that takes what the spec does not list. */
export const NOT_IN_SPEC = "Not in the spec";

const HOLDS_ONE = new Set([
  "additionalProperties",
  "contains",
  "else",
  "if",
  "items",
  "not",
  "propertyNames",
  "then",
  "unevaluatedItems",
  "unevaluatedProperties",
]);
const HOLDS_LIST = new Set(["allOf", "anyOf", "oneOf", "prefixItems"]);
const HOLDS_MAP = new Set([
  "dependentSchemas",
  "patternProperties",
  "properties",
]);

export function referenceTo(name: string): string {
  return DEFINITIONS + encodeURIComponent(name);
}

/** The definitions that a schema refers to, directly or not, by their `$ref`. */
export function definitionsOf(root: LinkedSchema): Map<unknown, Definition> {
  const found = new Set(root.uses?.());
  for (const { uses } of found) {
    for (const definition of uses?.() ?? []) found.add(definition);
  }
  return new Map([...found].map((one) => [referenceTo(one.name), one]));
}

export function mapValues<From, To>(
  holder: Readonly<Record<string, From>>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(
    Object.entries(holder).map(([key, value]) => [key, change(value, key)]),
  );
}

/** A copy in which each direct subschema is changed. Values such as a `default` are left alone. */
export function mapSubschemas(
  schema: JsonSchema,
  change: (subschema: Subschema, keyword: string) => Subschema,
): JsonSchema {
  return mapValues(schema, (value, keyword) => {
    const changed = (subschema: Subschema): Subschema =>
      change(subschema, keyword);
    if (HOLDS_ONE.has(keyword)) return changed(value as Subschema);
    if (HOLDS_LIST.has(keyword)) return (value as Subschema[]).map(changed);
    return HOLDS_MAP.has(keyword)
      ? mapValues(value as Record<string, Subschema>, changed)
      : value;
  });
}

export function omit(
  schema: JsonSchema,
  keywords: readonly string[],
): JsonSchema {
  return Object.fromEntries(
    Object.entries(schema).filter(([keyword]) => !keywords.includes(keyword)),
  );
}

/** A copy with no `undefined` member, which shares nothing. Some libraries edit the schema that they are given. */
export function plainCopy(schema: JsonSchema): JsonSchema {
  return JSON.parse(JSON.stringify(schema)) as JsonSchema;
}
