import { isNumber } from "./checks.js";
import { wasRounded } from "./rounded.js";
import { brokenRule, wrongType } from "./walk.js";

type Numeric = number | bigint;

export function isDecimal(value: unknown): value is number {
  return (
    isNumber(value) &&
    (!wasRounded(value) ||
      wrongType(
        'a decimal that a number holds exactly; for every digit, give "decimal" a type in the option scalars',
        "format",
        "decimal",
      ))
  );
}

/** A `type: number` whose format says that it holds a long integer. */
export function isLongNumber(value: unknown): value is number {
  return (
    isNumber(value) &&
    (!Number.isInteger(value) ||
      !wasRounded(value) ||
      wrongType(
        'an integer that a number holds exactly; for every digit, give it type: integer and generate with int64: "bigint"',
        "format",
        "int64",
      ))
  );
}

/** An integer of any size, however it was rounded. */
export function isWholeNumber(value: unknown): value is number {
  return (
    isNumber(value) &&
    (Number.isInteger(value) || brokenRule("an integer", "type"))
  );
}

export function atLeast(value: Numeric, limit: number): boolean {
  return (
    value >= limit ||
    brokenRule(`a number of at least ${limit}`, "minimum", limit)
  );
}

export function atMost(value: Numeric, limit: number): boolean {
  return (
    value <= limit ||
    brokenRule(`a number of at most ${limit}`, "maximum", limit)
  );
}

export function above(value: Numeric, limit: number): boolean {
  return (
    value > limit ||
    brokenRule(`a number above ${limit}`, "exclusiveMinimum", limit)
  );
}

export function below(value: Numeric, limit: number): boolean {
  return (
    value < limit ||
    brokenRule(`a number below ${limit}`, "exclusiveMaximum", limit)
  );
}

/** The value as digits times a power of ten. */
function decimal(value: Numeric): [digits: bigint, exponent: number] {
  const [mantissa = "", exponent = 0] = String(value).split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  return [BigInt(whole + fraction), Number(exponent) - fraction.length];
}

/** Divides in decimal, since in binary 0.3 is no multiple of 0.1. */
export function multipleOf(value: Numeric, step: number): boolean {
  const [digits, exponent] = decimal(value);
  const [stepDigits, stepExponent] = decimal(step);
  const scale = 10n ** BigInt(Math.abs(exponent - stepExponent));
  const rest =
    exponent > stepExponent
      ? (digits * scale) % stepDigits
      : digits % (stepDigits * scale);
  return rest === 0n || brokenRule(`a multiple of ${step}`, "multipleOf", step);
}
