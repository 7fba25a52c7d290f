import { misspelt, nearest } from "../../support/diagnostics/nearest.js";
import { JSON_TYPES, type JsonType } from "../../support/json.js";
import { CONSTRAINTS_OF } from "../../model/keywords.js";
import {
  OF_TYPE,
  unionOf,
  type Schema,
  type TypedSchema,
} from "../../model/schema.js";
import { isNullBesideReference } from "../idioms/null-beside-reference.js";
import { typesOfQuotableNumber } from "../idioms/numbers-as-text.js";
import { lowerArray, lowerObject } from "./containers.js";
import { reportFormat } from "./formats.js";
import { APPLICATORS } from "./keywords.js";
import { lowerNumber, lowerString } from "./scalars.js";
import type { SchemaReader } from "./reader.js";

export type TypeName = JsonType | "integer" | "file";

const TYPE_NAMES: readonly string[] = [...JSON_TYPES, "integer", "file"];

/** What other languages call our types. */
const SYNONYMS = new Map<string, TypeName>([
  ["bool", "boolean"],
  ["int", "integer"],
  ["long", "integer"],
  ["float", "number"],
  ["double", "number"],
]);

function typeName(
  reader: SchemaReader,
  written: unknown,
): TypeName | undefined {
  // In YAML, an unquoted null is the value and not the name.
  const name = typeof written === "string" ? written : JSON.stringify(written);
  if (TYPE_NAMES.includes(name)) return name as TypeName;
  const lower = name.trim().toLowerCase();
  const meant = TYPE_NAMES.includes(lower)
    ? (lower as TypeName)
    : SYNONYMS.get(lower);
  const guess = meant ?? nearest(name, TYPE_NAMES);
  reader.warn(
    "invalid-keyword",
    "type",
    `\`${name}\` is not a type; ${meant ? `it is read as \`${meant}\`` : "any type is allowed"}.`,
    guess
      ? `Write \`${guess}\`.`
      : "Use string, number, integer, boolean, array, object or null.",
  );
  return meant;
}

/** The types that `type` names; undefined where it allows any. */
export function declaredTypes(reader: SchemaReader): TypeName[] | undefined {
  if (!reader.has("type")) return typesOfQuotableNumber(reader);
  if (isNullBesideReference(reader)) return undefined;
  const { type } = reader.raw;
  if (!Array.isArray(type)) {
    const name = typeName(reader, type);
    return name && [name];
  }
  const names = type.map((written) => typeName(reader, written));
  if (names.length === 0 || names.includes(undefined)) return undefined;
  return [...new Set(names as TypeName[])].filter(
    (name) => name !== "integer" || !names.includes("number"),
  );
}

function lowerTyped(
  reader: SchemaReader,
  type: TypedSchema["kind"],
): TypedSchema {
  if (type === "number") return lowerNumber(reader, false);
  if (type === "string") return lowerString(reader);
  return type === "array" ? lowerArray(reader) : lowerObject(reader);
}

function lowerType(reader: SchemaReader, type: TypeName): Schema {
  if (type === "null" || type === "boolean") return OF_TYPE[type];
  if (type === "file") return { kind: "string", format: "binary" };
  return type === "integer"
    ? lowerNumber(reader, true)
    : lowerTyped(reader, type);
}

function hasKeywordsOf(
  reader: SchemaReader,
  type: TypedSchema["kind"],
): boolean {
  if (CONSTRAINTS_OF[type].some((keyword) => reader.has(keyword))) return true;
  if (type !== "string") return false;
  return (
    reader.has("contentMediaType") ||
    reader.raw["format"] === "binary" ||
    (reader.context.settings.formats && reader.has("format"))
  );
}

/** The type whose values each keyword constrains. */
const TYPE_OF_KEYWORD = new Map(
  Object.entries(CONSTRAINTS_OF).flatMap(([type, keywords]) =>
    keywords.map((keyword) => [keyword, type]),
  ),
);

function kindOf(type: TypeName): JsonType {
  if (type === "integer") return "number";
  return type === "file" ? "string" : type;
}

/** The keywords that say "at least" and "at most" of a type. */
const BOUNDS: Record<string, readonly [string, string] | undefined> = {
  string: ["minLength", "maxLength"],
  number: ["minimum", "maximum"],
  array: ["minItems", "maxItems"],
};

/** A keyword of another type than the declared one is usually a mistake. */
function reportIdleKeywords(
  reader: SchemaReader,
  types: readonly TypeName[],
): void {
  for (const keyword of reader.keywords) {
    const type = TYPE_OF_KEYWORD.get(keyword);
    if (!type || types.some((name) => kindOf(name) === type)) continue;
    const value = reader.raw[keyword];
    // A flag that is off says nothing, and `required: true` speaks of the property or the parameter.
    const isMute =
      value === false || (keyword === "required" && value === true);
    if (isMute) continue;
    const meant =
      BOUNDS[kindOf(types[0]!)]?.[BOUNDS[type]?.indexOf(keyword) ?? -1];
    reader.warn(
      "invalid-keyword",
      keyword,
      `\`${keyword}\` has no effect, since the type is not \`${type}\`.`,
      meant
        ? `Did you mean \`${meant}\`?`
        : `Make the type \`${type}\`, or remove \`${keyword}\`.`,
    );
  }
}

/** Any of these may say what an array holds, or that it holds nothing. */
const ABOUT_ITEMS = [
  ...APPLICATORS,
  ..."items prefixItems contains unevaluatedItems enum const".split(" "),
];

function reportMissingItems(reader: SchemaReader): void {
  const { raw, node, keywords: keys } = reader;
  if (raw["type"] !== "array" || raw["maxItems"] === 0) return;
  // Another member may give the items.
  if (node.parent?.key === "allOf") return;
  if (keys.some((key) => ABOUT_ITEMS.includes(key)) || misspelt("items", keys))
    return;
  reader.warn(
    "missing-schema",
    "type",
    "The array has no `items`, so it holds any values.",
    "Give it `items`, or `items: {}` if that is meant.",
  );
}

/** `type`, with the keywords of each type. */
export function lowerTypes(
  reader: SchemaReader,
  types: readonly TypeName[] | undefined,
): Schema | undefined {
  reportFormat(reader);
  if (types) {
    reportIdleKeywords(reader, types);
    reportMissingItems(reader);
    const members = types.map((type) => lowerType(reader, type));
    return members.length === 1 ? members[0] : unionOf(members);
  }
  const members = (["string", "number", "array", "object"] as const)
    .filter((type) => hasKeywordsOf(reader, type))
    .map((type) => lowerTyped(reader, type));
  if (members.length === 0) return undefined;
  const impliesType = reader.has("discriminator") || reader.legacy;
  return { kind: "typeless", members, impliesType, at: reader.node };
}
