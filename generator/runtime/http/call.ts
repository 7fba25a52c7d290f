import { CallError, disconnected } from "./call-error.js";
import type { Call, Client, Input, Success } from "./call-types.js";
import { within } from "./deadline.js";
import type { Answer, Draft, Operation } from "./operation.js";
import { completed, draftOf } from "./request.js";
import { readText } from "./response.js";
import { retryDelay } from "./retry.js";
import { close, follow } from "./transport.js";

/** Passes on a refusal of ours, and turns what a value or a credential function threw into one. */
function refusal(cause: unknown): never {
  throw (cause as CallError | undefined)?.kind === "invalid-request"
    ? cause
    : new CallError("invalid-request", {
        issues: [{ message: `${cause}`, path: [] }],
        cause,
      });
}

async function attempt(
  draft: Draft,
  signal: AbortSignal,
  endDeadline: () => void,
): Promise<Success<unknown>> {
  const request = await completed(draft).catch(refusal);
  const { ok, status, headers, body } = await follow(request, signal).catch(
    disconnected,
  );
  const details = { status, headers, text: "" };
  const answer: Answer = Object.assign(request, {
    ok,
    details,
    source: body?.getReader(),
    endDeadline,
  });

  try {
    signal.throwIfAborted();
    draft.source = answer.source;
    const { responses } = request;
    // A success that is not declared must pass for the first one that is.
    const read =
      responses[status] ??
      responses[`${(status / 100) | 0}XX`] ??
      (ok ? Object.values(responses)[0] : responses["default"]);
    const data = await (read ?? readText)(answer);
    if (ok) return { ok, data, status, headers };
    throw new CallError(read ? "api" : "http", {
      ...details,
      body: read && data,
    });
  } finally {
    close(answer.source);
  }
}

export async function perform(
  client: Client,
  options: Input = {},
  operation: Operation,
): Promise<Success<unknown>> {
  const { signal } = options;
  const draft = await draftOf(client, options, operation).catch(refusal);
  for (let retried = 0; ; retried++) {
    const controller = new AbortController();
    try {
      const success = await within(
        options.timeoutMs ?? client.timeoutMs ?? 60_000,
        signal,
        (endDeadline) => attempt(draft, controller.signal, endDeadline),
      );
      if (success) return success;
      throw new CallError("timeout", {
        cause: new Error("timeoutMs"),
      });
    } catch (error) {
      controller.abort();
      // Another `fetch` may ignore the signal.
      close(draft.source);
      signal?.throwIfAborted();
      if (!(error instanceof CallError)) throw error;
      error.message = `${draft.method} ${draft.path}: ${error.message}`;
      const delay =
        retried < (options.retries ?? client.retries ?? 2) &&
        retryDelay(draft, error, retried);
      if (!delay) throw error;
      await within(delay, signal);
    }
  }
}

export function toCall<Data, Failure>(
  success: Promise<Success<unknown>>,
): Call<Data, Failure> {
  const body = success.then(({ data }) => data);
  // `result` goes through `body`, so that its rejection counts as handled.
  const result = (): Promise<unknown> =>
    body.then(
      () => success,
      (error) => {
        if (error instanceof CallError) return { ok: false, error };
        throw error;
      },
    );
  return Object.assign(body, { result }) as Call<Data, Failure>;
}

export function call<Data, Failure>(
  client: Client,
  options: Input | undefined,
  operation: Operation,
): Call<Data, Failure> {
  return toCall(perform(client, options, operation));
}
