import { FORMATS } from "../../model/checks/helpers.js";
import { misspelt } from "../../support/diagnostics/nearest.js";
import { quoted } from "../../support/diagnostics/printable.js";
import type { SchemaReader } from "./reader.js";

const STANDARD = [
  ...FORMATS.keys(),
  ..."binary decimal double float int32 int64 password uint64".split(" "),
];

/** A spec may name formats of its own. These are in wide use, and a letter away from a standard one. */
const CUSTOM =
  /^([su]?int(8|16|32|64|128)?|[cg]uid|uid|ulid|uuid-?v?\d|ur[ln](-\w+)?|ip(v[46])?|mime|bytes)$/;

/** The formats that say that a value is text, and that no back end gives to anything else. */
const OF_TEXT = ["date", "date-time", "email", "uri", "uuid"];

export function reportFormat(reader: SchemaReader): void {
  const { format, type } = reader.raw;
  if (typeof format !== "string" || CUSTOM.test(format)) return;
  const isText = Array.isArray(type)
    ? type.includes("string")
    : type === "string";
  if (OF_TEXT.includes(format) && type && !isText) {
    reader.warn(
      "invalid-keyword",
      "format",
      `The format ${quoted(format)} has no effect, since the type is not \`string\`.`,
      "Give it to a schema of the type `string`, or remove it.",
    );
  }
  const meant = !STANDARD.includes(format) && misspelt(format, STANDARD);
  if (!meant) return;
  reader.warn(
    "misspelt-format",
    "format",
    `${quoted(format)} is not a known format, so it has no effect.`,
    `Did you mean ${quoted(meant)}?`,
  );
}
