import type { Content } from "../../model/api.js";
import type { Recipe } from "../../runtime/mock/recipe.js";
import type { StreamRules } from "../../runtime/server/endpoint.js";
import type { Recipes } from "./recipes.js";

/** A call of one of the runtime's content makers. */
export type ContentCall =
  | { readonly maker: "bytes"; readonly mediaType: string }
  | {
      readonly maker:
        | "json"
        | "text"
        | "form"
        | "lines"
        | "events"
        | "jsonEvents"
        | "jsonData"
        | "textData";
      readonly mediaType: string;
      readonly recipe: Recipe;
    };

/** How a server writes an event. Where text and JSON mix, a string is written as it is and anything else as JSON. */
export function writtenItemOf({
  item,
  hasTextEvents,
}: Content): Content["item"] {
  return hasTextEvents ? "event" : item;
}

/** `undefined` where a server writes a stream's items and nothing else. */
export function streamRulesOf({
  eventTag,
  endMark,
}: Content): StreamRules | undefined {
  const nameTag = eventTag?.isDeclared ? eventTag.property : undefined;
  return nameTag || endMark ? { nameTag, endMark } : undefined;
}

const EVENT_MAKERS = {
  event: "events",
  jsonEvent: "jsonEvents",
  json: "jsonData",
  text: "textData",
} as const;
const SUBTYPES: Record<string, string> = {
  text: "plain",
  image: "png",
  audio: "mpeg",
  video: "mp4",
};

/** Makes up a type that lies within the range, also for bytes. */
function concrete({ mediaType, format }: Content): string {
  const [type = "", subtype = ""] = mediaType.split("/");
  if (/^[\w.+-]+\/[\w.+-]+$/.test(mediaType)) return mediaType;
  if (format === "json")
    return subtype.startsWith("*+")
      ? `${type}/mock${subtype.slice(1)}`
      : "application/json";
  if (!/^[a-z]+$/.test(type))
    return format === "text" ? "text/plain" : "application/octet-stream";
  return `${type}/${Object.hasOwn(SUBTYPES, type) ? SUBTYPES[type] : "octet-stream"}`;
}

export function contentCall(content: Content, recipes: Recipes): ContentCall {
  const { format, schema, examples } = content;
  const item = writtenItemOf(content) ?? "event";
  const mediaType = concrete(content);
  if (format === "bytes" || format === "multipart")
    return { maker: "bytes", mediaType };
  const maker = format === "events" ? EVENT_MAKERS[item] : format;
  return { maker, mediaType, recipe: recipes.checked(schema, examples) };
}
