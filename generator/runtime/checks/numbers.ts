import { isInteger } from "./checks.js";
import { inResponse } from "./issues.js";
import { expected } from "./walk.js";

type Numeric = number | bigint;

export function isInt64(value: unknown): value is number {
  return (
    Number.isSafeInteger(value) ||
    (isInteger(value) &&
      (!inResponse ||
        expected(
          'an integer that a number holds exactly; generate with int64: "bigint"',
        )))
  );
}

export function atLeast(value: Numeric, limit: number): boolean {
  return value >= limit || expected(`a number of at least ${limit}`);
}

export function atMost(value: Numeric, limit: number): boolean {
  return value <= limit || expected(`a number of at most ${limit}`);
}

export function above(value: Numeric, limit: number): boolean {
  return value > limit || expected(`a number above ${limit}`);
}

export function below(value: Numeric, limit: number): boolean {
  return value < limit || expected(`a number below ${limit}`);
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
  return rest === 0n || expected(`a multiple of ${step}`);
}
