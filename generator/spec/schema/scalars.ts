import { FORMATS } from "../../model/checks/helpers.js";
import type {
  NumberSchema,
  OwnScalar,
  StringSchema,
} from "../../model/schema.js";
import type { SchemaReader } from "./reader.js";
import { ownScalar } from "./own-scalars.js";
import { readKeywords } from "./keywords.js";

function scalarFor(
  reader: SchemaReader,
  format: string | undefined,
): OwnScalar | undefined {
  return reader.has("type")
    ? ownScalar(format, reader.context.settings)
    : undefined;
}

export function lowerString(reader: SchemaReader): StringSchema {
  const { formats, dates } = reader.context.settings;
  const keywords = readKeywords(reader, "string");
  const { format = "", mediaType } = keywords;
  const scalar = scalarFor(reader, format);
  const isDate = dates && format === "date-time" && reader.has("type");
  return Object.assign(keywords, {
    scalar,
    formatAsserted: (formats && FORMATS.has(format)) || undefined,
    date: (isDate && !scalar) || undefined,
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
  const scalar = scalarFor(reader, format);
  return Object.assign(keywords, {
    integer,
    scalar,
    bigint: (int64 === "bigint" && isInt64 && !scalar) || undefined,
    ...int32Bounds,
  });
}
