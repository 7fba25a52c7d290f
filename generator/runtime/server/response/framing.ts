// How a body, and the items of a stream, are written.
import { toJson } from "../../wire/to-json.js";
import type { EventItem } from "../endpoint.js";
import { framedJson, mediaKindOf } from "../../wire/media-types.js";
import { own } from "../../wire/members.js";

type ServerEvent = Readonly<
  Partial<Record<"data" | "event" | "id" | "retry", unknown>>
>;

/** Whether `JSON.stringify` is sure to lose nothing of a value. */
function isPlainJson(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  if (typeof value !== "object")
    return typeof value === "string" || typeof value === "boolean";
  if (value === null) return true;
  if (Array.isArray(value)) return value.every(isPlainJson);
  if (value instanceof Date) return !Number.isNaN(value.getTime());
  if (Object.getPrototypeOf(value) !== Object.prototype) return false;
  for (const key in value) {
    const member: unknown = (value as Record<string, unknown>)[key];
    if (member !== undefined && !isPlainJson(member)) return false;
  }
  return true;
}

/** `toJson` is several times slower where a value holds a `null`, as most answers do. */
export function jsonText(value: unknown): string {
  return isPlainJson(value) ? JSON.stringify(value) : toJson(value);
}

/** A body that is declared as text. Any other value than a string is written as JSON. */
export function plainText(value: unknown): string {
  return typeof value === "string" ? value : jsonText(value);
}

/** One item of JSON Lines, or of a JSON text sequence (RFC 7464). */
export function lineText(item: unknown, mediaType: string): string {
  return framedJson(jsonText(item), mediaType);
}

/** One server-sent event. */
export function eventText(
  item: unknown,
  kind: EventItem,
  nameTag?: string,
): string {
  const isWholeEvent = kind === "event" || kind === "jsonEvent";
  const event = isWholeEvent
    ? (item as ServerEvent)
    : { data: item, event: nameTag && own(item as object, nameTag) };
  const rows: string[] = [];
  for (const name of ["event", "id", "retry"] as const) {
    if (event[name] === undefined) continue;
    const text = String(event[name]);
    // A line break would let the text begin a field, or an event, of its own.
    if (/[\r\n]/.test(text))
      throw new TypeError(`The ${name} of an event must be one line.`);
    rows.push(`${name}: ${text}`);
  }
  if (event.data !== undefined) {
    const isJson = kind === "json" || kind === "jsonEvent";
    const data = isJson ? jsonText(event.data) : plainText(event.data);
    rows.push(...data.split(/\r\n?|\n/).map((line) => `data: ${line}`));
  }
  return `${rows.join("\n")}\n\n`;
}

/** What follows the last item of a stream. */
export function endText(
  endMark: string | undefined,
  mediaType: string,
): string | undefined {
  if (endMark === undefined) return undefined;
  return mediaKindOf(mediaType) === "events"
    ? eventText(endMark, "text")
    : framedJson(endMark, mediaType);
}
