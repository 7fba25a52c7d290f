import {
  ANY_OBJECT,
  braces,
  indexTypeOf,
  invoke,
  isInherited,
  isUnconstrained,
  UNKNOWN,
  valueKey,
  type ObjectSchema,
  type Property,
} from "../../kit/index.js";
import { keywordsOf } from "./keywords.js";
import type { Scope } from "./scope.js";

/** The declared properties, and those that a closed object lets pass although its type lacks them. */
function keysOf(schema: ObjectSchema): Property[] {
  const ignored = schema.additional ? (schema.ignored ?? []) : [];
  return [
    ...schema.properties,
    ...ignored.map((name) => ({ name, schema: UNKNOWN, required: false })),
  ];
}

/** Zod takes an inherited `toString` for a property, and skips `__proto__`. */
export function suitsZod(schema: ObjectSchema): boolean {
  return !keysOf(schema).some(({ name }) => isInherited(name));
}

export function entryOf(
  { name, schema, required }: Property,
  scope: Scope,
): string {
  const value = scope.member(schema);
  return `${valueKey(name)}: ${required ? value : invoke(scope.vocabulary.helper("omittable"), value)}`;
}

/** What an object's schema says beyond its keys and their values. Zod refuses `.pick` on an object that has any. */
export function rulesOf(
  schema: ObjectSchema,
  scope: Scope,
): ObjectSchema | undefined {
  const { others } = keywordsOf(schema, scope);
  const { propertyNames, dependents } = schema;
  // Every key is a string.
  const constrainsNames =
    propertyNames &&
    !(
      isUnconstrained(propertyNames) &&
      scope.facts.types(propertyNames).includes("string")
    );
  if (!others && !constrainsNames && !dependents?.length) return undefined;
  return { ...ANY_OBJECT, ...others, propertyNames, dependents };
}

function keyedOf(schema: ObjectSchema, scope: Scope): string {
  const { z, vocabulary } = scope;
  const { additional } = schema;
  const keys = keysOf(schema);
  const shape = braces(keys.map((key) => entryOf(key, scope)));
  if (additional?.kind === "never") return `${z}.strictObject(${shape})`;
  if (additional && additional.kind !== "unknown") {
    const value = scope.member(additional);
    return keys.length === 0
      ? `${z}.record(${z}.string(), ${value})`
      : `${z}.object(${shape}).catchall(${value})`;
  }
  return additional || keys.length === 0
    ? `${z}.looseObject(${shape})`
    : `${vocabulary.helper("openObject")}(${shape})`;
}

/** Which schema a key has depends on the patterns, so the guard checks all keys that are not declared. */
function patternedOf(schema: ObjectSchema, scope: Scope): string {
  const { z, vocabulary } = scope;
  const shape = braces(schema.properties.map((key) => entryOf(key, scope)));
  const index = indexTypeOf(schema, vocabulary.module);
  const object =
    index === "unknown"
      ? `${z}.looseObject(${shape})`
      : `${z}.object(${shape}).catchall<${z}.ZodType<${index}, ${index}>>(${z}.any())`;
  return object + scope.rule(schema);
}

export function objectOf(schema: ObjectSchema, scope: Scope): string {
  if (!suitsZod(schema)) return scope.guarded(schema);
  if (schema.patterns.length > 0) return patternedOf(schema, scope);
  const rules = rulesOf(schema, scope);
  return keyedOf(schema, scope) + (rules ? scope.rule(rules) : "");
}
