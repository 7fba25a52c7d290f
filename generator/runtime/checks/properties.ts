// The checks of a declared property. `undefined` counts as absent, since JSON leaves it out.
// `=== true` tells the engine that an answer is a boolean, which spares each guard a test of its truth.
import { isAnything } from "./checks.js";
import { at, walker, wrongType, type Check } from "./walk.js";

const isMissing: Check = () => wrongType("a required property", "required");

export function required(key: string, value: unknown, check: Check): boolean {
  if (!walker) return value !== undefined && check(value) === true;
  const test = value === undefined ? isMissing : check;
  return walker.enter(key, value, test, "required") === true;
}

export function optional(key: string, value: unknown, check: Check): boolean {
  if (value === undefined) return true;
  return at(key, value, check, "optional") === true;
}

/** Required, and may be null. */
export function nullable(key: string, value: unknown, check: Check): boolean {
  if (value !== null) return required(key, value, check);
  return !walker || walker.enter(key, value, isAnything, "required") === true;
}

/** Optional, and may be null. */
export function nullish(key: string, value: unknown, check: Check): boolean {
  return value === null || optional(key, value, check);
}
