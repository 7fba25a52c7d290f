import { jsonTypeOf } from "../support/json.js";
import {
  OF_TYPE,
  unionOf,
  type EnumSchema,
  type NumberSchema,
  type Schema,
  type UnionSchema,
} from "./schema.js";

/** All the bits of an enum whose values are integer flags. A negative flag, such as `All = -1`, leaves none out. */
export function flagBitsOf({ values, flags }: EnumSchema): number | undefined {
  const numbers = values.filter((value) => typeof value === "number");
  const areBits = numbers.every((flag) => Number.isInteger(flag) && flag >= 0);
  if (!flags || numbers.length === 0 || !areBits) return undefined;
  const bits = Number(numbers.map(BigInt).reduce((all, flag) => all | flag));
  return Number.isSafeInteger(bits) ? bits : undefined;
}

function openedNumbers(schema: EnumSchema): NumberSchema {
  const numbers = schema.values.filter((value) => typeof value === "number");
  const integer = numbers.every(Number.isInteger);
  const maximum = flagBitsOf(schema);
  return maximum === undefined
    ? { kind: "number", integer }
    : { kind: "number", integer, minimum: 0, maximum };
}

/** What an open enum lets pass, as far as JSON Schema can say it: that has no keyword for bits. */
export function openedEnum(schema: EnumSchema): Schema {
  const types = new Set(schema.values.map(jsonTypeOf));
  return unionOf(
    [...types].map((type) =>
      type === "number" ? openedNumbers(schema) : OF_TYPE[type],
    ),
  );
}

/** For a union whose members are being opened. */
export function mayOverlap(union: UnionSchema): UnionSchema {
  return union.exclusive
    ? { ...union, exclusive: false, wasExclusive: true }
    : union;
}
