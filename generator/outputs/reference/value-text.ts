import {
  byText,
  isRecord,
  literal,
  quote,
  StandIn,
  valueKey,
  type Json,
} from "../../kit/index.js";

const LONGEST_LINE = 60;

function bracketed(
  open: string,
  items: readonly string[],
  close: string,
  width = LONGEST_LINE,
): string {
  if (items.length === 0) return open + close;
  const line = items.join(", ");
  if (line.length <= width && !line.includes("\n")) {
    return open === "{" ? `{ ${line} }` : `[${line}]`;
  }
  const rows = items.map((item) => `  ${item.replaceAll("\n", "\n  ")},\n`);
  return `${open}\n${rows.join("")}${close}`;
}

/** An object literal, from the source text of its values. It stays on one line where that fits the width. */
export function objectText(
  entries: readonly (readonly [string, string])[],
  width?: number,
): string {
  const members = entries.map(([key, value]) => `${valueKey(key)}: ${value}`);
  return bracketed("{", members, "}", width);
}

/** The source text of a value as the program holds it. */
export function valueText(value: unknown): string {
  if (value instanceof Blob) return 'new Blob(["…"])';
  if (value instanceof Date) return `new Date(${quote(value.toJSON())})`;
  if (value instanceof StandIn) {
    const { scalar, wire } = value;
    const digits = typeof wire === "number" ? `, ${quote(`${wire}`)}` : "";
    return `${scalar.exported}.decode(${literal(wire)}${digits})`;
  }
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return bracketed("[", value.map(valueText), "]");
  if (!isRecord(value)) return literal(value as Json);
  const keys = Object.keys(value).sort(byText);
  return objectText(keys.map((key) => [key, valueText(value[key])]));
}
