// Sends one request with the runtime of a client, so that its answer is read and reported exactly as a call's would be.
import type { ApiResponse } from "../../../model/api.js";
import { responseFor } from "../../../plan/outcomes.js";
import type { Plan } from "../../../plan/plan.js";
import { liveOperation } from "../../../plan/wire/run.js";
import { CallError } from "../../../runtime/client/call-error.js";
import type { Success } from "../../../runtime/client/call-types.js";
import type { Answer, Reader } from "../../../runtime/client/operation.js";
import { download } from "../../../runtime/client/response/download.js";
import {
  retryAfterMs,
  TOO_MANY_REQUESTS,
} from "../../../runtime/client/transport/retry.js";
import type { DriftReport } from "../../../runtime/drift/report-types.js";
import { Withheld, type Connection } from "./connection.js";
import { inputOf, type Probe } from "./requests.js";

/** How much is read of a stream, which may never end. */
const STREAM = { items: 20, ms: 2000 };

export interface Answered {
  readonly status: number;
  readonly headers: Headers;
  /** The response that the spec has for this status. */
  readonly declared: ApiResponse | undefined;
  /** The values of its headers, where they have their types. */
  readonly declaredHeaders: object | undefined;
  /** The body of a success, or the first items of its stream. */
  readonly data: unknown;
  /** The body of a failure. */
  readonly text: string;
  readonly drift: DriftReport | undefined;
}

export interface Unanswered {
  readonly status?: undefined;
  readonly reason: string;
  readonly wasSent?: true;
}

async function sampleOf(data: unknown): Promise<unknown> {
  if (data instanceof ReadableStream) return data.cancel();
  if (!(Symbol.asyncIterator in Object(data))) return data;
  const stream = data as AsyncGenerator<unknown, void>;
  const timer = setTimeout(() => stream.return().catch(() => {}), STREAM.ms);
  const items: unknown[] = [];
  try {
    for await (const item of stream)
      if (items.push(item) >= STREAM.items) break;
  } catch (error) {
    // What was wrong with an item is in the report.
    if (!(error instanceof CallError)) throw error;
  } finally {
    clearTimeout(timer);
  }
  return items;
}

/** Only a code, since a message may hold the URL. */
function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return "the connection failed";
  return "code" in error && typeof error.code === "string"
    ? error.code
    : causeOf(error.cause);
}

function unanswered(error: CallError, connection: Connection): Unanswered {
  if (error.kind === "invalid-request") {
    return { reason: `it cannot be sent: ${error.issues[0]?.message}` };
  }
  const cause =
    error.kind === "timeout"
      ? `no answer in ${connection.target.timeout} s`
      : causeOf(error.cause);
  connection.noteSilence(cause);
  return { reason: cause, wasSent: true };
}

export async function exchange(
  probe: Probe,
  plans: { requests: Plan; answers: Plan },
  connection: Connection,
): Promise<Answered | Unanswered> {
  await connection.turn();
  const input = inputOf(probe);
  const live = liveOperation(probe.operation, plans.requests, input);
  const twin = plans.answers.operations.find(
    ({ names }) => names.call === live.name,
  )!;
  const { responses } = liveOperation(twin, plans.answers, input);
  const seen: { answer?: Answer; drift?: DriftReport; withheld?: Withheld } =
    {};
  // A call that fails for its body does not give the values of its headers.
  const watched = Object.entries(responses).map(
    ([status, read]): [string, Reader] => [
      status,
      (answer) => read!((seen.answer = answer)),
    ],
  );
  const { fetch: send, ...settings } = connection.client(
    probe.isAnonymous ?? false,
  );
  const client = {
    ...settings,
    drift: "pass" as const,
    onDrift: (report: DriftReport) => (seen.drift = report),
    fetch: (url: string | Request, init: RequestInit) =>
      send!(url, init).catch((error: unknown) => {
        if (error instanceof Withheld) seen.withheld = error;
        throw error;
      }),
  };
  const operation = { ...live, responses: Object.fromEntries(watched) };
  const result = await download<unknown, CallError, object, Success<unknown>>(
    client,
    input,
    operation,
  )
    .stream()
    .result();
  if (seen.withheld) return { reason: seen.withheld.message };
  const outcome = result.ok ? result : result.error;
  if (!("headers" in outcome)) return unanswered(outcome, connection);
  const { status, headers } = outcome;
  if (!result.ok && status === TOO_MANY_REQUESTS) {
    connection.slowDown(retryAfterMs(result.error));
    return exchange(probe, plans, connection);
  }
  return {
    status,
    headers,
    declared: responseFor(probe.operation.responses, status),
    declaredHeaders: seen.answer?.declaredHeaders,
    data: result.ok ? await sampleOf(result.data) : undefined,
    text: "text" in outcome ? outcome.text : "",
    drift: seen.drift,
  };
}
