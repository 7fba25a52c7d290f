// Every body and every item of a stream passes through here, to be parsed and held to its schema.
import { findingsOf, type Finding } from "../../checks/findings.js";
import { asResponse, type Check } from "../../checks/walk.js";
import { defer } from "../../drift/defer.js";
import { responseFindings } from "../../drift/report.js";
import { mismatchError, reject } from "./answer.js";
import type { InvalidResponse } from "../call-error.js";
import { driftModeOf, noteDrift } from "./drift.js";
import type { Answer } from "../operation.js";

const DEFERRED = "The rest of the answer can be read: see driftOf";

/** Parses JSON. It gets the check so that it can revive dates and bigints. */
export type Parse = (text: string, check: Check) => unknown;

/** The value of a JSON text, which is not yet validated. */
export function parsed(
  answer: Answer,
  text: string,
  check: Check,
  parse?: Parse,
): unknown {
  try {
    return parse ? parse(text, check) : JSON.parse(text);
  } catch {
    return reject(answer, "JSON", text ? "contentMediaType" : "required");
  }
}

/** Whether the value could be delivered, with each property that lacks its type set to throw. */
function deferAll(answer: Answer, findings: readonly Finding[]): boolean {
  const wrong = findings.filter(({ breaksType }) => breaksType);
  if (wrong.some(({ steps }) => steps.length === 0)) return false;
  // The answer's text moves on with each item of a stream.
  const asItCame = { ...answer };
  for (const finding of wrong) {
    defer(finding, answer.text, () =>
      mismatchError(asItCame, [finding], DEFERRED),
    );
  }
  return true;
}

/** The value that the caller gets. One that fits is checked once, and not touched. */
export async function validated(
  answer: Answer,
  value: unknown,
  check: Check,
): Promise<unknown> {
  const first = asResponse(true, () => findingsOf(check, value));
  if (first.length === 0) return value;
  let all: Finding[] | undefined;
  const findAll = (): Finding[] => (all ??= responseFindings(check, value));
  noteDrift(answer, findAll);
  const mode = driftModeOf(answer);
  if (mode === "pass") return value;
  // An undeclared status borrows the schema of another, so a body that departs from it may be anything.
  const mayDefer = mode === "defer" && !answer.isUndeclared;
  if (mayDefer && deferAll(answer, findAll())) return value;
  const { client, endDeadline } = answer.request;
  const error = mismatchError(answer, first);
  if (!answer.ok || !client.onInvalidResponse) throw error;
  endDeadline();
  await client.onInvalidResponse(error as InvalidResponse);
  return value;
}

export function validatedJson(
  answer: Answer,
  text: string,
  check: Check,
  parse?: Parse,
): Promise<unknown> {
  return validated(answer, parsed(answer, text, check, parse), check);
}
