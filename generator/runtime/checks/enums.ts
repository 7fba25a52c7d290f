import { optional, required, requiredNull } from "./properties.js";
import { brokenRule, walker, type Check } from "./walk.js";

type Values = readonly unknown[];

/** A message names no more of an enum's values than this. */
const MAX_NAMED_VALUES = 20;

/** Fails a value that is not in the list. The message is built only for a walker. */
export function unlisted(values: Values, keyword = "enum"): false {
  if (!walker) return false;
  const named = values
    .slice(0, MAX_NAMED_VALUES)
    .map((value) => JSON.stringify(value));
  const others = values.length - named.length;
  if (others > 0) named.push(`one of ${others} more`);
  const expectation = named.join(" or ");
  walker.fault({ keyword, expectation, listed: values, breaksType: true });
  return false;
}

export function isOneOf(value: unknown, values: Values): boolean {
  return values.includes(value) || unlisted(values);
}

export function isConstant(value: unknown, constant: unknown): boolean {
  return value === constant || unlisted([constant], "const");
}

/** Whether an integer has no bit but those of `flags`. The `&` of numbers would drop all but 32. */
export function withinFlags(value: number, flags: number): boolean {
  return (
    (BigInt(value) & BigInt(flags)) === BigInt(value) ||
    brokenRule("a combination of the listed flags", "enum")
  );
}

function among(values: Values): Check {
  return (value) => isOneOf(value, values);
}

// Enums are common in properties, and these spare each of them a function of its own. V8 runs `indexOf` faster than `includes`.

export function requiredOneOf(
  key: string,
  value: unknown,
  values: Values,
): boolean {
  return values.indexOf(value) >= 0 || required(key, value, among(values));
}

function presentOneOf(key: string, value: unknown, values: Values): boolean {
  return values.indexOf(value) >= 0 || optional(key, value, among(values));
}

export function optionalOneOf(
  key: string,
  value: unknown,
  values: Values,
): boolean {
  return value === undefined || presentOneOf(key, value, values);
}

export function nullableOneOf(
  key: string,
  value: unknown,
  values: Values,
): boolean {
  return value === null ? requiredNull(key) : requiredOneOf(key, value, values);
}

export function nullishOneOf(
  key: string,
  value: unknown,
  values: Values,
): boolean {
  return value === null || optionalOneOf(key, value, values);
}
