import { CallError } from "./call-error.js";
import type { Call, Client, Input, Success } from "./call-types.js";
import { within } from "./deadline.js";
import type { Answer, Draft, Operation } from "./operation.js";
import { completed, draftOf } from "./request.js";
import { empty } from "./response.js";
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
  operation: Operation,
  signal: AbortSignal,
  endDeadline: () => void,
): Promise<Success<unknown>> {
  const request = await completed(draft, operation).catch(refusal);
  const { ok, status, headers, body } = await follow(request, signal);
  const details = { status, headers, text: "" };
  const source = body?.getReader();
  const answer: Answer = { request, ok, details, source, endDeadline };
  // Another `fetch` may ignore the signal.
  signal.onabort = () => close(source);
  try {
    signal.throwIfAborted();
    const { responses } = operation;
    // A success that is not declared must pass for the first one that is.
    const read =
      responses[status] ??
      responses[`${Math.floor(status / 100)}XX`] ??
      (ok ? Object.values(responses)[0] : responses["default"]);
    const data = await (read ?? empty)(answer);
    if (ok) return { ok, data, status, headers };
    throw new CallError(read ? "api" : "http", { ...details, body: data });
  } finally {
    close(answer.source);
  }
}

export async function perform(
  client: Client,
  options: Input = {},
  operation: Operation,
): Promise<Success<unknown>> {
  const {
    signal,
    timeoutMs = client.timeoutMs ?? 60_000,
    retries = client.retries ?? 2,
  } = options;
  let draft: Draft;
  try {
    draft = draftOf(client, options, operation);
  } catch (cause) {
    refusal(cause);
  }
  for (let retried = 0; ; retried++) {
    const controller = new AbortController();
    try {
      const success = await within(timeoutMs, signal, (endDeadline) =>
        attempt(draft, operation, controller.signal, endDeadline),
      );
      if (success) return success;
      throw new CallError("timeout", {
        cause: new DOMException(`Over ${timeoutMs} ms`, "TimeoutError"),
      });
    } catch (cause) {
      controller.abort();
      signal?.throwIfAborted();
      const error =
        cause instanceof CallError
          ? cause
          : new CallError("network", { cause });
      error.message = `${operation.method} ${operation.path}: ${error.message}`;
      if (
        error.kind === "invalid-response" &&
        "data" in error &&
        client.onInvalidResponse
      ) {
        await client.onInvalidResponse(error);
        const { data, status, headers } = error;
        return { ok: true, data, status, headers };
      }
      const delay = retried < retries && retryDelay(draft, error, retried);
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
