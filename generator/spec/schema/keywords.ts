import { nearest } from "../../diagnostics/nearest.js";
import type { TypedSchema } from "../../model/schema.js";
import type { SchemaReader } from "./reader.js";

function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** The keywords that constrain the values of one type, and let all others pass. */
export const KEYWORDS_OF: Readonly<
  Record<TypedSchema["kind"], readonly string[]>
> = {
  string: words("minLength maxLength pattern"),
  number: words("minimum maximum exclusiveMinimum exclusiveMaximum multipleOf"),
  array: words(
    "items prefixItems additionalItems minItems maxItems uniqueItems contains minContains maxContains",
  ),
  object:
    words(`properties required patternProperties additionalProperties propertyNames minProperties maxProperties
    dependentRequired dependentSchemas dependencies`),
};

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
  ...Object.values(KEYWORDS_OF).flat(),
  ...BEYOND_TYPES,
]);

const KNOWN: ReadonlySet<string> = new Set([
  ...CONSTRAINTS,
  ...words(`$schema $id $anchor $dynamicAnchor $recursiveAnchor $defs $comment $vocabulary definitions title description
    default deprecated readOnly writeOnly example examples format contentEncoding contentMediaType contentSchema nullable
    discriminator xml externalDocs`),
]);

export function reportUnknownKeywords(reader: SchemaReader): void {
  for (const keyword of Object.keys(reader.raw)) {
    if (KNOWN.has(keyword) || /^x-/i.test(keyword)) continue;
    const meant = nearest(keyword, KNOWN);
    const mend = meant
      ? `Did you mean \`${meant}\`?`
      : "Remove it, or begin its name with `x-`.";
    reader.warn(
      "unknown-keyword",
      keyword,
      `\`${keyword}\` is not a schema keyword, so it is ignored.`,
      mend,
    );
  }
}
