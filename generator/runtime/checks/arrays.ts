import { at, expected, run, type Check } from "./walk.js";

export function minItems(value: readonly unknown[], limit: number): boolean {
  return (
    value.length >= limit || expected(`an array of length ${limit} or more`)
  );
}

export function maxItems(value: readonly unknown[], limit: number): boolean {
  return (
    value.length <= limit || expected(`an array of length ${limit} or less`)
  );
}

/** Checks the first items by position, and the others with `rest`. */
export function tupleItems(
  value: readonly unknown[],
  prefix: readonly Check[],
  rest: Check,
): boolean {
  for (let index = 0; index < value.length; index++) {
    if (!at(index, value[index], prefix[index] ?? rest)) return false;
  }
  return true;
}

export function contains(
  value: readonly unknown[],
  check: Check,
  min: number,
  max = Infinity,
): boolean {
  const count = value.filter((item) => run(check, item)).length;
  if (count < min)
    return expected(`an array with ${min} or more matching items`);
  return (
    count <= max || expected(`an array with ${max} or fewer matching items`)
  );
}
