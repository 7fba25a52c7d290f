// What a media type says of a body. Each function also takes a `Content-Type` as it was sent.
import { essenceOf } from "./headers.js";

export type MediaKind =
  "json" | "lines" | "events" | "form" | "multipart" | "text" | "bytes";

export const OCTET_STREAM = "application/octet-stream";

/** What begins each item of a JSON text sequence (RFC 7464). */
export const RECORD_SEPARATOR = "\x1e";

const LINES_TYPE = /(ndjson|json(l|-?lines|-seq|-stream)|\/stream\+json)$/;
/** The word, with no other suffix after it: `x-amz-json-1.1` and `ld+json`, but not `jsonpath` or `json+gzip`. */
const JSON_TYPE = /\bjson\b[^+]*$/;
const TEXT_TYPE =
  /^text\/|^application\/(.*\+)?(x-)?(xml|ya?ml|toml|javascript|graphql|sql|jwt|sdp|pem-file)$/;

/** The part of `mediaKindOf` that every client needs. */
export function isJsonType(type: string | undefined): boolean {
  const essence = essenceOf(type ?? "");
  return JSON_TYPE.test(essence) && !LINES_TYPE.test(essence);
}

export function mediaKindOf(type: string): MediaKind {
  const essence = essenceOf(type);
  if (isJsonType(essence)) return "json";
  if (LINES_TYPE.test(essence)) return "lines";
  if (essence.includes("event-stream")) return "events";
  if (essence.endsWith("urlencoded")) return "form";
  if (essence.startsWith("multipart/")) return "multipart";
  return TEXT_TYPE.test(essence) ? "text" : "bytes";
}

export function isStreamType(type: string): boolean {
  return ["lines", "events"].includes(mediaKindOf(type));
}

/** Whether a body is made of characters. So is an SVG image, though a spec means a file by it. */
export function isTextType(type: string): boolean {
  const isBinary = ["bytes", "multipart"].includes(mediaKindOf(type));
  return !isBinary || essenceOf(type).endsWith("+xml");
}

/** One item of JSON Lines, or of a JSON text sequence. */
export function framedJson(json: string, type: string): string {
  const isSequence = essenceOf(type).endsWith("json-seq");
  return `${isSequence ? RECORD_SEPARATOR : ""}${json}\n`;
}

/** The first of `declared` that covers a media type: itself, then `type/*`, then the range of all. */
export function covering(
  declared: readonly string[],
  type: string,
): string | undefined {
  const essence = essenceOf(type);
  const [topLevel] = essence.split("/");
  return [essence, `${topLevel}/*`, "*/*"].find((key) =>
    declared.includes(key),
  );
}

/** A message must name one type, where the spec gives a range. For bytes, only their sender knows it. */
export function typeToSend(mediaType: string, format: string): string {
  if (!mediaType.includes("*")) return mediaType;
  if (format === "json") return "application/json";
  if (format === "multipart") return "multipart/form-data";
  return format === "text" ? "text/plain" : mediaType;
}
