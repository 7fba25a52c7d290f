import { FORMATS } from "../../checks/helpers.js";
import type { NumberSchema, StringSchema } from "../../model/schema.js";
import type { Site } from "./site.js";

export function lowerString(site: Site): StringSchema {
  const { formats, dates } = site.context.settings;
  const format = site.text("format");
  const source = site.text("pattern");
  return {
    kind: "string",
    minLength: site.count("minLength"),
    maxLength: site.count("maxLength"),
    pattern:
      source === undefined
        ? undefined
        : site.pattern(source, site.node.get("pattern")),
    format,
    formatAsserted: (formats && FORMATS.has(format ?? "")) || undefined,
    date: (dates && format === "date-time" && site.has("type")) || undefined,
    mediaType: site.has("contentEncoding")
      ? undefined
      : site.text("contentMediaType"),
  };
}

/** An inclusive and an exclusive bound. Before 3.1, the exclusive keyword is a flag on the other. */
function bounds(
  site: Site,
  inclusive: string,
  exclusive: string,
): (number | undefined)[] {
  const bound = site.number(inclusive);
  const flag = site.raw[exclusive];
  if (typeof flag !== "boolean") return [bound, site.number(exclusive)];
  if (!site.legacy) {
    site.warn(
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

export function lowerNumber(site: Site, integer: boolean): NumberSchema {
  const { formats, int64 } = site.context.settings;
  const format = site.text("format");
  const [minimum, exclusiveMinimum] = bounds(
    site,
    "minimum",
    "exclusiveMinimum",
  );
  const [maximum, exclusiveMaximum] = bounds(
    site,
    "maximum",
    "exclusiveMaximum",
  );
  const step = site.number("multipleOf");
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
        : site.ignore("multipleOf", "a number above 0"),
    format,
    bigint:
      (int64 === "bigint" &&
        integer &&
        (format === "int64" || format === "uint64")) ||
      undefined,
  };
}
