import { isDeepStrictEqual } from "node:util";
import { misspelt, suggestion } from "../../support/diagnostics/nearest.js";
import { quoted } from "../../support/diagnostics/printable.js";
import type { SpecNode } from "../load/node.js";
import type { BodyFormat, Content, Encoding } from "../../model/api.js";
import { unionOf } from "../../model/schema.js";
import { byText } from "../../support/words.js";
import { isByteArray } from "../idioms/byte-arrays.js";
import { isEmptySchema } from "../idioms/empty-schemas.js";
import { isGatewayStream } from "../idioms/gateway-streams.js";
import type { Context } from "./context.js";
import { bodySchemaOf, lowerEvents, type BodySchema } from "./events.js";
import { exampleNodes, lowerExamples } from "./examples.js";
import {
  formatOf,
  JSON_TYPE,
  isWildcard,
  parseMediaTypes,
  type Direction,
  type MediaType,
} from "./body-formats.js";
import { membersOf, readObject, type OpenApiObject } from "./objects.js";
import {
  isStructured,
  itemOf,
  dataTypeOf,
  type DataType,
} from "./data-types.js";
import { lowerSerialization } from "./styles.js";
import { isJsonType, typeToSend } from "../../runtime/wire/media-types.js";

/** A Media Type Object of OpenAPI 3, or what stands for one in Swagger 2.0. */
export interface DeclaredContent
  extends MediaType, Pick<Content, "endMark" | "chosenBy"> {
  /** Whether it is a stream of JSON values, whatever its media type. */
  readonly isLines?: boolean;
  /** That of the response, where this is one. */
  readonly description?: string | undefined;
  readonly schema: SpecNode;
  readonly itemSchema: SpecNode;
  readonly examples: readonly SpecNode[];
  readonly encodings: readonly Encoding[];
  readonly at: SpecNode;
}

/** Where a body has several media types, the first of these formats is used. Multipart comes before a form because it can hold files. */
const PREFERRED: readonly BodyFormat[] = [
  "json",
  "multipart",
  "form",
  "events",
  "lines",
  "text",
  "bytes",
];

function byPreference(a: Content, b: Content): number {
  const rank = ({ format, mediaType }: Content): number =>
    PREFERRED.indexOf(format) * 3 +
    (mediaType === JSON_TYPE ? 0 : mediaType.includes("*") ? 2 : 1);
  return rank(a) - rank(b) || byText(a.mediaType, b.mediaType);
}

function reportIgnored(
  object: OpenApiObject,
  fields: readonly string[],
  { report }: Context,
): void {
  for (const field of fields.filter((name) => object.get(name).exists)) {
    report({
      code: "invalid-field",
      at: object.get(field),
      message: `${quoted(field)} is ignored here: only the named parts of a body get an encoding.`,
      mend: "Describe the body as an object, and its parts in `encoding`.",
    });
  }
}

const POSITIONAL_ENCODINGS = ["prefixEncoding", "itemEncoding"];

function lowerEncodings(node: SpecNode, context: Context): Encoding[] {
  return membersOf(node, context).flatMap((member) => {
    const object = readObject(member, "encoding", context);
    if (!object) return [];
    reportIgnored(object, ["encoding", ...POSITIONAL_ENCODINGS], context);
    const isStyled = ["style", "explode", "allowReserved"].some(
      (key) => object.get(key).exists,
    );
    return {
      name: member.key,
      contentType: object.get("contentType").text,
      serialization: isStyled
        ? lowerSerialization(object, "query", context)
        : undefined,
    };
  });
}

const TOP_LEVEL_TYPES = [
  "application",
  "audio",
  "image",
  "multipart",
  "text",
  "video",
];
/** No real subtype is near these, as `jsonl` is near `json`. */
const FORM_SUBTYPES = ["form-data", "x-www-form-urlencoded"];

/** `undefined` where the type has no slip. */
function meantType(mediaType: string): string | undefined {
  const [type = "", subtype = ""] = mediaType.split("/");
  const meant = `${misspelt(type, TOP_LEVEL_TYPES) ?? type}/${misspelt(subtype, FORM_SUBTYPES) ?? subtype}`;
  return meant === mediaType ? undefined : meant;
}

/** The media types that a key or a list item names, with a guess where it is not one. */
export function readMediaTypes(
  text: string,
  at: SpecNode,
  { report }: Context,
): MediaType[] {
  const types = parseMediaTypes(text);
  for (const { mediaType } of types) {
    const meant = meantType(mediaType);
    if (!meant) continue;
    report({
      code: "invalid-field",
      at,
      message: `${quoted(mediaType)} is not a known media type. It is used as it is spelt.`,
      mend: `Did you mean ${quoted(meant)}?`,
    });
  }
  if (types.length > 0) return types;
  const guess = /json/i.test(text) ? JSON_TYPE : "*/*";
  report({
    code: "invalid-field",
    at,
    message: `${quoted(text)} is not a media type. It is read as ${guess}.`,
    mend: suggestion(text, [JSON_TYPE], "Write it as type/subtype."),
  });
  return [{ mediaType: guess }];
}

/** What the `content` field of OpenAPI 3 holds. */
export function declaredContentsOf(
  content: SpecNode,
  context: Context,
): DeclaredContent[] {
  return membersOf(content, context).flatMap((at) => {
    const object = readObject(at, "media type", context);
    if (!object) return [];
    reportIgnored(object, POSITIONAL_ENCODINGS, context);
    return readMediaTypes(at.key, at, context).map((type) => ({
      ...type,
      schema: object.get("schema"),
      itemSchema: object.get("itemSchema"),
      examples: exampleNodes(object, context.spec),
      encodings: lowerEncodings(object.get("encoding"), context),
      at,
    }));
  });
}

/** Whether a text is one value of its schema: a string or, where it is plain, a number or a boolean. */
function isTextValue(mediaType: string, dataType: DataType): boolean {
  const isPlain = mediaType === "text/plain" || mediaType === "text/*";
  return dataType === "string" || (isPlain && dataType === "scalar");
}

function bodyOf(
  { mediaType, schema, itemSchema, endMark }: DeclaredContent,
  format: BodyFormat,
  dataType: DataType,
  context: Context,
): BodySchema {
  if (format === "events")
    return lowerEvents(schema, itemSchema, endMark, context);
  if (format === "bytes") return { schema: { kind: "binary" } };
  if (format === "text" && !isTextValue(mediaType, dataType)) {
    return { schema: { kind: "string" } };
  }
  if (format !== "lines") return bodySchemaOf(schema, context);
  // A string describes the whole stream, not one line of it.
  const isGiven = itemSchema.exists || dataType === "string";
  return bodySchemaOf(
    isGiven ? itemSchema : itemOf(schema, context.spec),
    context,
  );
}

/** The format of a response whose back end sends something else than it declares. */
function idiomaticFormat(
  { mediaType, schema, description, isLines }: DeclaredContent,
  { spec }: Context,
): BodyFormat | undefined {
  if (isLines) return "lines";
  if (isJsonType(mediaType)) {
    return isGatewayStream(schema, description, spec) ? "lines" : undefined;
  }
  return isWildcard(mediaType) && isByteArray(schema, spec)
    ? "bytes"
    : undefined;
}

function lowerContent(
  declared: DeclaredContent,
  direction: Direction,
  hasJson: boolean,
  context: Context,
): Content {
  const { mediaType, endMark, chosenBy } = declared;
  const dataType = dataTypeOf(declared.schema, context.spec);
  const mirrorsJson =
    hasJson &&
    direction === "response" &&
    (isStructured(dataType) || dataType === "scalar");
  // ASP.NET lists text/plain beside JSON for every body, and sends JSON under it.
  const isMislabelled = mediaType === "text/plain" && mirrorsJson;
  const idiomatic =
    direction === "response" ? idiomaticFormat(declared, context) : undefined;
  const usual = isMislabelled
    ? "json"
    : formatOf(mediaType, dataType, direction);
  // A string describes all the lines, which the caller has written already.
  const isWritten =
    direction === "request" &&
    usual === "lines" &&
    dataType === "string" &&
    !declared.itemSchema.exists;
  const format = idiomatic ?? (isWritten ? "text" : usual);
  const isOpaque = format === "text" || format === "bytes";
  if (isOpaque && isStructured(dataType) && !hasJson && !idiomatic) {
    context.report({
      code: "unchecked-body",
      at: declared.at,
      message: `A ${mediaType} ${direction} is handled as ${format === "text" ? "a string" : "bytes"}, so its schema is not applied.`,
      mend: `If the body is really JSON, declare it as ${JSON_TYPE}. Otherwise, convert it in your own code.`,
    });
  }
  const isAlternate = isOpaque && mirrorsJson;
  const allowsLines =
    direction === "response" &&
    format === "json" &&
    dataType === "array" &&
    declared.itemSchema.exists;
  const keepsSchema =
    format === "text"
      ? isTextValue(mediaType, dataType)
      : ["json", "form", "multipart"].includes(format);
  return {
    ...(declared.parameters && { mediaTypeParameters: declared.parameters }),
    mediaType:
      direction === "request" ? typeToSend(mediaType, format) : mediaType,
    format,
    ...(isAlternate && { isAlternate }),
    ...(allowsLines && { allowsLines }),
    ...((format === "events" || format === "lines") && { endMark, chosenBy }),
    ...bodyOf(declared, format, dataType, context),
    encodings:
      format === "form" || format === "multipart" ? declared.encodings : [],
    examples: keepsSchema
      ? lowerExamples(declared.examples, isStructured(dataType))
      : [],
  };
}

/** Two declarations of one media type differ in a parameter, such as a version. A body may then be either. */
function mergeVariants(
  first: Content,
  other: Content,
  isSameSchema: boolean,
): Content {
  const { mediaTypeParameters, ...bare } = first;
  const merged =
    mediaTypeParameters === other.mediaTypeParameters ? first : bare;
  return isSameSchema || first.format !== "json" || other.format !== "json"
    ? merged
    : {
        ...merged,
        schema: unionOf([first.schema, other.schema]),
        schemasAt: [...first.schemasAt!, ...other.schemasAt!],
      };
}

/** One content for each media type, the preferred first. */
export function lowerContents(
  declarations: readonly DeclaredContent[],
  direction: Direction,
  context: Context,
): Content[] {
  const hasJson = declarations.some(({ mediaType }) => isJsonType(mediaType));
  const kept = new Map<string, { schema: SpecNode; content: Content }>();
  const isRange = ({ mediaType }: DeclaredContent): number =>
    +mediaType.includes("*");
  for (const declared of declarations.toSorted(
    (a, b) => isRange(a) - isRange(b),
  )) {
    const { schema } = declared;
    const content = lowerContent(declared, direction, hasJson, context);
    const first = kept.get(content.mediaType);
    if (!first) kept.set(content.mediaType, { schema, content });
    else if (!isRange(declared)) {
      const isSameSchema = isDeepStrictEqual(first.schema.value, schema.value);
      first.content = mergeVariants(first.content, content, isSameSchema);
    }
  }
  const allowsAnyBody =
    direction === "response" &&
    declarations.length === 1 &&
    hasJson &&
    !declarations[0]!.isLines &&
    isEmptySchema(declarations[0]!.schema, context.spec);
  return [...kept.values()]
    .map(({ content }) => ({
      ...content,
      ...(allowsAnyBody && { allowsAnyBody }),
    }))
    .sort(byPreference);
}
