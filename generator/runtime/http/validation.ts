// Every body and every item of a stream passes through here, to be parsed and held to its schema.
import { responseIssues, type Check } from "../checks/issues.js";
import { mismatchError, reject } from "./answer.js";
import type { InvalidResponse } from "./call-error.js";
import type { Answer } from "./operation.js";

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
    return reject(answer, "JSON");
  }
}

/** The value that the caller gets. */
export async function validated(
  answer: Answer,
  value: unknown,
  check: Check,
): Promise<unknown> {
  const issues = responseIssues(check, value);
  if (issues.length === 0) return value;
  const { client, endDeadline } = answer.request;
  const error = mismatchError(answer, issues);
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
