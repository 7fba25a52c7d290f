// What the status of a reply means to an operation.
import type { Draft, Operation, Reader } from "../operation.js";

/** The reader of the exact status, else of its range such as `4XX`. */
export function declaredReader(
  { responses }: Operation,
  status: number,
): Reader | undefined {
  return responses[status] ?? responses[`${String(status).charAt(0)}XX`];
}

/** Successes are listed first, and one that is not declared must pass for the first that is. */
export function fallbackReader(
  { responses }: Operation,
  ok: boolean,
): Reader | undefined {
  return ok ? Object.values(responses)[0] : responses["default"];
}

/** Whether `response()` is to get a reply: a success, or a 3xx that the spec declares. */
export function isHandedOver(
  { handover, operation }: Draft,
  status: number,
): boolean {
  if (!handover.isWanted || status < 200 || status >= 400) return false;
  return status < 300 || declaredReader(operation, status) !== undefined;
}
