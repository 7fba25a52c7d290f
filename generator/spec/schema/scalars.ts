import { FORMATS } from "../../model/checks/helpers.js";
import type { NumberSchema, StringSchema } from "../../model/schema.js";
import type { SchemaReader } from "./reader.js";
import { readKeywords } from "./keywords.js";

export function lowerString(reader: SchemaReader): StringSchema {
  const { formats, dates } = reader.context.settings;
  const keywords = readKeywords(reader, "string");
  const { format = "", mediaType } = keywords;
  return Object.assign(keywords, {
    formatAsserted: (formats && FORMATS.has(format)) || undefined,
    date: (dates && format === "date-time" && reader.has("type")) || undefined,
    mediaType: reader.has("contentEncoding") ? undefined : mediaType,
  });
}

const INT32_LIMIT = 2 ** 31;

export function lowerNumber(
  reader: SchemaReader,
  integer: boolean,
): NumberSchema {
  const { formats, int64 } = reader.context.settings;
  const keywords = readKeywords(reader, "number");
  const { format, minimum = -Infinity, maximum = Infinity } = keywords;
  const isInt64 = integer && (format === "int64" || format === "uint64");
  const int32Bounds = formats &&
    integer &&
    format === "int32" && {
      minimum: Math.max(minimum, -INT32_LIMIT),
      maximum: Math.min(maximum, INT32_LIMIT - 1),
    };
  return Object.assign(keywords, {
    integer,
    bigint: (int64 === "bigint" && isInt64) || undefined,
    ...int32Bounds,
  });
}
