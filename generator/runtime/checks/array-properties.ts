// The checks of a property that is an array. Each takes the check of an item, which spares a guard a function for the array.
import { isArrayOf } from "./checks.js";
import { nullable, optional, required } from "./properties.js";
import { walker, type Check } from "./walk.js";

function arrayCheck(item: Check): Check {
  return (value) => isArrayOf(value, item);
}

export function requiredArray(
  key: string,
  value: unknown,
  item: Check,
): boolean {
  return walker
    ? required(key, value, arrayCheck(item))
    : isArrayOf(value, item);
}

export function optionalArray(
  key: string,
  value: unknown,
  item: Check,
): boolean {
  if (value === undefined) return true;
  return walker
    ? optional(key, value, arrayCheck(item))
    : isArrayOf(value, item);
}

export function nullableArray(
  key: string,
  value: unknown,
  item: Check,
): boolean {
  if (walker) return nullable(key, value, arrayCheck(item));
  return value === null || isArrayOf(value, item);
}

export function nullishArray(
  key: string,
  value: unknown,
  item: Check,
): boolean {
  return value === null || optionalArray(key, value, item);
}
