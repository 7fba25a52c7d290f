import { isDeepStrictEqual } from "node:util";
import { isJsonType, isStreamType } from "../../runtime/wire/media-types.js";
import type { SpecNode } from "../load/node.js";
import { JSON_TYPE } from "../lower/body-formats.js";
import type { DeclaredContent } from "../lower/contents.js";

const CONDITION = /^\$request\.([^.]+)$/;

/** Servers label such a stream either way. */
function asLines(json: DeclaredContent): DeclaredContent[] {
  const lines = { ...json, isLines: true };
  return [lines, { ...lines, mediaType: "application/jsonl" }];
}

/** The stream that `x-fern-streaming` declares where the content names only JSON, and the whole answer beside it. */
function fernContents(
  json: DeclaredContent,
  extension: SpecNode,
): DeclaredContent[] {
  const withSchema = (key: string): DeclaredContent =>
    extension.get(key).exists
      ? { ...json, schema: extension.get(key), examples: [] }
      : json;
  const items = withSchema("response-stream");
  const isEvents = extension.get("format").text === "sse";
  const mediaType = isEvents ? "text/event-stream" : "application/jsonl";
  const stream = { ...items, mediaType, parameters: undefined };
  if (extension.get("stream-condition").exists)
    return [withSchema("response"), stream];
  return isEvents ? [stream] : asLines(items);
}

/** Where a 200 declares no content, the extension's own schemas are all that is said of it. */
export function fernOnlyContents(extension: SpecNode): DeclaredContent[] {
  if (!extension.get("response-stream").exists) return [];
  const [schema, itemSchema] = [
    extension.get("response"),
    extension.get("itemSchema"),
  ];
  return [
    {
      mediaType: JSON_TYPE,
      schema,
      itemSchema,
      examples: [],
      encodings: [],
      at: extension,
    },
  ];
}

/**
 * The contents of a success, with the streams that no media type names: Fern's extension declares one on the
 * operation, and an `itemSchema` under JSON can only mean lines.
 */
export function withImpliedStreams(
  declared: readonly DeclaredContent[],
  extension: SpecNode,
): DeclaredContent[] {
  const hasStream = declared.some(({ mediaType }) => isStreamType(mediaType));
  const json = declared.find(({ mediaType }) => isJsonType(mediaType));
  const condition = extension.get("stream-condition").text ?? "";
  return declared
    .flatMap((content) => {
      if (content !== json) return content;
      if (extension.value && !hasStream) return fernContents(json, extension);
      const { schema, itemSchema } = json;
      // A `schema` that repeats the item is there for tools that know no `itemSchema`.
      const hasWhole =
        schema.exists && !isDeepStrictEqual(schema.value, itemSchema.value);
      if (!itemSchema.exists || hasWhole) return json;
      return hasStream ? { ...json, isLines: true } : asLines(json);
    })
    .map((content) => ({
      ...content,
      endMark:
        extension.get("terminator").text ??
        content.at.get("x-speakeasy-sse-sentinel").text,
      chosenBy: CONDITION.exec(condition)?.[1],
    }));
}
