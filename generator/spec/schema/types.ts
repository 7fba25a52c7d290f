import { nearest } from "../../diagnostics/nearest.js";
import { JSON_TYPES, type JsonType } from "../../model/json.js";
import {
  OF_TYPE,
  unionOf,
  type Schema,
  type TypedSchema,
} from "../../model/schema.js";
import { lowerArray, lowerObject } from "./containers.js";
import { KEYWORDS_OF } from "./keywords.js";
import { lowerNumber, lowerString } from "./scalars.js";
import type { Site } from "./site.js";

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

function typeName(site: Site, written: unknown): TypeName | undefined {
  // In YAML, an unquoted null is the value and not the name.
  const name = typeof written === "string" ? written : JSON.stringify(written);
  if (TYPE_NAMES.includes(name)) return name as TypeName;
  const lower = name.trim().toLowerCase();
  const meant = TYPE_NAMES.includes(lower)
    ? (lower as TypeName)
    : SYNONYMS.get(lower);
  const guess = meant ?? nearest(name, TYPE_NAMES);
  site.warn(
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
export function declaredTypes(site: Site): TypeName[] | undefined {
  if (!site.has("type")) return undefined;
  const names = [site.raw["type"]]
    .flat()
    .map((written) => typeName(site, written));
  if (names.length === 0 || names.includes(undefined)) return undefined;
  return [...new Set(names as TypeName[])].filter(
    (name) => name !== "integer" || !names.includes("number"),
  );
}

function lowerTyped(site: Site, type: TypedSchema["kind"]): TypedSchema {
  if (type === "number") return lowerNumber(site, false);
  if (type === "string") return lowerString(site);
  return type === "array" ? lowerArray(site) : lowerObject(site);
}

function lowerType(site: Site, type: TypeName): Schema {
  if (type === "null" || type === "boolean") return OF_TYPE[type];
  if (type === "file") return { kind: "string", format: "binary" };
  return type === "integer" ? lowerNumber(site, true) : lowerTyped(site, type);
}

function hasKeywordsOf(site: Site, type: TypedSchema["kind"]): boolean {
  if (KEYWORDS_OF[type].some((keyword) => site.has(keyword))) return true;
  if (type !== "string") return false;
  return (
    site.has("contentMediaType") ||
    site.raw["format"] === "binary" ||
    (site.context.settings.formats && site.has("format"))
  );
}

/** Keywords of a structure beside another `type` are a slip more often than not. */
function reportIdleKeywords(site: Site, types: readonly TypeName[]): void {
  for (const [type, keyword] of [
    ["object", "properties"],
    ["array", "items"],
  ] as const) {
    if (!site.has(keyword) || types.includes(type)) continue;
    site.warn(
      "invalid-keyword",
      keyword,
      `\`${keyword}\` has no effect, since the type is not \`${type}\`.`,
      `Make the type \`${type}\`, or remove \`${keyword}\`.`,
    );
  }
}

/** `type`, with the keywords of each type. */
export function lowerTypes(
  site: Site,
  types: readonly TypeName[] | undefined,
): Schema | undefined {
  if (types) {
    reportIdleKeywords(site, types);
    const members = types.map((type) => lowerType(site, type));
    return members.length === 1 ? members[0] : unionOf(members);
  }
  const members = (["string", "number", "array", "object"] as const)
    .filter((type) => hasKeywordsOf(site, type))
    .map((type) => lowerTyped(site, type));
  if (members.length === 0) return undefined;
  const habitual = site.has("discriminator") || site.legacy;
  return { kind: "typeless", members, habitual, at: site.node };
}
