import { membersAsSent } from "../checks/rounded.js";
import { toJson } from "../wire/to-json.js";
import { textContent, type Reading } from "./result.js";
import type { Value } from "./types.js";

/** Under `fieldNames`, a model reads whole JSON under the names that it writes. Every digit is kept. */
export function withProgramNames(
  reading: Reading,
  result: Value | undefined,
): Reading {
  const names = result?.check.names;
  if (!names || reading.whole === undefined) return reading;
  try {
    const whole = toJson(names.toProgram(membersAsSent(reading.whole)([])));
    return { content: [textContent(whole)], whole };
  } catch {
    // It is no JSON.
    return reading;
  }
}
