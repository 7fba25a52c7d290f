import { answerError, networkError } from "../response/answer.js";
import { isRefusal } from "../call-error.js";
import type { Success } from "../call-types.js";
import { passUnparsed, reportDrift } from "../response/drift.js";
import type { Answer, Attempt } from "../operation.js";
import { readText } from "../response/response.js";
import {
  declaredReader,
  fallbackReader,
  isHandedOver,
} from "../response/statuses.js";
import { throwIfAborted } from "./timers.js";
import { follow } from "./transport.js";

/** Frees the connection of an attempt, and the stream that it was sending. */
export function release(request: Attempt): void {
  request.answer?.body.close();
  request.closeStream?.();
}

/** Sends an attempt and reads its answer. Any failure is thrown. */
export async function exchange(request: Attempt): Promise<Success<unknown>> {
  const reply = await follow(request).catch((cause) => {
    throw isRefusal(cause) ? cause : networkError(request, cause);
  });
  const { status, headers } = reply;
  const ok = status >= 200 && status < 300;
  const declared = declaredReader(request.operation, status);
  const isRaw = isHandedOver(request, status);
  const isUndeclared = ok && !declared && !isRaw;
  const answer: Answer = { request, ok, isUndeclared, text: "", ...reply };
  request.answer = answer;
  try {
    // A `fetch` that ignores the signal may answer after the attempt was given up.
    throwIfAborted(request.signal);
    request.options.onAnswer?.(answer);
    if (isRaw) {
      answer.staysOpen = true;
      request.handover.response = reply.response;
      return { ok: true, data: undefined, status, headers };
    }
    const read = declared ?? fallbackReader(request.operation, ok);
    if (!read) {
      await readText(answer);
      throw answerError("http", answer, { body: undefined });
    }
    const data = await read(answer).catch((error) =>
      passUnparsed(answer, error),
    );
    const { declaredHeaders = {} } = answer;
    if (!ok) throw answerError("api", answer, { body: data, declaredHeaders });
    const success = { ok, data, status, headers, declaredHeaders };
    return success;
  } finally {
    if (!answer.staysOpen) release(request);
    // A stream of items is reported when it ends.
    if (!answer.hasItems) void reportDrift(answer);
  }
}
