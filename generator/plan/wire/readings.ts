// How a client gives text its types: a declared header, a plain body, or the fields of a form.
import type { Content, ResponseHeader } from "../../model/api.js";
import { needsEncoding } from "../../model/revival.js";
import type { Definitions, Schema } from "../../model/schema.js";
import { DELIMITERS } from "../../model/styles.js";
import { isAnything } from "../../runtime/checks/checks.js";
import {
  branchesOf,
  type Branch,
  type Outline,
} from "../../runtime/server/parameters/outline.js";
import { Outlines } from "./outlines.js";
import {
  applied,
  codec,
  list,
  fromRuntime,
  literal,
  named,
  NO_MEMBERS,
  parserFor,
  record,
  type Term,
} from "./terms.js";
import { isJsonType } from "../../runtime/wire/media-types.js";
import { requestContentOf } from "./requests.js";
import { isRecord } from "../../support/json.js";

const AS_TEXT = named("asText");

/** Text comes last, since every value can be read as that. */
const SCALAR_READINGS = [
  ["number", fromRuntime("wire", "asNumber")],
  ["bigint", fromRuntime("wire", "asBigInt")],
  ["boolean", fromRuntime("wire", "asBoolean")],
  ["Date", named("asDate")],
  ["string", AS_TEXT],
  ["unknown", AS_TEXT],
] as const;

/** Only its types count, since the value's own guard chooses among the readings. */
function outlineOf(schema: Schema, definitions: Definitions): Outline {
  return new Outlines(definitions, {
    check: () => isAnything,
    named: (_, outline) => outline,
  }).of(schema);
}

function wireTypeOf(branch: Exclude<Branch, string>): string {
  return branch.type === "scalar" ? branch.sentAs : branch.type;
}

function scalarReadings(outline: Outline): Term[] {
  const types = branchesOf(outline).map((branch) =>
    typeof branch === "string" ? branch : wireTypeOf(branch),
  );
  const fitting = SCALAR_READINGS.filter(([type]) => types.includes(type));
  return [...new Set(fitting.map(([, reading]) => reading))];
}

/** The reading of an item or a member. Styles do not reach below one level. */
function innerReading(outline: Outline): Term {
  const readings = scalarReadings(outline);
  return readings.length < 2
    ? (readings[0] ?? AS_TEXT)
    : applied("asFirstOf", ...readings);
}

function structuredReadings(header: ResponseHeader, outline: Outline): Term[] {
  return branchesOf(outline).flatMap((branch) => {
    if (
      typeof branch === "string" ||
      branch.type === "Date" ||
      branch.type === "scalar"
    )
      return [];
    if (branch.type === "array") {
      if (header.name === "set-cookie") return named("asCookies");
      const members = [...(branch.prefixItems ?? []), branch.items];
      const delimiter = DELIMITERS[header.style];
      return applied(
        "asList",
        innerReading({ type: "union", members }),
        delimiter !== undefined && literal(delimiter),
      );
    }
    const members = record(
      Object.entries(branch.properties ?? {}).map(([key, member]) => [
        key,
        innerReading(member),
      ]),
    );
    return applied(
      "asObject",
      members ?? NO_MEMBERS,
      innerReading(branch.additionalProperties ?? "unknown"),
      header.explode && record([["explode", literal(true)]]),
    );
  });
}

function jsonReading(schema: Schema, definitions: Definitions): Term {
  return applied("asParsedJson", parserFor(schema, definitions));
}

/** Readings that also give the program's names and scalars. None stands for text alone. */
function withDecoding(
  readings: Term[],
  schema: Schema,
  definitions: Definitions,
): Term[] {
  if (!needsEncoding(schema, definitions))
    return readings[0] === AS_TEXT ? [] : readings;
  // Read as JSON, a number keeps its digits.
  const isNumber = branchesOf(outlineOf(schema, definitions)).some(
    (branch) => typeof branch === "object" && wireTypeOf(branch) === "number",
  );
  const decoded = readings.map((one) => applied("asDecoded", one));
  return isNumber ? [jsonReading(schema, definitions), ...decoded] : decoded;
}

/** The ways to read a header, in the order to try them. None stands for text alone. */
export function headerReadings(
  header: ResponseHeader,
  definitions: Definitions,
): Term[] {
  if (isJsonType(header.mediaType))
    return [jsonReading(header.schema, definitions)];
  const outline = outlineOf(header.schema, definitions);
  const readings = [
    ...structuredReadings(header, outline),
    ...scalarReadings(outline),
  ];
  return withDecoding(readings, header.schema, definitions);
}

/** The ways to read a body of plain text. None stands for text alone. */
export function bodyReadings(schema: Schema, definitions: Definitions): Term[] {
  const readings = scalarReadings(outlineOf(schema, definitions));
  return withDecoding(readings, schema, definitions);
}

/** A schema may hold itself, and a form's fields are seldom nested at all. */
const MAX_FORM_DEPTH = 4;

/** Data in which a function stands for the term that it gives. */
function termOf(value: unknown): Term {
  if (typeof value === "function") return value();
  if (value instanceof RegExp) return { kind: "pattern", pattern: value };
  if (Array.isArray(value)) return list(value.map(termOf));
  if (!isRecord(value)) return literal(value as string | boolean);
  const members = Object.entries(value).map(
    ([key, member]) => [key, member !== undefined && termOf(member)] as const,
  );
  return record(members) ?? NO_MEMBERS;
}

/** The rules by which a handler would read this form. */
export function formRules(
  content: Content,
  subject: string,
  definitions: Definitions,
): Term {
  let depth = 0;
  const outlines = new Outlines(definitions, {
    check: (schema) => (() => codec(schema, subject)) as never,
    named(_, outline) {
      depth++;
      const inner = depth > MAX_FORM_DEPTH ? "unknown" : outline();
      depth--;
      return inner;
    },
  });
  const { outline, encodings } = requestContentOf(content, outlines);
  return termOf({ outline, encodings });
}
