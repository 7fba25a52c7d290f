import { refuse, refusalOf } from "../call-error.js";
import { entriesOf } from "../../wire/members.js";
import type { Encode, Operation, Style } from "../operation.js";

/** The option of a call that holds a parameter. */
type Group = "path" | "query" | "headers";

/** A URL drops or merges the other segments, and the call would reach another endpoint. */
export function isSegment(text: string): boolean {
  return text !== "" && text !== "." && text !== "..";
}

/** An object passes if it has a text of its own, as a `URL` has. */
export function scalarText(value: unknown): string {
  if (value instanceof Date) return value.toJSON() ?? refuse("a valid Date");
  if (typeof value === "number" && !Number.isFinite(value)) {
    refuse("a finite number");
  }
  const text = String(value);
  const isOpaque = typeof value === "object" && text.startsWith("[object ");
  if (isOpaque || typeof value === "function") {
    refuse("a string, a number, a boolean or a list of them");
  }
  return text;
}

function itemTexts(value: unknown, encode: Encode): string[] {
  return entriesOf([value].flat()).map(([, item]) => encode(scalarText(item)));
}

/** Refuses an item that the server would read as several. In a header, quotes hold one together. */
export function joinItems(items: readonly string[], delimiter: string): string {
  if (items.some((item) => item.split('"')[0]!.includes(delimiter)))
    refuse(
      `items without "${decodeURIComponent(delimiter)}", which separates them`,
    );
  return items.join(delimiter);
}

const commaSeparated: Style = (_name, value, encode) =>
  Array.isArray(value)
    ? joinItems(itemTexts(value, encode), ",")
    : encode(scalarText(value));

const repeated: Style = (name, value, encode) =>
  itemTexts(value, encode)
    .map((text) => `${encode(name)}=${text}`)
    .join("&");

/** A parameter in the style that the operation gives it, or else in the default style of its group. */
export function parameterText(
  operation: Operation,
  group: Group,
  name: string,
  value: unknown,
): string {
  const style =
    operation.styles?.[`${group}.${name}`] ??
    (group === "query" ? repeated : commaSeparated);
  const encode = group === "headers" ? String : encodeURIComponent;
  try {
    return style(name, value, encode);
  } catch (cause) {
    throw refusalOf(cause, group, name);
  }
}
