import { camelCase, withWholePlurals } from "../../support/words.js";

/** Words, after any marks such as those of `_links` and `$filter`. */
const WORDS =
  /^([_$@]*)(\p{L}[\p{L}\p{M}\p{Nd}]*(?:[-_. ]+[\p{L}\p{M}\p{Nd}]+)*)$/u;
const CAMEL_CASE = /^\p{Ll}[\p{L}\p{M}\p{Nd}]*$/u;

/** The engine reads these by itself, and an object that lacks one still inherits it. */
function isSpecial(name: string): boolean {
  return name in Object.prototype || name === "toJSON" || name === "then";
}

/** `user_id` and `User-ID` give `userId`. A name that is no row of words, as `page[size]` and `+1` are not, stays. */
export function camelName(wire: string): string {
  const [, marks, words] = WORDS.exec(wire) ?? [];
  if (!words || CAMEL_CASE.test(words)) return wire;
  const name = marks + camelCase(withWholePlurals(words));
  return isSpecial(name) ? wire : name;
}
