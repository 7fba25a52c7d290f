// .NET reads a number from text too. OpenAPI 3.0 has no list of types, so it writes only a format and a pattern.
import type { SchemaReader } from "../schema/reader.js";
import type { TypeName } from "../schema/types.js";
import { warnOf } from "./warning.js";

const WARNING = {
  message:
    "A numeric `format` with a pattern of digits and no `type` would allow any value; it is read as a number or a string.",
  mend: "Add `type`.",
};

const INTEGER_FORMAT = /^u?int(?:8|16|32|64|128)$/;
const FRACTION_FORMAT = /^(?:float|double|decimal)$/;
const DIGITS = /\\d|\[0-9\]/;

/** The types of a schema without `type`, where it describes a number that may be quoted. */
export function typesOfQuotableNumber(
  reader: SchemaReader,
): TypeName[] | undefined {
  const { format, pattern } = reader.raw;
  if (typeof format !== "string" || typeof pattern !== "string")
    return undefined;
  const isInteger = INTEGER_FORMAT.test(format);
  if (!(isInteger || FRACTION_FORMAT.test(format)) || !DIGITS.test(pattern))
    return undefined;
  warnOf(WARNING, reader.node, reader.context.report);
  return [isInteger ? "integer" : "number", "string"];
}
