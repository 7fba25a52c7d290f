// When a write may be sent again. A bundle that only reads has none of this.
import type { CallError } from "../call-error.js";
import type { Attempt, Draft } from "../operation.js";
import { randomId } from "../../wire/random-id.js";
import { mayBecomeGet } from "./redirected-method.js";
import { addHeader } from "../request/request.js";
import { isIdempotent, TOO_MANY_REQUESTS } from "./retry.js";

const IDEMPOTENT_METHODS = ["PUT", "DELETE"];
const KEYED_METHODS = ["POST", "PATCH"];
const PRECONDITIONS = ["if-match", "if-none-match", "if-unmodified-since"];

/** How APIs name a key that the caller may give among its own headers. */
const KEY_HEADER = /idempoten|^repeatability-|request-id$/;

/** Middleware may have added the header, and a redirect may have dropped it. */
function isConditional({ headers, lastHop }: Attempt): boolean {
  return PRECONDITIONS.some(
    (name) => headers.has(name) || lastHop?.headers.has(name),
  );
}

/** Whether the server has acted, or may have, so that a repeat would do harm or mislead. */
function mustNotRepeat(request: Attempt, { status = 0 }: CallError): boolean {
  const { lastHop, operation, redirectedTo } = request;
  if (!lastHop) return false;
  // A redirect that turns a write into a GET says that the server has acted. One that `fetch` hid may have done so.
  const hasActed = lastHop.method !== operation.method || redirectedTo;
  if (hasActed && !isIdempotent(request)) return true;
  // Once such a write is applied its precondition no longer holds, so a repeat would report a false 412.
  const wasRefused = status >= 400 && status < 500;
  return isConditional(request) && !wasRefused;
}

/** An attempt has no hop where it ended while it waited for a credential. */
function isSafeToRepeat(request: Attempt, { status }: CallError): boolean {
  const hadNoEffect = !request.lastHop || status === TOO_MANY_REQUESTS;
  return hadNoEffect || isIdempotent(request);
}

/** The step of every operation whose method is not a safe one. */
export function asWrite(request: Draft): void {
  const { client, options, operation } = request;
  const setting = options.idempotencyKey ?? client.idempotencyKey;
  const keyHeader =
    typeof setting === "string" ? setting.toLowerCase() : "idempotency-key";
  let isRepeatable = IDEMPOTENT_METHODS.includes(operation.method);
  if (setting && KEYED_METHODS.includes(operation.method)) {
    // A key that the call gives in its own headers is kept.
    addHeader(request, keyHeader, randomId());
    isRepeatable = true;
  }
  request.write = {
    isIdempotent: (attempt) => isRepeatable && !isConditional(attempt),
    isKey: (name) => name === keyHeader || KEY_HEADER.test(name),
    isSafeToRepeat,
    mustNotRepeat,
  };
  mayBecomeGet(request);
}
