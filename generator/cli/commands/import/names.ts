import { camelCase } from "../../../support/words.js";
import type { Fields } from "./fragment.js";

/** The first of some names that is not taken. A number is the last resort. */
export function freeName(
  candidates: readonly string[],
  taken: { has(name: string): boolean },
): string {
  let name = candidates.find((candidate) => !taken.has(candidate));
  for (let number = 2; name === undefined; number++) {
    const numbered = `${candidates.at(-1)}${number}`;
    if (!taken.has(numbered)) name = numbered;
  }
  return name;
}

/** A name as a key of `components`, which a reference can hold without escapes. */
export function keyOf(name: string): string {
  return name.replace(/[^\p{L}\p{N}._-]+/gu, "_") || "_";
}

/** The name of a security scheme that a page gives none. Several keys are told apart by their headers. */
export function schemeNameOf({ scheme, name }: Fields, keys = 1): string {
  if (scheme) return `${scheme}Auth`;
  return keys === 1 ? "apiKey" : camelCase(String(name));
}

/** Whether a text is in ASCII, and so gives an id that a caller can type. */
export function isFitForId(text: string): boolean {
  return /^[A-Za-z][ -$&-~]*$/.test(text);
}
