import type { BodyFormat } from "../../model/api.js";
import { isStructured, type DataType } from "./data-types.js";

export type Direction = "request" | "response";

export const JSON_TYPE = "application/json";
export const FORM_TYPE = "application/x-www-form-urlencoded";
export const MULTIPART_TYPE = "multipart/form-data";

const VALID = /^[\w!#$&^.+*-]+\/[\w!#$&^.+*-]+$/;
const LINES = /[/+](x-)?(ndjson|jsonl|json-?lines|json-seq|stream\+json)$/;
const JSON_KINDS = /[/+](x-)?json$|\/(x-amz-json-[\d.]+|json-patch)$/;
const TEXT_KINDS =
  /^text\/|^application\/(.*\+)?(x-)?(xml|ya?ml|toml|javascript|graphql|sql|jwt|sdp|pem-file)$/;

/** The media types that a key names, in lower case and without parameters. None where it names none. */
export function mediaTypesOf(key: string): string[] {
  return key
    .replace(/"[^"]*"/g, "")
    .split(",")
    .map((part) => part.split(";")[0]!.trim().toLowerCase())
    .filter((type) => VALID.test(type));
}

export function isJson(mediaType: string): boolean {
  return JSON_KINDS.test(mediaType) && !LINES.test(mediaType);
}

export function isWildcard(mediaType: string): boolean {
  return mediaType === "*/*" || mediaType === "application/*";
}

/** How a body is written or read. The media type decides where it can, and the schema where it cannot. */
export function formatOf(
  mediaType: string,
  dataType: DataType,
  direction: Direction,
): BodyFormat {
  const isRequest = direction === "request";
  if (mediaType === "text/event-stream") return isRequest ? "bytes" : "events";
  if (dataType === "binary") return "bytes";
  if (LINES.test(mediaType)) return "lines";
  if (isJson(mediaType)) return "json";
  const hasFields = isRequest && (dataType === "object" || dataType === "any");
  if (mediaType === FORM_TYPE) return hasFields ? "form" : "text";
  if (mediaType.startsWith("multipart/")) {
    return hasFields ? "multipart" : "bytes";
  }
  if (isWildcard(mediaType)) {
    if (isStructured(dataType) || dataType === "scalar") return "json";
    return dataType === "string" ? "text" : "bytes";
  }
  return TEXT_KINDS.test(mediaType) ? "text" : "bytes";
}

/** A request must name one type, where the spec gives a range. */
export function typeToSend(mediaType: string, format: BodyFormat): string {
  if (!mediaType.includes("*")) return mediaType;
  if (format === "json") return JSON_TYPE;
  if (format === "multipart") return MULTIPART_TYPE;
  return format === "text" ? "text/plain" : mediaType;
}
