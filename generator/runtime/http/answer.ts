import type { Issue } from "../checks/issues.js";
import { CallError } from "./call-error.js";
import type { Answer, Attempt } from "./operation.js";
import { maskBody, maskHeaders } from "./secrets.js";

/** An error about an answer, without any credential that the answer echoes. */
export function answerError(
  kind: "api" | "http" | "invalid-response",
  { request, status, headers, text }: Answer,
  details: { body?: unknown; issues?: readonly Issue[] },
): CallError {
  return new CallError(kind, {
    operation: request.operation,
    status,
    headers: maskHeaders(headers, request.secrets),
    text: maskBody(text, request.secrets),
    ...details,
  });
}

/** The error for a body that is not what the spec declares. A failure is then merely an undeclared one. */
export function mismatchError(
  answer: Answer,
  issues: readonly Issue[],
): CallError {
  return answerError(answer.ok ? "invalid-response" : "http", answer, {
    issues,
  });
}

/** Fails a call whose body is wrong as a whole. */
export function reject(answer: Answer, expectation: string): never {
  const issue = { message: `Expected ${expectation}`, path: [] };
  throw mismatchError(answer, [issue]);
}

export function networkError(
  { operation }: Attempt,
  cause: unknown,
): CallError {
  return new CallError("network", { operation, cause });
}
