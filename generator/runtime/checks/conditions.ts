import { asRule } from "./rules.js";
import { asResponse, brokenRule, run, type Check } from "./walk.js";

/** The verdict of JSON Schema itself. A response's wider `oneOf` would let a condition refuse more, not less. */
function holds(check: Check, value: unknown): boolean {
  return asResponse(false, () => run(check, value));
}

export function not(value: unknown, check: Check): boolean {
  return (
    !holds(check, value) ||
    brokenRule("a value that does not match the excluded schema", "not")
  );
}

/** `if` with one branch, which no type states. */
export function when(value: unknown, condition: Check, then: Check): boolean {
  return !holds(condition, value) || asRule(then, value);
}

/** As `when`, for `else` alone. */
export function unless(
  value: unknown,
  condition: Check,
  otherwise: Check,
): boolean {
  return holds(condition, value) || asRule(otherwise, value);
}

/** `if` with two branches. The value's type is their union. */
export function ifElse(
  value: unknown,
  condition: Check,
  then: Check,
  otherwise: Check,
): boolean {
  return holds(condition, value) ? then(value) : otherwise(value);
}

/** Keywords without a `type` speak only of the values of their own type. */
export function ifType(value: unknown, isType: Check, then: Check): boolean {
  return !run(isType, value) || then(value);
}
