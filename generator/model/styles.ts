import type { Parameter, Style } from "./api.js";
import { isJsonType, mediaKindOf } from "../runtime/wire/media-types.js";

/** What stands between the items of a list, where that is not a comma. */
export const DELIMITERS: Partial<Record<Style, string>> = {
  spaceDelimited: " ",
  pipeDelimited: "|",
  tabDelimited: "\t",
};

/** How the value of a parameter with `content` is written; `undefined` where its style decides. */
export function parameterFormat({
  mediaType,
  in: location,
}: Parameter): "json" | "form" | "text" | undefined {
  if (mediaType === undefined) return undefined;
  if (isJsonType(mediaType)) return "json";
  return location === "querystring" && mediaKindOf(mediaType) === "form"
    ? "form"
    : "text";
}
