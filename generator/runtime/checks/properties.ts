// The checks of a declared property. `undefined` counts as absent, since JSON leaves it out.
// They are tiny, for the engine to inline, and nest few calls, since the stack limits how deep a value may be.
// `=== true` tells the engine that an answer is a boolean, which spares each guard a test of its truth.
import { isAnything } from "./checks.js";
import { at, walker, wrongType, type Check } from "./walk.js";

const isMissing: Check = () => wrongType("a required property", "required");

/** A walker must know that a `null` is required, where another part of the schema would let it be absent. */
export function requiredNull(key: string): boolean {
  return !walker || required(key, null, isAnything);
}

export function required(key: string, value: unknown, check: Check): boolean {
  if (!walker) return value !== undefined && check(value) === true;
  const test = value === undefined ? isMissing : check;
  return walker.enter(key, value, test, "required") === true;
}

export function optional(key: string, value: unknown, check: Check): boolean {
  return value === undefined || at(key, value, check, "optional") === true;
}

/** Required, and may be null. */
export function nullable(key: string, value: unknown, check: Check): boolean {
  return value === null ? requiredNull(key) : required(key, value, check);
}

/** Optional, and may be null. */
export function nullish(key: string, value: unknown, check: Check): boolean {
  return value === null || optional(key, value, check);
}
