import type { Check } from "../../checks/issues.js";
import { parseRevived } from "../../checks/revive.js";

/** How deep the lists and objects of a request may be nested, unless `maxDepth` says otherwise. */
export const DEFAULT_MAX_DEPTH = 64;

function occurrences(text: string, character: string): number {
  let count = 0;
  for (
    let at = text.indexOf(character);
    at >= 0;
    at = text.indexOf(character, at + 1)
  )
    count++;
  return count;
}

/** Looks at the text, so that a value that is too deep is never built. */
export function isTooDeep(json: string, maxDepth: number): boolean {
  // Most bodies have too few brackets to be too deep, and counting them is far quicker than following them.
  if (occurrences(json, "[") + occurrences(json, "{") <= maxDepth) return false;
  let depth = 0;
  let isInString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (isInString) {
      if (character === "\\") index++;
      else if (character === '"') isInString = false;
    } else if (character === '"') {
      isInString = true;
    } else if (character === "[" || character === "{") {
      if (++depth > maxDepth) return true;
    } else if (character === "]" || character === "}") {
      depth--;
    }
  }
  return false;
}

/** The value of JSON text, with the dates and bigints that `revivedBy` asks for; `undefined` where it is malformed. */
export function jsonValue(text: string, revivedBy?: Check): unknown {
  try {
    return revivedBy ? parseRevived(text, revivedBy) : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** As `jsonValue`, for JSON inside a parameter or a field. */
export function embeddedJsonValue(text: string, revivedBy?: Check): unknown {
  return isTooDeep(text, DEFAULT_MAX_DEPTH)
    ? undefined
    : jsonValue(text, revivedBy);
}
