// `enums: "open"` and `unions: "open"` loosen a guard for the answers of a server that has moved on. Whatever holds a
// program to the spec runs the same guard by the rules as they are written.
import { anyOf, oneOf } from "./unions.js";
import type { Check } from "./walk.js";

let isAsWritten = false;

/** Runs a check with nothing opened. */
export function asWritten(value: unknown, check: Check): boolean {
  const previous = isAsWritten;
  isAsWritten = true;
  try {
    return check(value);
  } finally {
    isAsWritten = previous;
  }
}

export function opened(value: unknown, written: Check, loose: Check): boolean {
  return isAsWritten ? written(value) : loose(value);
}

/** The members of a `oneOf` may overlap once they are opened. */
export function openedOneOf(value: unknown, ...checks: Check[]): boolean {
  return isAsWritten ? oneOf(value, ...checks) : anyOf(value, ...checks);
}
