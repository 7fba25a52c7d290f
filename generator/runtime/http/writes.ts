// When a write may be sent again. A bundle that only reads has none of this.
import type { Attempt, Draft } from "./operation.js";
import { randomId } from "./random-id.js";
import { addHeader } from "./request.js";

const IDEMPOTENT_METHODS = ["PUT", "DELETE"];
const KEYED_METHODS = ["POST", "PATCH"];
const PRECONDITIONS = ["if-match", "if-none-match", "if-unmodified-since"];

/** Middleware may have added the header, and a redirect may have dropped it. */
function isConditional({ headers, lastHop }: Attempt): boolean {
  return PRECONDITIONS.some(
    (name) => headers.has(name) || lastHop?.headers.has(name),
  );
}

/** The step of every operation whose method is not a safe one. */
export function asWrite(request: Draft): void {
  const { client, options, operation } = request;
  const setting = options.idempotencyKey ?? client.idempotencyKey;
  let isIdempotent = IDEMPOTENT_METHODS.includes(operation.method);
  if (setting && KEYED_METHODS.includes(operation.method)) {
    // A key that the call gives in its own headers is kept.
    const header = setting === true ? "idempotency-key" : setting;
    addHeader(request, header, randomId());
    isIdempotent = true;
  }
  request.write = { isIdempotent, isConditional };
}
