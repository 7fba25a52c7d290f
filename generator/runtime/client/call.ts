import { attempt } from "./transport/attempt.js";
import { CallError, nameOperation, refusalOf } from "./call-error.js";
import type { Call, Client, Input, Success } from "./call-types.js";
import type { Draft, Handover, Operation } from "./operation.js";
import { draftOf } from "./request/request.js";
import { retryDelay } from "./transport/retry.js";
import { sleep } from "./transport/timers.js";

/** Attempts a call until it succeeds or must not be repeated. The one replay after a 401 is not a retry. */
async function attemptUntilDone(draft: Draft): Promise<Success<unknown>> {
  let number = 1;
  for (let retried = 0; ; retried++) {
    let outcome = await attempt(draft, number);
    if (!outcome.ok && outcome.request.replay) {
      outcome = await outcome.request.replay(draft, outcome);
    }
    if (outcome.ok) return outcome;
    const delay = retryDelay(outcome.request, outcome.error, retried);
    if (delay === undefined) throw outcome.error;
    await sleep(delay, draft.options.signal);
    number = outcome.request.number + 1;
  }
}

export async function perform(
  client: Client,
  options: Input = {},
  operation: Operation,
  handover: Handover = {},
  credentials: Draft["credentials"] = new Map(),
): Promise<Success<unknown>> {
  let draft: Draft;
  try {
    draft = (operation.draft ?? draftOf)(
      client,
      options,
      operation,
      handover,
      credentials,
    );
  } catch (cause) {
    const error = refusalOf(cause);
    nameOperation(error, operation);
    throw error;
  }
  return attemptUntilDone(draft);
}

/** An answer can be read only once. */
function refuseSecondReading(): never {
  throw new TypeError("Call response() at once, and do not await the call too");
}

export function toCall<Data, Failure, DeclaredHeaders, Ok>(
  pending: Promise<Success<unknown>>,
  handover: Handover,
): Call<Data, Failure, DeclaredHeaders, Ok> {
  const body = pending.then(({ data }) =>
    handover.response ? refuseSecondReading() : data,
  );
  async function result(): Promise<unknown> {
    try {
      // Waiting for `body` makes its rejection count as handled.
      await body;
    } catch (error) {
      if (error instanceof CallError) return { ok: false, error };
      throw error;
    }
    return pending;
  }
  async function response(): Promise<Response> {
    handover.isWanted = true;
    // The caller hears of a failure through the promise that is returned here.
    body.catch(() => {});
    await pending;
    return handover.response ?? refuseSecondReading();
  }
  const methods = { result, response };
  return Object.assign(body, methods) as Call<
    Data,
    Failure,
    DeclaredHeaders,
    Ok
  >;
}

export function call<Data, Failure, DeclaredHeaders, Ok>(
  client: Client,
  options: Input | undefined,
  operation: Operation,
): Call<Data, Failure, DeclaredHeaders, Ok> {
  const handover: Handover = {};
  const pending = perform(client, options, operation, handover);
  return toCall(pending, handover);
}
