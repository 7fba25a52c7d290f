import type { BodyFormat } from "../../model/api.js";
import { isStructured, type DataType } from "./data-types.js";
import { mediaKindOf } from "../../runtime/wire/media-types.js";

export type Direction = "request" | "response";

export const JSON_TYPE = "application/json";
export const FORM_TYPE = "application/x-www-form-urlencoded";
export const MULTIPART_TYPE = "multipart/form-data";

const VALID = /^[\w!#$&^.+*-]+\/[\w!#$&^.+*-]+$/;

/** A parameter that is safe in a header: a token, `=`, and a token or a quoted text. */
const PARAMETER = /^[\w.+-]+=([\w!#$%&'+./:^`|~-]+|"[ !#-[\]-~]*")$/;
/** What a client works out for itself. It always writes UTF-8. */
const CLIENT_PARAMETER = /^(q|boundary)=|^charset=(?!"?utf-8"?$)/i;

export interface MediaType {
  /** In lower case and without parameters. */
  readonly mediaType: string;
  /** Those to send, as in `version=2; profile=full`. */
  readonly parameters?: string | undefined;
}

/** The media types that a key names. It may list several, and it may name none. */
export function parseMediaTypes(key: string): MediaType[] {
  return (key.match(/("[^"]*"|[^,])+/g) ?? []).flatMap((entry) => {
    const [type = "", ...rest] = entry.match(/("[^"]*"|[^;])+/g) ?? [];
    const mediaType = type.trim().toLowerCase();
    const parameters = rest
      .map((text) => text.trim())
      .filter((text) => PARAMETER.test(text) && !CLIENT_PARAMETER.test(text))
      .join("; ");
    return VALID.test(mediaType)
      ? { mediaType, parameters: parameters || undefined }
      : [];
  });
}

export function mediaTypesOf(key: string): string[] {
  return parseMediaTypes(key).map(({ mediaType }) => mediaType);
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
  const kind = mediaKindOf(mediaType);
  if (kind === "events") return isRequest ? "bytes" : "events";
  if (dataType === "binary") return "bytes";
  const hasFields = dataType === "object" || (isRequest && dataType === "any");
  if (kind === "form") return hasFields ? "form" : "text";
  if (kind === "multipart")
    return isRequest && hasFields ? "multipart" : "bytes";
  if (isWildcard(mediaType)) {
    if (isStructured(dataType) || dataType === "scalar") return "json";
    return dataType === "string" ? "text" : "bytes";
  }
  return kind;
}
