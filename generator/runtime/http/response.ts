import { CallError, disconnected, type InvalidResponse } from "./call-error.js";
import { responseIssues, type Check, type Issue } from "../checks/issues.js";
import type { Answer, Reader } from "./operation.js";

export const MAX_RESPONSE_BYTES = 2 ** 27;

function errorOf(answer: Answer, issues: Issue[]): CallError {
  return new CallError(answer.ok ? "invalid-response" : "http", {
    ...answer.details,
    issues,
  });
}

/** Fails a call whose body is not what the spec declares. */
export function reject(answer: Answer, expectation: string): never {
  throw errorOf(answer, [{ message: `Expected ${expectation}`, path: [] }]);
}

export async function validated(
  answer: Answer,
  data: unknown,
  check: Check,
): Promise<unknown> {
  const issues = responseIssues(check, data);
  if (issues.length) {
    const error = errorOf(answer, issues);
    if (!answer.ok || !answer.client.onInvalidResponse) throw error;
    answer.endDeadline();
    await answer.client.onInvalidResponse(error as InvalidResponse);
  }
  return data;
}

/** Keeps a text for errors, without any credential that the server echoes. Only a success is read as it came. */
export function noted(answer: Answer, text: string): string {
  let shown = text;
  for (const secret of answer.secrets) {
    // A shorter secret could be any word of a message.
    if (secret.length > 7) shown = shown.replaceAll(secret, "***");
  }
  answer.details.text = shown;
  return answer.ok ? text : shown;
}

/** Reads the whole body, and stops as soon as it passes the limit. */
export async function readText(
  answer: Answer,
  charset?: string,
): Promise<string> {
  const decoder = new TextDecoder(charset);
  let room = answer.client.maxResponseBytes ?? MAX_RESPONSE_BYTES;
  let text = "";
  // The last chunk is held back, since decoding is much quicker where it is the only one.
  let last: Uint8Array | undefined;
  for (
    let chunk;
    (chunk = (await answer.source?.read().catch(disconnected))?.value);
  ) {
    room -= chunk.length;
    if (room < 0) reject(answer, "at most maxResponseBytes");
    if (last) text += decoder.decode(last, { stream: true });
    last = chunk;
  }
  return noted(answer, text + decoder.decode(last));
}

export function parsed(answer: Answer, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return reject(answer, "JSON");
  }
}

export async function readJsonText(answer: Answer): Promise<string> {
  const text = await readText(answer);
  if (!/json/i.test(answer.details.headers.get("content-type") ?? "json")) {
    reject(answer, "a JSON content-type");
  }
  return text;
}

export function json(check: Check): Reader {
  return async (answer) =>
    validated(answer, parsed(answer, await readJsonText(answer)), check);
}

/** No body is declared. That of a failure is still kept as text, since it may say why. */
export async function empty(answer: Answer): Promise<undefined> {
  if (!answer.ok) await readText(answer);
}
