import type { CallError } from "../call-error.js";
import { httpDate } from "../../wire/headers.js";
import { contextOf } from "./fetch.js";
import type { Attempt, Draft } from "../operation.js";

const DEFAULT_RETRIES = 2;
const FIRST_BACKOFF_MS = 250;
const MAX_BACKOFF_MS = 4000;
export const MAX_RETRY_AFTER_MS = 60_000;
const MS_PER_SECOND = 1000;

export const TOO_MANY_REQUESTS = 429;
const TRANSIENT_STATUSES = [408, TOO_MANY_REQUESTS, 500, 502, 503, 504];

/** The methods that change nothing on the server. An operation with any other has the step `asWrite`. */
export const SAFE_METHODS = ["GET", "HEAD", "OPTIONS", "TRACE", "QUERY"];

export function retriesOf({ client, options }: Draft): number {
  return options.retries ?? client.retries ?? DEFAULT_RETRIES;
}

/** Whether sending the request twice has the effect of sending it once. */
export function isIdempotent(request: Attempt): boolean {
  return request.write?.isIdempotent(request) ?? true;
}

/** Whether the request can be sent once more at all, whoever asks for that. */
export function canSendAgain(request: Attempt, error: CallError): boolean {
  return !request.closeStream && !request.write?.mustNotRepeat(request, error);
}

function isTransient({ kind, status }: CallError): boolean {
  if (status !== undefined) return TRANSIENT_STATUSES.includes(status);
  return kind === "network" || kind === "timeout";
}

function shouldRetry(request: Attempt, error: CallError): boolean {
  const { client, options, operation, write } = request;
  if (error.kind === "invalid-request" || !canSendAgain(request, error)) {
    return false;
  }
  const byDefault =
    isTransient(error) && (!write || write.isSafeToRepeat(request, error));
  const when = options.retry?.when ?? client.retry?.when;
  const context = {
    ...contextOf(request),
    method: operation.method,
    byDefault,
  };
  return when?.(error, context) ?? byDefault;
}

/** What `Retry-After` asks for, in seconds or as a date; 0 where it asks for nothing. */
export function retryAfterMs(error: CallError): number {
  const text = "headers" in error && error.headers.get("retry-after");
  if (!text) return 0;
  const seconds = Number(text);
  if (!Number.isNaN(seconds)) return seconds * MS_PER_SECOND;
  const date = httpDate(text);
  return Number.isNaN(date) ? 0 : date - Date.now();
}

/** Doubles with each retry. A random share is added, so that clients which failed together do not return together. */
export function backoffMs(retried: number): number {
  const least = Math.min(FIRST_BACKOFF_MS * 2 ** retried, MAX_BACKOFF_MS);
  return least + least * Math.random();
}

/** How long to wait before another attempt; `undefined` where there must be none. */
export function retryDelay(
  request: Attempt,
  error: CallError,
  retried: number,
): number | undefined {
  const hasRetriesLeft = retried < retriesOf(request);
  if (!hasRetriesLeft || !shouldRetry(request, error)) return undefined;
  const asked = retryAfterMs(error);
  if (asked > MAX_RETRY_AFTER_MS) return undefined;
  return Math.max(asked, backoffMs(retried));
}
