import { expected } from "./walk.js";

/** JSON Schema counts code points, where `length` counts UTF-16 units. */
function codePoints(text: string): number {
  let count = 0;
  for (let index = 0; index < text.length; count++) {
    index += text.codePointAt(index)! > 0xffff ? 2 : 1;
  }
  return count;
}

export function minLength(value: string, limit: number): boolean {
  return (
    value.length >= 2 * limit ||
    codePoints(value) >= limit ||
    expected(`a string of length ${limit} or more`)
  );
}

export function maxLength(value: string, limit: number): boolean {
  return (
    value.length <= limit ||
    codePoints(value) <= limit ||
    expected(`a string of length ${limit} or less`)
  );
}

export function matches(value: string, pattern: RegExp): boolean {
  return (
    pattern.test(value) || expected(`a string that matches /${pattern.source}/`)
  );
}
