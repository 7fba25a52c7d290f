import { CallError, nameOperation, refusalOf } from "../call-error.js";
import { exchange, release } from "./exchange.js";
import type { Attempt, Draft, Outcome } from "../operation.js";
import { authorize } from "../request/request.js";
import { startTimer, throwIfAborted, unlessAborted } from "./timers.js";

const DEFAULT_TIMEOUT_MS = 60_000;

/** Makes one attempt, within its deadline. */
export async function attempt(draft: Draft, number: number): Promise<Outcome> {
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
    // Engines are slow to add members after a spread.
    ...draft,
    headers: new Headers(draft.headers),
  };
  try {
    throwIfAborted(options.signal);
    const sent = authorize(request).then(
      () => exchange(request),
      (cause) => {
        throw refusalOf(cause);
      },
    );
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
