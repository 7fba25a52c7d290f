import type { Check } from "../checks/issues.js";
import type { Answer, Reader } from "./operation.js";
import {
  parsed,
  readJsonText,
  readText,
  reject,
  validated,
} from "./response.js";

/** Parses JSON. It gets the check so that it can revive dates and bigints. */
export type Parse = (text: string, check: Check) => unknown;

export function parsedBy(
  answer: Answer,
  text: string,
  check: Check,
  parse: Parse | undefined,
): unknown {
  if (!parse) return parsed(answer, text);
  try {
    return parse(text, check);
  } catch {
    return reject(answer, "JSON");
  }
}

/** As `json`, with another parser. */
export function jsonBy(check: Check, parse: Parse): Reader {
  return async (answer) => {
    const text = await readJsonText(answer);
    return validated(answer, parsedBy(answer, text, check, parse), check);
  };
}

/** JSON that the spec declares under a type that does not say so, such as `text/plain`. */
export function unlabelledJson(check: Check, parse?: Parse): Reader {
  return async (answer) => {
    const text = await readText(answer);
    return validated(answer, parsedBy(answer, text, check, parse), check);
  };
}
