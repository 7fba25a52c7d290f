import { jsonTypeOf, type Json } from "../../support/json.js";
import { OF_TYPE, type Schema } from "../../model/schema.js";
import { isFlagsEnum } from "../idioms/flags-enum.js";
import type { SpecNode } from "../load/node.js";
import type { SchemaReader } from "./reader.js";
import type { TypeName } from "./types.js";

function fits(value: Json, type: TypeName): boolean {
  return jsonTypeOf(value) === (type === "integer" ? "number" : type);
}

/** The value of another scalar type that has the same text, as `1` for `"1"`. */
function retyped(value: Json, type: TypeName): Json | undefined {
  if (typeof value === "object") return value === null ? null : undefined;
  const text = String(value);
  if (type === "string") return text;
  if (type === "boolean")
    return text === "true" || text === "false" ? text === "true" : undefined;
  return (type === "number" || type === "integer") &&
    /^-?\d+(\.\d+)?$/.test(text)
    ? Number(text)
    : undefined;
}

/** Mends a list that the declared type would leave empty, where the author's meaning is clear. */
function mended(
  reader: SchemaReader,
  keyword: string,
  values: readonly Json[],
  type: TypeName,
): Schema | undefined {
  if (
    type === "array" &&
    keyword === "enum" &&
    values.every((value) => typeof value !== "object")
  ) {
    reader.warn(
      "invalid-keyword",
      keyword,
      "No value of this `enum` is an array; it is read as the values of the items.",
      "Move it into `items`.",
    );
    return { ...OF_TYPE.array, items: { kind: "enum", values } };
  }
  const meant = values.map((value) => retyped(value, type));
  if (meant.includes(undefined)) return undefined;
  reader.warn(
    "invalid-keyword",
    keyword,
    `The values of \`${keyword}\` are not of the type \`${type}\`; they are read as such.`,
    type === "string" ? "Quote them." : "Remove their quotes.",
  );
  return {
    kind: "enum",
    values: meant as Json[],
    constant: keyword === "const",
  };
}

function lowerValues(
  reader: SchemaReader,
  keyword: string,
  values: readonly Json[],
  types: readonly TypeName[] | undefined,
): Schema {
  const present = values.filter((value) => value !== null);
  const strays = present.filter(
    (value) => types && !types.some((type) => fits(value, type)),
  );
  const [type, ...others] = types?.filter((name) => name !== "null") ?? [];
  const exact: Schema = { kind: "enum", values, constant: keyword === "const" };
  if (strays.length === 0) return exact;
  if (strays.length === present.length)
    return (
      (type && others.length === 0 && mended(reader, keyword, values, type)) ||
      exact
    );
  reader.warn(
    "invalid-keyword",
    keyword,
    `The value ${JSON.stringify(strays[0])} is not of the declared type, so it never passes.`,
    "Change the value or the type.",
  );
  return exact;
}

function reportRepeats(items: readonly SpecNode[], reader: SchemaReader): void {
  const seen = new Set<string>();
  for (const at of items) {
    const text = JSON.stringify(at.value);
    if (seen.has(text)) {
      reader.context.report({
        code: "duplicate-value",
        at,
        message: `The \`enum\` lists ${text.slice(0, 60)} twice.`,
        mend: "Remove it, or write the value that was meant.",
      });
    }
    seen.add(text);
  }
}

/** `enum` and `const`. */
export function lowerEnums(
  reader: SchemaReader,
  types: readonly TypeName[] | undefined,
): Schema[] {
  const items = reader.list("enum");
  if (items) reportRepeats(items, reader);
  const listed = items?.map(({ value }) => value as Json);
  const schema = listed && lowerValues(reader, "enum", listed, types);
  const isFlags = schema?.kind === "enum" && isFlagsEnum(reader);
  return [
    ...(schema
      ? [isFlags ? { ...schema, open: true, flags: true } : schema]
      : []),
    ...(reader.has("const")
      ? [lowerValues(reader, "const", [reader.raw["const"] as Json], types)]
      : []),
  ];
}
