// The checks of JSON's types.
import { wasRounded } from "./rounded.js";
import { at, brokenRule, walker, wrongType, type Check } from "./walk.js";

export const isAnything: Check = () => true;

export const isNothing: Check = () => wrongType("no value here", "not");

export function isNull(value: unknown): value is null {
  return value === null || wrongType("null");
}

export function isBoolean(value: unknown): value is boolean {
  return typeof value === "boolean" || wrongType("a boolean");
}

export function isString(value: unknown): value is string {
  return typeof value === "string" || wrongType("a string");
}

export function isNumber(value: unknown): value is number {
  return Number.isFinite(value) || wrongType("a number");
}

/** Judges what is no safe integer. A fraction is still a `number` to TypeScript, and a rounded integer is another one. */
function isLargeInteger(value: unknown, expectation: string): boolean {
  if (!Number.isFinite(value)) return wrongType(expectation);
  if (!Number.isInteger(value)) return brokenRule(expectation, "type");
  return (
    wasRounded(value as number) === false ||
    wrongType(
      'an integer that a number holds exactly; for every digit, give it format: int64 and generate with int64: "bigint"',
      "format",
      "int64",
    )
  );
}

export function isInteger(value: unknown): value is number {
  return Number.isSafeInteger(value) || isLargeInteger(value, "an integer");
}

export function isStringOrInteger(value: unknown): value is string | number {
  return (
    typeof value === "string" ||
    Number.isSafeInteger(value) ||
    isLargeInteger(value, "a string or an integer")
  );
}

export function isBlob(value: unknown): value is Blob {
  return value instanceof Blob || wrongType("a Blob");
}

/** An object whose properties are about to be checked. Unlike a record's, strict settings let them be read with a dot. */
export type Unchecked = ReturnType<typeof JSON.parse>;

export function isObject<Shape = Record<string, unknown>>(
  value: unknown,
): value is Shape {
  return (
    (typeof value === "object" && value !== null && !Array.isArray(value)) ||
    wrongType("an object")
  );
}

export function isArray(value: unknown): value is unknown[] {
  return Array.isArray(value) || wrongType("an array");
}

export function isArrayOf(value: unknown, check: Check): value is unknown[] {
  if (!isArray(value)) return false;
  for (let index = 0; index < value.length; index++) {
    const item: unknown = value[index];
    if (!(walker ? at(index, item, check) : check(item))) return false;
  }
  return true;
}
