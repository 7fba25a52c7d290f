import { jsonTypeOf } from "./json.js";
import {
  OF_TYPE,
  unionOf,
  type EnumSchema,
  type NumberSchema,
  type Schema,
} from "./schema.js";

function openedNumbers({ values, flags }: EnumSchema): NumberSchema {
  const numbers = values.filter((value) => typeof value === "number");
  const integer = numbers.every(Number.isInteger);
  if (!flags || !integer || numbers.some((flag) => flag < 0))
    return { kind: "number", integer };
  const allFlags = numbers.map(BigInt).reduce((all, flag) => all | flag);
  return { kind: "number", integer, minimum: 0, maximum: Number(allFlags) };
}

/** What an open enum lets pass. */
export function openedEnum(schema: EnumSchema): Schema {
  const types = new Set(schema.values.map(jsonTypeOf));
  return unionOf(
    [...types].map((type) =>
      type === "number" ? openedNumbers(schema) : OF_TYPE[type],
    ),
  );
}
