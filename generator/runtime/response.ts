import { CallError } from "./call-error.js";
import { responseIssues, type Check } from "./issues.js";
import type { Answer, Reader } from "./operation.js";

/** Parses JSON. It gets the check so that it can revive dates and bigints. */
export type Parse = (text: string, check: Check) => unknown;

export const MAX_RESPONSE_BYTES = 134_217_728;

/** Fails a call whose body is not what the spec declares. */
export function reject(answer: Answer, expectation: string): never {
  throw new CallError(answer.ok ? "invalid-response" : "http", {
    ...answer.details,
    issues: [{ message: `Expected ${expectation}`, path: [] }],
  });
}

export function validated(
  answer: Answer,
  data: unknown,
  check: Check,
): unknown {
  const issues = responseIssues(check, data);
  if (issues.length === 0) return data;
  throw new CallError(answer.ok ? "invalid-response" : "http", {
    ...answer.details,
    issues,
    data,
  });
}

export function concat(chunks: Uint8Array[], size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** Reads the whole body, and stops as soon as it passes the limit. */
export async function readText(
  answer: Answer,
  charset?: string,
): Promise<string> {
  const limit = answer.request.client.maxResponseBytes ?? MAX_RESPONSE_BYTES;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let chunk; (chunk = (await answer.source?.read())?.value);) {
    size += chunk.length;
    if (size > limit) reject(answer, "a body within maxResponseBytes");
    chunks.push(chunk);
  }
  return (answer.details.text = new TextDecoder(charset).decode(
    concat(chunks, size),
  ));
}

export function parsed(answer: Answer, check: Check, parse?: Parse): unknown {
  const { text } = answer.details;
  try {
    return parse ? parse(text, check) : JSON.parse(text);
  } catch {
    return reject(answer, "JSON");
  }
}

export function json(check: Check, parse?: Parse): Reader {
  return async (answer) => {
    await readText(answer);
    const type = answer.details.headers.get("content-type") ?? "json";
    if (!answer.isMatched && !/json/i.test(type)) {
      reject(answer, "a JSON content-type");
    }
    return validated(answer, parsed(answer, check, parse), check);
  };
}

/** No body is declared. That of a failure is still kept as text, since it may say why. */
export async function empty(answer: Answer): Promise<undefined> {
  if (!answer.ok) await readText(answer);
}
