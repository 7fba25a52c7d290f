import { exchange, release } from "./attempt.js";
import { CallError, nameOperation, refusalOf } from "./call-error.js";
import type { Call, Client, Input, Success } from "./call-types.js";
import type { Attempt, Draft, Operation, OperationInfo } from "./operation.js";
import { authorize, draftOf } from "./request.js";
import { canSendAgain, retryDelay } from "./retry.js";
import { sleep, startTimer, throwIfAborted, unlessAborted } from "./timers.js";

const DEFAULT_TIMEOUT_MS = 60_000;
const UNAUTHORIZED = 401;

interface FailedAttempt {
  readonly ok: false;
  readonly request: Attempt;
  readonly error: CallError;
}

/** Whether the API itself has refused a credential that a function could replace. */
function needsNewCredential({ request, error }: FailedAttempt): boolean {
  return (
    error.status === UNAUTHORIZED &&
    request.renewable.size > 0 &&
    request.lastHop?.isTrusted !== false
  );
}

function hasNewCredential({ renewable, rejected }: Attempt): boolean {
  // A login is an object, so values are compared as JSON.
  return [...renewable].some(
    ([scheme, secret]) =>
      JSON.stringify(secret) !== JSON.stringify(rejected?.get(scheme)),
  );
}

async function authorizeAndSend(
  request: Attempt,
  unauthorized: FailedAttempt | undefined,
): Promise<Success<unknown>> {
  await authorize(request).catch((cause) => {
    throw refusalOf(cause);
  });
  if (unauthorized) {
    const isWorthSending =
      hasNewCredential(request) && canSendAgain(unauthorized.request);
    if (!isWorthSending) throw unauthorized.error;
  }
  return exchange(request);
}

/** Makes one attempt, within its deadline. `unauthorized` is the attempt before, if this one is to mend its 401. */
async function attempt(
  draft: Draft,
  number: number,
  unauthorized?: FailedAttempt,
): Promise<Success<unknown> | FailedAttempt> {
  const { client, options, operation } = draft;
  const timeoutMs = options.timeoutMs ?? client.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  const controller = new AbortController();
  const deadline = startTimer(timeoutMs);
  const timedOut = deadline.elapsed.then(() => {
    const cause = new Error(`No complete answer came within ${timeoutMs} ms`);
    throw new CallError("timeout", { cause });
  });
  const request: Attempt = {
    ...draft,
    headers: new Headers(draft.headers),
    number,
    signal: controller.signal,
    endDeadline: deadline.cancel,
    renewable: new Map(),
    rejected: unauthorized?.request.renewable,
  };
  try {
    throwIfAborted(options.signal);
    const sent = authorizeAndSend(request, unauthorized);
    return await unlessAborted(Promise.race([sent, timedOut]), options.signal);
  } catch (error) {
    controller.abort();
    release(request);
    throwIfAborted(options.signal);
    if (!(error instanceof CallError)) throw error;
    nameOperation(error, operation);
    return { ok: false, request, error };
  } finally {
    deadline.cancel();
  }
}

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
