// How the items of a stream are written.
import { toJson } from "../http/to-json.js";
import type { EventItem } from "./endpoint.js";

type ServerEvent = Readonly<
  Partial<Record<"data" | "event" | "id" | "retry", unknown>>
>;

/** A body that is declared as text. Any other value than a string is written as JSON. */
export function plainText(value: unknown): string {
  return typeof value === "string" ? value : toJson(value);
}

/** One item of JSON Lines, or of a JSON text sequence (RFC 7464). */
export function lineText(item: unknown, mediaType: string): string {
  const recordSeparator = mediaType.endsWith("json-seq") ? "\u001e" : "";
  return `${recordSeparator}${toJson(item)}\n`;
}

/** One server-sent event. */
export function eventText(item: unknown, kind: EventItem): string {
  const isWholeEvent = kind === "event" || kind === "jsonEvent";
  const event = isWholeEvent ? (item as ServerEvent) : { data: item };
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
    const data = isJson ? toJson(event.data) : plainText(event.data);
    rows.push(...data.split(/\r\n?|\n/).map((line) => `data: ${line}`));
  }
  return `${rows.join("\n")}\n\n`;
}
