import { isNothing } from "./checks.js";
import { at, brokenRule, run, wrongType, type Check } from "./walk.js";

type Items = readonly unknown[];

export function minItems(value: Items, limit: number): boolean {
  return (
    value.length >= limit ||
    brokenRule(`an array of length ${limit} or more`, "minItems", limit)
  );
}

export function maxItems(value: Items, limit: number): boolean {
  return (
    value.length <= limit ||
    brokenRule(`an array of length ${limit} or less`, "maxItems", limit)
  );
}

/** As `minItems` and `maxItems`, for a tuple, whose type states its length. */
export function tupleLength(
  value: Items,
  min: number,
  max = Infinity,
): boolean {
  if (value.length < min)
    return wrongType(`an array of length ${min} or more`, "minItems", min);
  return (
    value.length <= max ||
    wrongType(`an array of length ${max} or less`, "maxItems", max)
  );
}

const isExtraItem: Check = () => wrongType("no value here", "items");

/** Checks the first items by position, and the others with `rest`. */
export function tupleItems(
  value: Items,
  prefix: readonly Check[],
  rest: Check,
): boolean {
  const others = rest === isNothing ? isExtraItem : rest;
  for (let index = 0; index < value.length; index++) {
    const role = index < prefix.length ? "position" : "entry";
    if (!at(index, value[index], prefix[index] ?? others, role)) return false;
  }
  return true;
}

export function contains(
  value: Items,
  check: Check,
  min: number,
  max = Infinity,
): boolean {
  const count = value.filter((item) => run(check, item)).length;
  if (count < min) {
    const expectation = `an array with ${min} or more matching items`;
    return min === 1
      ? brokenRule(expectation, "contains")
      : brokenRule(expectation, "minContains", min);
  }
  return (
    count <= max ||
    brokenRule(
      `an array with ${max} or fewer matching items`,
      "maxContains",
      max,
    )
  );
}
