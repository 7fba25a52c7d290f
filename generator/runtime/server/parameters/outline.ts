import type { Codec } from "../../checks/codec.js";
import type { Check } from "../../checks/issues.js";

/**
 * The types that a schema asks for, and where. A URL, a header or a form holds only text, and its outline says
 * what to turn that into. A function stands for a named schema, which may refer to itself.
 */
export type Outline = Branch | UnionOutline | (() => Outline);

/** An outline that is no union. */
export type Branch =
  ScalarOutline | DateOutline | OwnScalarOutline | ArrayOutline | ObjectOutline;

export type ScalarOutline =
  "string" | "number" | "bigint" | "boolean" | "null" | "Blob" | "unknown";

export interface DateOutline {
  readonly type: "Date";
  readonly check: Check;
}

/** A type from the option `scalars`. */
export interface OwnScalarOutline {
  readonly type: "scalar";
  readonly sentAs: "string" | "number";
  readonly check: Check;
}

export interface ArrayOutline {
  readonly type: "array";
  readonly prefixItems?: readonly Outline[];
  readonly items: Outline;
  /** For the case that it comes as JSON: says where its dates and bigints are, and whether JSON is the valid reading. */
  readonly check?: Check;
}

export interface ObjectOutline {
  readonly type: "object";
  readonly properties?: Readonly<Record<string, Outline>>;
  readonly patternProperties?: readonly (readonly [RegExp, Outline])[];
  readonly additionalProperties?: Outline;
  /** As that of an array. It also has the program's names for the properties. */
  readonly check?: Codec;
}

export interface UnionOutline {
  readonly type: "union";
  readonly members: readonly Outline[];
  /** Chooses among the ways to read a text. Absent where the first will do. */
  readonly check?: Check;
}

const named = new WeakMap<() => Outline, Branch | UnionOutline>();

export function resolveOutline(outline: Outline): Branch | UnionOutline {
  if (typeof outline !== "function") return outline;
  if (!named.has(outline)) named.set(outline, resolveOutline(outline()));
  return named.get(outline)!;
}

export function branchesOf(outline: Outline): Branch[] {
  const resolved = resolveOutline(outline);
  return typeof resolved === "object" && resolved.type === "union"
    ? resolved.members.flatMap(branchesOf)
    : [resolved];
}

function objectsOf(outline: Outline): ObjectOutline[] {
  return branchesOf(outline).filter(
    (branch): branch is ObjectOutline => typeName(branch) === "object",
  );
}

function typeName(branch: Branch): string {
  return typeof branch === "string" ? branch : branch.type;
}

/** Whether the outline is one plain type, so that its value is one text and has no members. */
export function isScalar(outline: Outline): boolean {
  return typeof outline === "string" && outline !== "unknown";
}

/** A number or a boolean, whose text has no comma and is never empty. */
export function isPlainValue(branch: Branch): boolean {
  return branch === "number" || branch === "bigint" || branch === "boolean";
}

/** Whether the outline names this type. */
export function allows(outline: Outline, type: "array" | "object"): boolean {
  return branchesOf(outline).some((branch) => typeName(branch) === type);
}

/** Whether the outline names a list or an object. */
export function hasMembers(outline: Outline): boolean {
  return allows(outline, "array") || allows(outline, "object");
}

/** The branches of a value, and in place of a list those of its items. `null` is none of them. */
export function itemBranches(outline: Outline): Branch[] {
  return branchesOf(outline)
    .flatMap((branch) =>
      typeof branch === "object" && branch.type === "array"
        ? [...(branch.prefixItems ?? []), branch.items].flatMap(branchesOf)
        : [branch],
    )
    .filter((branch) => branch !== "null");
}

/** The names of the properties that any branch declares. */
export function declaredKeys(outline: Outline): string[] {
  const keys = objectsOf(outline).flatMap(({ properties = {} }) =>
    Object.keys(properties),
  );
  return [...new Set(keys)];
}

export function propertyOutline(
  { properties, patternProperties, additionalProperties }: ObjectOutline,
  key: string,
): Outline | undefined {
  if (properties && Object.hasOwn(properties, key)) return properties[key];
  const rule = patternProperties?.find(([pattern]) => pattern.test(key));
  return rule?.[1] ?? additionalProperties;
}

/** What any branch allows under a key. */
export function memberOutline(outline: Outline, key: string): Outline {
  const members = objectsOf(outline).flatMap(
    (object) => propertyOutline(object, key) ?? [],
  );
  return members.length > 0 ? { type: "union", members } : "unknown";
}
