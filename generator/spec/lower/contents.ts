import { isDeepStrictEqual } from "node:util";
import { suggestion } from "../../diagnostics/nearest.js";
import { quoted } from "../../diagnostics/printable.js";
import type { SpecNode } from "../load/node.js";
import type { BodyFormat, Content, Encoding } from "../../model/api.js";
import type { Schema } from "../../model/schema.js";
import { byText } from "../../text/words.js";
import type { Context } from "./context.js";
import { lowerEvents } from "./events.js";
import { exampleNodes, lowerExamples } from "./examples.js";
import {
  formatOf,
  isJson,
  JSON_TYPE,
  mediaTypesOf,
  typeToSend,
  type Direction,
} from "./media-types.js";
import { membersOf, open, type Part } from "./part.js";
import { isStructured, itemOf, shapeOf, type Shape } from "./shape.js";
import { lowerSerialization } from "./styles.js";

/** A body as one media type, in the terms that all versions share. */
export interface Offer {
  readonly mediaType: string;
  readonly schema: SpecNode;
  readonly itemSchema: SpecNode;
  readonly examples: readonly SpecNode[];
  readonly encodings: readonly Encoding[];
  readonly at: SpecNode;
}

/** The formats that keep most of a schema come first. A form cannot hold files, and multipart can. */
const PREFERRED: readonly BodyFormat[] = [
  "json",
  "multipart",
  "form",
  "events",
  "lines",
  "text",
  "bytes",
];

export function byPreference(a: Content, b: Content): number {
  const rank = ({ format, mediaType }: Content): number =>
    PREFERRED.indexOf(format) * 3 +
    (mediaType === JSON_TYPE ? 0 : mediaType.includes("*") ? 2 : 1);
  return rank(a) - rank(b) || byText(a.mediaType, b.mediaType);
}

function reportIgnored(
  part: Part,
  fields: readonly string[],
  { report }: Context,
): void {
  for (const field of fields.filter((name) => part.get(name).exists)) {
    report({
      code: "invalid-field",
      at: part.get(field),
      message: `${quoted(field)} is ignored here: only the named parts of a body get an encoding.`,
      mend: "Describe the body as an object, and its parts in `encoding`.",
    });
  }
}

const POSITIONAL_ENCODINGS = ["prefixEncoding", "itemEncoding"];

function lowerEncodings(node: SpecNode, context: Context): Encoding[] {
  return membersOf(node, context).flatMap((member) => {
    const part = open(member, "encoding", context);
    if (!part) return [];
    reportIgnored(part, ["encoding", ...POSITIONAL_ENCODINGS], context);
    const isStyled = ["style", "explode", "allowReserved"].some(
      (key) => part.get(key).exists,
    );
    return {
      name: member.key,
      contentType: part.get("contentType").text,
      serialization: isStyled
        ? lowerSerialization(part, "query", context)
        : undefined,
    };
  });
}

/** The media types that a key or a list item names, with a guess where it is not one. */
export function readMediaTypes(
  text: string,
  at: SpecNode,
  { report }: Context,
): string[] {
  const types = mediaTypesOf(text);
  if (types.length > 0) return types;
  const guess = /json/i.test(text) ? JSON_TYPE : "*/*";
  report({
    code: "invalid-field",
    at,
    message: `${quoted(text)} is not a media type. It is read as ${guess}.`,
    mend: suggestion(text, [JSON_TYPE], "Write it as type/subtype."),
  });
  return [guess];
}

/** What the `content` field of OpenAPI 3 holds. */
export function offersOf(content: SpecNode, context: Context): Offer[] {
  return membersOf(content, context).flatMap((at) => {
    const part = open(at, "media type", context);
    if (!part) return [];
    reportIgnored(part, POSITIONAL_ENCODINGS, context);
    return readMediaTypes(at.key, at, context).map((mediaType) => ({
      mediaType,
      schema: part.get("schema"),
      itemSchema: part.get("itemSchema"),
      examples: exampleNodes(part, context.spec),
      encodings: lowerEncodings(part.get("encoding"), context),
      at,
    }));
  });
}

function bodyOf(
  { schema, itemSchema }: Offer,
  format: BodyFormat,
  shape: Shape,
  context: Context,
): Pick<Content, "schema" | "item"> {
  const { schemas, spec } = context;
  if (format === "events") return lowerEvents(schema, itemSchema, context);
  if (format === "bytes") return { schema: { kind: "binary" } };
  if (format === "text" && shape !== "string") {
    return { schema: { kind: "string" } };
  }
  if (format !== "lines") return { schema: schemas.lower(schema) };
  // A string describes the whole stream, not one line of it.
  const isGiven = itemSchema.exists || shape === "string";
  return { schema: schemas.lower(isGiven ? itemSchema : itemOf(schema, spec)) };
}

function lowerContent(
  offer: Offer,
  direction: Direction,
  hasJson: boolean,
  context: Context,
): Content {
  const { mediaType } = offer;
  const shape = shapeOf(offer.schema, context.spec);
  const mirrorsJson =
    hasJson &&
    direction === "response" &&
    (isStructured(shape) || shape === "scalar");
  // ASP.NET lists text/plain beside JSON for every body, and sends JSON under it.
  const isMislabelled = mediaType === "text/plain" && mirrorsJson;
  const format = isMislabelled ? "json" : formatOf(mediaType, shape, direction);
  const isOpaque = format === "text" || format === "bytes";
  if (isOpaque && isStructured(shape) && !hasJson) {
    context.report({
      code: "unchecked-body",
      at: offer.at,
      message: `A ${mediaType} ${direction} is handled as ${format === "text" ? "a string" : "bytes"}, so its schema is not applied.`,
      mend: `If the body is really JSON, declare it as ${JSON_TYPE}. Otherwise, convert it in your own code.`,
    });
  }
  const isTwin = isOpaque && mirrorsJson;
  const keepsSchema =
    format === "text"
      ? shape === "string"
      : ["json", "form", "multipart"].includes(format);
  return {
    mediaType:
      direction === "request" ? typeToSend(mediaType, format) : mediaType,
    format,
    ...(isTwin && { isTwin }),
    ...bodyOf(offer, format, shape, context),
    encodings:
      format === "form" || format === "multipart" ? offer.encodings : [],
    examples: keepsSchema
      ? lowerExamples(offer.examples, isStructured(shape))
      : [],
  };
}

/** One content for each media type, the preferred first. */
export function lowerContents(
  offers: readonly Offer[],
  direction: Direction,
  context: Context,
): Content[] {
  const hasJson = offers.some(({ mediaType }) => isJson(mediaType));
  const kept = new Map<string, { offer: Offer; content: Content }>();
  const isRange = (offer: Offer): number => +offer.mediaType.includes("*");
  for (const offer of offers.toSorted((a, b) => isRange(a) - isRange(b))) {
    const content = lowerContent(offer, direction, hasJson, context);
    const first = kept.get(content.mediaType);
    if (!first) kept.set(content.mediaType, { offer, content });
    else if (
      content.format === "json" &&
      first.content.format === "json" &&
      !isRange(offer) &&
      !isDeepStrictEqual(first.offer.schema.value, offer.schema.value)
    ) {
      // The two differ only in a parameter such as a version, so a body may be either.
      const members = [first.content.schema, content.schema];
      const schema: Schema = { kind: "union", members, exclusive: false };
      first.content = { ...first.content, schema };
    }
  }
  return [...kept.values()].map(({ content }) => content).sort(byPreference);
}
