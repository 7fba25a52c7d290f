// Hands a recorded answer to the runtime of a client, so that it is read and reported exactly as a call would.
import type { Content } from "../../../../model/api.js";
import { contentsOf, mediaTypesOf } from "../../../../plan/outcomes.js";
import type { OperationPlan, Plan } from "../../../../plan/plan.js";
import { liveOperation } from "../../../../plan/wire/run.js";
import type { Check } from "../../../../runtime/checks/walk.js";
import { CallError } from "../../../../runtime/client/call-error.js";
import { call } from "../../../../runtime/client/call.js";
import type { DriftReport } from "../../../../runtime/drift/report-types.js";
import {
  isBound,
  measuredIssuesOf,
  type MeasuredReport,
} from "../../measured-issues.js";

/** What `onDrift` would hear of an answer, and how far past each bound it was. Nothing is sent anywhere. */
export async function replay(
  response: Response,
  operation: OperationPlan,
  plan: Plan,
): Promise<MeasuredReport[]> {
  // The recorded call may have asked for any of them.
  const contents = contentsOf(operation.successes);
  const lines = contents.filter(({ format }) => format === "lines");
  const spare = operation.streamFlag && lines[0] && response.clone();
  const reports = await replayAs(contents, response, operation, plan);
  // Lines may be labelled as plain JSON, where the call asked for a stream.
  const isUnparsed = reports.some(
    ({ issues }) => issues[0]?.keyword === "contentMediaType",
  );
  if (!spare || !isUnparsed) return reports;
  const ofLines = await replayAs(lines, spare, operation, plan);
  return ofLines.map((report) => ({
    ...report,
    contentType: lines[0]!.mediaType,
  }));
}

async function replayAs(
  asked: readonly Content[],
  response: Response,
  operation: OperationPlan,
  plan: Plan,
): Promise<MeasuredReport[]> {
  /** The body, or each item of a stream. */
  const checked = new Map<unknown, Check>();
  const { name, responses } = liveOperation(
    operation,
    plan,
    {},
    (check) => (value) => {
      checked.set(value, check);
      return check(value);
    },
  );
  const reports: DriftReport[] = [];
  const client = {
    serverUrl: "http://recorded.invalid",
    fetch: async () => response,
    retries: 0,
    drift: "pass" as const,
    onDrift: (report: DriftReport) => void reports.push(report),
  };
  const accept = mediaTypesOf(asked).join(", ");
  try {
    const data = await call(
      client,
      {},
      { name, method: "GET", path: "/", accept, responses },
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
