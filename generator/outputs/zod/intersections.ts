import {
  appliedWith,
  braces,
  intersectionOf,
  isUntyped,
  programCheck,
  resolve,
  type IntersectionSchema,
  type Json,
  type ObjectSchema,
  type Schema,
} from "../../kit/index.js";
import { entryOf, rulesOf, suitsZod } from "./objects.js";
import { areScalars, listOf } from "./scalars.js";
import type { Scope } from "./scope.js";

/** All that must hold of a value, through references and nested intersections. */
function partsOf(root: Schema, { definitions }: Scope): Schema[] {
  const parts = new Set([resolve(root, definitions)]);
  for (const part of parts) {
    if (part.kind !== "intersection") continue;
    for (const member of part.members) parts.add(resolve(member, definitions));
  }
  return [...parts].filter(({ kind }) => kind !== "intersection");
}

function isClosed(schema: Schema): boolean {
  return schema.kind === "object" && schema.additional?.kind === "never";
}

/** Zod's `.and` lets a key pass that either side knows, and its type does not fit ours where both have an index. */
function limitsOtherKeys(schema: Schema): boolean {
  if (schema.kind !== "object") return false;
  const { additional, patterns } = schema;
  return patterns.length > 0 || (additional?.kind ?? "unknown") !== "unknown";
}

/** Whether an object's type is no more than its properties. */
function canMerge(part: Schema): part is ObjectSchema {
  if (part.kind !== "object" || !suitsZod(part)) return false;
  if (!limitsOtherKeys(part)) return true;
  return (
    isClosed(part) && part.properties.length > 0 && part.patterns.length === 0
  );
}

/** Whether a schema is printed as a `ZodObject` with all its properties. */
export function isZodObject(schema: Schema, scope: Scope): boolean {
  const typed = partsOf(schema, scope).filter((part) => !isUntyped(part));
  return (
    typed.length > 0 &&
    typed.every(canMerge) &&
    scope.facts.properties(schema).size > 0
  );
}

/** The scalars that a schema is printed as a list of, if it is. */
export function listedValues(
  schema: Schema,
  { definitions, facts }: Scope,
): readonly Json[] | undefined {
  const target = resolve(schema, definitions);
  if (target.kind !== "enum" && target.kind !== "intersection")
    return undefined;
  const values = facts.values(target);
  if (!values || !areScalars(values)) return undefined;
  if (target.kind === "enum") return values;
  const check = programCheck(target, definitions);
  return values.filter((value) => check(value));
}

/** One object, where `.and` would give a schema without `.pick` and `.extend`. */
function mergedOf(schema: IntersectionSchema, scope: Scope): string {
  const { facts } = scope;
  const parts = partsOf(schema, scope);
  // A closed base's shape also lists the keys that it ignores, which would replace another base's.
  const bases = schema.members.filter(
    (member) =>
      member.kind === "ref" &&
      isZodObject(member, scope) &&
      !partsOf(member, scope).some(isClosed),
  );
  const inherited = new Map(
    bases.flatMap((base) => [...facts.properties(base)]),
  );
  const own = [...facts.properties(schema).values()].filter(
    (property) => inherited.get(property.name) !== property,
  );
  const shape = braces([
    ...bases.map((base) => `...${scope.print(base)}.shape`),
    ...own.map((property) => entryOf(property, scope)),
  ]);
  const rules = parts.flatMap((part) => {
    if (part.kind === "object" && !isClosed(part))
      return rulesOf(part, scope) ?? [];
    return part.kind === "unknown" ? [] : part;
  });
  const rule = rules.length > 0 ? scope.rule(intersectionOf(rules)) : "";
  return `${scope.vocabulary.helper("openObject")}(${shape})${rule}`;
}

export function allOf(schema: IntersectionSchema, scope: Scope): string {
  const values = listedValues(schema, scope);
  if (values) return listOf(values, scope);
  if (isZodObject(schema, scope)) return mergedOf(schema, scope);
  const [first, ...others] = schema.members.filter((part) => !isUntyped(part));
  const needsGuard =
    others.length > 0 &&
    appliedWith(schema, scope.definitions).some(limitsOtherKeys);
  if (!first || needsGuard) return scope.guarded(schema);
  const both = [
    scope.print(first),
    ...others.map((member) => `.and(${scope.print(member)})`),
  ].join("");
  const rules = schema.members.filter(
    (member) => isUntyped(member) && member.kind !== "unknown",
  );
  return both + (rules.length > 0 ? scope.rule(intersectionOf(rules)) : "");
}
