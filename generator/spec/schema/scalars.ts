import { FORMATS } from "../../checks/helpers.js";
import type { NumberSchema, StringSchema } from "../../model/schema.js";
import type { SchemaReader } from "./reader.js";

export function lowerString(reader: SchemaReader): StringSchema {
  const { formats, dates } = reader.context.settings;
  const format = reader.text("format");
  const source = reader.text("pattern");
  return {
    kind: "string",
    minLength: reader.count("minLength"),
    maxLength: reader.count("maxLength"),
    pattern:
      source === undefined
        ? undefined
        : reader.pattern(source, reader.node.get("pattern")),
    format,
    formatAsserted: (formats && FORMATS.has(format ?? "")) || undefined,
    date: (dates && format === "date-time" && reader.has("type")) || undefined,
    mediaType: reader.has("contentEncoding")
      ? undefined
      : reader.text("contentMediaType"),
  };
}

/** An inclusive and an exclusive bound. Before 3.1, the exclusive keyword is a flag on the other. */
function bounds(
  reader: SchemaReader,
  inclusive: string,
  exclusive: string,
): (number | undefined)[] {
  const bound = reader.number(inclusive);
  const flag = reader.raw[exclusive];
  if (typeof flag !== "boolean") return [bound, reader.number(exclusive)];
  if (!reader.legacy) {
    reader.warn(
      "invalid-keyword",
      exclusive,
      `\`${exclusive}\` is a number since OpenAPI 3.1; this flag is read as in 3.0.`,
      flag
        ? `Give the bound to \`${exclusive}\`, and remove \`${inclusive}\`.`
        : "Remove it.",
    );
  }
  return flag ? [undefined, bound] : [bound, undefined];
}

const INT32_LIMIT = 2 ** 31;

export function lowerNumber(
  reader: SchemaReader,
  integer: boolean,
): NumberSchema {
  const { formats, int64 } = reader.context.settings;
  const format = reader.text("format");
  const [minimum, exclusiveMinimum] = bounds(
    reader,
    "minimum",
    "exclusiveMinimum",
  );
  const [maximum, exclusiveMaximum] = bounds(
    reader,
    "maximum",
    "exclusiveMaximum",
  );
  const step = reader.number("multipleOf");
  const isInt32 = formats && integer && format === "int32";
  return {
    kind: "number",
    integer,
    minimum: isInt32 ? Math.max(minimum ?? -Infinity, -INT32_LIMIT) : minimum,
    maximum: isInt32 ? Math.min(maximum ?? Infinity, INT32_LIMIT - 1) : maximum,
    exclusiveMinimum,
    exclusiveMaximum,
    multipleOf:
      step === undefined || step > 0
        ? step
        : reader.ignore("multipleOf", "a number above 0"),
    format,
    bigint:
      (int64 === "bigint" &&
        integer &&
        (format === "int64" || format === "uint64")) ||
      undefined,
  };
}
