// The checks of a declared property. `undefined` counts as absent, since JSON leaves it out.
// An engine inlines only so much into one guard, unless a function is tiny. So each of these is one test and one call.
// `=== true` tells it that an answer is a boolean, which spares each guard a test of its truth.
import { isAnything } from "./checks.js";
import { at, walker, wrongType, type Check } from "./walk.js";

const isMissing: Check = () => wrongType("a required property", "required");

function enterRequired(key: string, value: unknown, check: Check): boolean {
  return at(key, value, value === undefined ? isMissing : check, "required");
}

function present(key: string, value: unknown, check: Check): boolean {
  return at(key, value, check, "optional") === true;
}

/** A walker must know that a `null` is required, where another part of the schema would let it be absent. */
export function requiredNull(key: string): boolean {
  return !walker || enterRequired(key, null, isAnything);
}

export function required(key: string, value: unknown, check: Check): boolean {
  if (walker) return enterRequired(key, value, check) === true;
  return value !== undefined && check(value) === true;
}

export function optional(key: string, value: unknown, check: Check): boolean {
  return value === undefined || present(key, value, check);
}

/** Required, and may be null. */
export function nullable(key: string, value: unknown, check: Check): boolean {
  return value === null ? requiredNull(key) : required(key, value, check);
}

/** Optional, and may be null. */
export function nullish(key: string, value: unknown, check: Check): boolean {
  return value === null || optional(key, value, check);
}
