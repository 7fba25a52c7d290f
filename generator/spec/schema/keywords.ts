import { misspelt, suggestion } from "../../support/diagnostics/nearest.js";
import {
  CONSTRAINTS_OF,
  KEYWORDS,
  type Keyword,
  type KeywordValue,
  type OfKind,
} from "../../model/keywords.js";
import type { TypedSchema } from "../../model/schema.js";
import type { SchemaReader } from "./reader.js";

function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

export const REFERENCES = words("$ref $dynamicRef $recursiveRef");

/** The keywords that apply other schemas to the same value. */
export const APPLICATORS = [
  ...REFERENCES,
  ...words("allOf anyOf oneOf not if"),
];

/** The constraints that belong to no one type. Most schemas have none. */
export const BEYOND_TYPES: ReadonlySet<string> = new Set([
  ...APPLICATORS,
  ...words("enum const then else unevaluatedProperties unevaluatedItems"),
]);

export const CONSTRAINTS: ReadonlySet<string> = new Set([
  "type",
  ...Object.values(CONSTRAINTS_OF).flat(),
  ...BEYOND_TYPES,
]);

const KNOWN: ReadonlySet<string> = new Set([
  ...CONSTRAINTS,
  ...Object.values(KEYWORDS)
    .flat()
    .map(({ name }) => name),
  ...words(`$schema $id $anchor $dynamicAnchor $recursiveAnchor $defs $comment $vocabulary definitions title description
    default deprecated readOnly writeOnly example examples contentEncoding contentSchema nullable
    discriminator xml externalDocs`),
]);

function readValue(
  reader: SchemaReader,
  { name, read }: Keyword,
): KeywordValue | undefined {
  // A flag that is off says nothing.
  return read === "flag" ? reader.flag(name) || undefined : reader[read](name);
}

/** The keywords of a kind that have a plain value. */
export function readKeywords<K extends TypedSchema["kind"]>(
  reader: SchemaReader,
  kind: K,
): Partial<OfKind<K>> & { kind: K } {
  const values: Record<string, unknown> = { kind };
  for (const keyword of KEYWORDS[kind]) {
    const { field, name, inclusive } = keyword;
    const flag = reader.raw[name];
    if (inclusive === undefined || typeof flag !== "boolean") {
      values[field] = readValue(reader, keyword);
      continue;
    }
    // Before 3.1, an exclusive bound is a flag on the inclusive one.
    if (flag)
      [values[field], values[inclusive]] = [values[inclusive], undefined];
    if (reader.legacy) continue;
    reader.warnOnce(
      "invalid-keyword",
      name,
      `\`${name}\` is a number since OpenAPI 3.1; this flag is read as in 3.0.`,
      flag
        ? `Give the bound to \`${name}\`, and remove \`${inclusive}\`.`
        : "Remove it.",
    );
  }
  return values as Partial<OfKind<K>> & { kind: K };
}

/** The keywords that hold the schemas which a type is made of. */
const STRUCTURAL = words(
  "$ref allOf anyOf oneOf properties patternProperties additionalProperties items prefixItems",
);

/** Whether a keyword would lose a schema if it were ignored, or let a handler send or take what it must not. */
function isVital(
  keyword: string,
  value: unknown,
  hasHandlers: boolean,
): boolean {
  if (STRUCTURAL.includes(keyword))
    return typeof value === (keyword === "$ref" ? "string" : "object");
  const isGuard =
    keyword === "required"
      ? Array.isArray(value)
      : (keyword === "readOnly" || keyword === "writeOnly") && value === true;
  return hasHandlers && isGuard;
}

export function reportUnknownKeywords({
  raw,
  keywords,
  node,
  context,
}: SchemaReader): void {
  for (const keyword of keywords) {
    if (KNOWN.has(keyword) || /^x-/i.test(keyword)) continue;
    const meant = misspelt(keyword, KNOWN) ?? "";
    const isError =
      isVital(meant, raw[keyword], context.settings.handlers) &&
      !context.spec.isOverlaid(node.get(meant));
    context.report({
      code: "unknown-keyword",
      at: node.get(keyword),
      message: `\`${keyword}\` is not a schema keyword, so ${isError ? "what it holds would be lost" : "it is ignored"}.`,
      mend: suggestion(
        keyword,
        KNOWN,
        "Remove it, or begin its name with `x-`.",
      ),
      isError,
    });
  }
}
