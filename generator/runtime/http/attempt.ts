import { CallError, nameOperation, refusalOf } from "./call-error.js";
import type { Success } from "./call-types.js";
import { exchange, release } from "./exchange.js";
import type { Attempt, Draft } from "./operation.js";
import { authorize } from "./request.js";
import { canSendAgain } from "./retry.js";
import { startTimer, throwIfAborted, unlessAborted } from "./timers.js";

const DEFAULT_TIMEOUT_MS = 60_000;
const UNAUTHORIZED = 401;

interface FailedAttempt {
  readonly ok: false;
  readonly request: Attempt;
  readonly error: CallError;
}

/** Whether the API itself has refused a credential that a function could replace. */
export function needsNewCredential({ request, error }: FailedAttempt): boolean {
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
export async function attempt(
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
    number,
    signal: controller.signal,
    endDeadline: deadline.cancel,
    renewable: new Map(),
    rejected: unauthorized?.request.renewable,
    // Engines are slow to add members after a spread.
    ...draft,
    headers: new Headers(draft.headers),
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
