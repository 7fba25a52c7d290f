// Hands a recorded answer to the runtime of a client, so that it is read and reported exactly as a call would.
import { wireCheck } from "../../../../model/checks/evaluate.js";
import type { ApiResponse, Content } from "../../../../model/api.js";
import type { Schema } from "../../../../model/schema.js";
import type { OperationPlan, Plan } from "../../../../plan/plan.js";
import type { Check } from "../../../../runtime/checks/walk.js";
import type { DriftReport } from "../../../../runtime/drift/report-types.js";
import { anyBody } from "../../../../runtime/client/response/any-body.js";
import { call } from "../../../../runtime/client/call.js";
import { CallError } from "../../../../runtime/client/call-error.js";
import { bytes } from "../../../../runtime/client/response/download.js";
import {
  eventData,
  events,
  eventTexts,
  jsonEvents,
} from "../../../../runtime/client/response/events.js";
import {
  byType,
  text,
} from "../../../../runtime/client/response/media-types.js";
import type { Reader } from "../../../../runtime/client/operation.js";
import { unlabelledJson } from "../../../../runtime/client/response/parsers.js";
import { empty } from "../../../../runtime/client/response/response.js";
import { lines } from "../../../../runtime/client/response/streams.js";
import {
  isBound,
  measuredIssuesOf,
  type MeasuredReport,
} from "../../measured-issues.js";

const EVENT_READERS = {
  event: events,
  jsonEvent: jsonEvents,
  json: eventData,
  text: eventTexts,
};

type CheckOf = (schema: Schema) => Check;

function contentReader(
  { format, item = "event", schema }: Content,
  checkOf: CheckOf,
): Reader {
  if (format === "bytes") return bytes;
  const check = checkOf(schema);
  if (format === "events") return EVENT_READERS[item](check);
  if (format === "lines") return lines(check);
  return format === "text" ? text(check) : unlabelledJson(check);
}

function readerOf({ contents }: ApiResponse, checkOf: CheckOf): Reader {
  if (contents.length === 0) return empty;
  if (contents[0]!.allowsAnyBody) return anyBody;
  return byType(
    Object.fromEntries(
      contents.map((content) => [
        content.mediaType,
        contentReader(content, checkOf),
      ]),
    ),
  );
}

/** What `onDrift` would hear of an answer, and how far past each bound it was. Nothing is sent anywhere. */
export async function replay(
  response: Response,
  operation: OperationPlan,
  plan: Plan,
): Promise<MeasuredReport[]> {
  /** The body, or each item of a stream. */
  const checked = new Map<unknown, Check>();
  const checkOf: CheckOf = (schema) => {
    const check = wireCheck(schema, plan.api.definitions);
    return (value) => {
      checked.set(value, check);
      return check(value);
    };
  };
  const reports: DriftReport[] = [];
  const client = {
    serverUrl: "http://recorded.invalid",
    fetch: async () => response,
    retries: 0,
    drift: "pass" as const,
    onDrift: (report: DriftReport) => void reports.push(report),
  };
  const declared = [...operation.successes, ...operation.failures];
  const responses = Object.fromEntries(
    declared.map((one) => [one.status, readerOf(one, checkOf)]),
  );
  try {
    const data = await call(
      client,
      {},
      {
        name: operation.names.call,
        method: "GET",
        path: "/",
        accept: "",
        responses,
      },
    );
    // A stream is reported once it has been read.
    if (Symbol.asyncIterator in Object(data))
      for await (const item of data as AsyncIterable<unknown>) void item;
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
  }
  return reports.map(({ operation: name, status, contentType, issues }) => ({
    operation: name,
    status,
    contentType,
    issues: [
      ...issues.filter(({ keyword }) => !isBound(keyword)),
      ...[...checked]
        .flatMap(([value, check]) => measuredIssuesOf(check, value))
        .filter(({ keyword }) => isBound(keyword)),
    ],
  }));
}
