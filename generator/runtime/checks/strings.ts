import { brokenRule } from "./walk.js";

/** A code point above this takes two units. */
const LAST_SINGLE_UNIT = 0xffff;

/** JSON Schema counts code points, where `length` counts UTF-16 units. */
function codePoints(text: string): number {
  let count = 0;
  for (let index = 0; index < text.length; count++) {
    index += text.codePointAt(index)! > LAST_SINGLE_UNIT ? 2 : 1;
  }
  return count;
}

/** The test of `length` spares most strings the count. */
export function minLength(value: string, limit: number): boolean {
  return (
    value.length >= 2 * limit ||
    codePoints(value) >= limit ||
    brokenRule(`a string of length ${limit} or more`, "minLength", limit)
  );
}

export function maxLength(value: string, limit: number): boolean {
  return (
    value.length <= limit ||
    codePoints(value) <= limit ||
    brokenRule(`a string of length ${limit} or less`, "maxLength", limit)
  );
}

export function matches(value: string, pattern: RegExp): boolean {
  return (
    pattern.test(value) ||
    brokenRule(
      `a string that matches /${pattern.source}/`,
      "pattern",
      pattern.source,
    )
  );
}
