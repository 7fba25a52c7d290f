import type { Parameter } from "./api.js";

/** Whether a value that is labelled with this media type is written as JSON. */
export function namesJson(mediaType: string | undefined): boolean {
  return mediaType?.includes("json") ?? false;
}

/** How the value of a parameter with `content` is written; `undefined` where its style decides. */
export function parameterFormat({
  mediaType,
  in: location,
}: Parameter): "json" | "form" | "text" | undefined {
  if (mediaType === undefined) return undefined;
  if (namesJson(mediaType)) return "json";
  return location === "querystring" && mediaType.endsWith("urlencoded")
    ? "form"
    : "text";
}
