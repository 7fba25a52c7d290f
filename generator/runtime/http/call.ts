import { attempt, needsNewCredential } from "./attempt.js";
import { CallError, nameOperation, refusalOf } from "./call-error.js";
import type { Call, Client, Input, Success } from "./call-types.js";
import type { Draft, Operation, OperationInfo } from "./operation.js";
import { draftOf } from "./request.js";
import { retryDelay } from "./retry.js";
import { sleep } from "./timers.js";

/** Attempts a call until it succeeds or must not be repeated. The one replay after a 401 is not a retry. */
async function attemptUntilDone(draft: Draft): Promise<Success<unknown>> {
  let attempts = 0;
  let hasReplayed = false;
  for (let retried = 0; ; retried++) {
    let outcome = await attempt(draft, ++attempts);
    if (!outcome.ok && !hasReplayed && needsNewCredential(outcome)) {
      hasReplayed = true;
      const unauthorized = outcome;
      outcome = await attempt(draft, attempts + 1, unauthorized);
      const wasSent = outcome.ok || outcome.error !== unauthorized.error;
      if (wasSent) attempts++;
      else outcome = unauthorized;
    }
    if (outcome.ok) return outcome;
    const delay = retryDelay(outcome.request, outcome.error, retried);
    if (delay === undefined) throw outcome.error;
    await sleep(delay, draft.options.signal);
  }
}

export async function perform(
  client: Client,
  options: Input = {},
  operation: Operation,
): Promise<Success<unknown>> {
  let draft: Draft;
  try {
    draft = draftOf(client, options, operation);
  } catch (cause) {
    const error = refusalOf(cause);
    nameOperation(error, operation);
    throw error;
  }
  return attemptUntilDone(draft);
}

const operations = new WeakMap<Success<unknown>, OperationInfo>();

/** The operation behind what `result()` gave, for an error that is found later, as in paging. */
export function operationOf(
  success: Success<unknown>,
): OperationInfo | undefined {
  return operations.get(success);
}

export function toCall<Data, Failure>(
  pending: Promise<Success<unknown>>,
  operation: OperationInfo,
): Call<Data, Failure> {
  const body = pending.then(({ data }) => data);
  async function result(): Promise<unknown> {
    try {
      // Waiting for `body` makes its rejection count as handled.
      await body;
    } catch (error) {
      if (error instanceof CallError) return { ok: false, error };
      throw error;
    }
    const success = await pending;
    operations.set(success, operation);
    return success;
  }
  return Object.assign(body, { result }) as Call<Data, Failure>;
}

export function call<Data, Failure>(
  client: Client,
  options: Input | undefined,
  operation: Operation,
): Call<Data, Failure> {
  return toCall(perform(client, options, operation), operation);
}
