import type { Check } from "../../checks/issues.js";
import type { Reader } from "../operation.js";
import { readJsonText, readText } from "./response.js";
import { validatedJson, type Parse } from "./validation.js";

/** As `json`, with another parser. */
export function jsonBy(check: Check, parse: Parse): Reader {
  return async (answer) => {
    const text = await readJsonText(answer);
    return validatedJson(answer, text, check, parse);
  };
}

/** JSON that the spec declares under a type that does not say so, such as `text/plain`. */
export function unlabelledJson(check: Check, parse?: Parse): Reader {
  return async (answer) => {
    const text = await readText(answer);
    return validatedJson(answer, text, check, parse);
  };
}
