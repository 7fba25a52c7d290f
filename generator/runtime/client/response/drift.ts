// What a call does with an answer that departs from the spec: it reports it, and then fails or delivers it.
import { rootFinding, type Finding } from "../../checks/findings.js";
import { Tally } from "../../drift/report.js";
import type { DriftMode } from "../../drift/modes.js";
import { essenceOf } from "../../wire/headers.js";
import { jsonOf } from "../../wire/json-of.js";
import type { Answer } from "../operation.js";
import { secretsOf } from "../request/sent-secrets.js";
import { maskBody } from "../secrets.js";

export function driftModeOf({ request }: Answer): DriftMode {
  return request.options.drift ?? request.client.drift ?? "defer";
}

/** Keeps findings for the answer's report. They are sought only where a hook wants them. */
export function noteDrift(answer: Answer, find: () => Finding[]): void {
  if (answer.request.client.onDrift) (answer.drift ??= new Tally()).add(find());
}

/** A body without a schema to read it by: JSON where it is that, else text. */
export function looseValueOf(text: string): unknown {
  const json = jsonOf(text);
  return json === undefined ? text || undefined : json;
}

/** Takes what a reader threw. Where the body could not be parsed as declared, `"pass"` gives what came instead. */
export function passUnparsed(answer: Answer, error: unknown): unknown {
  const { unparsed, wasRead, isGarbled } = answer;
  if (!unparsed || unparsed.error !== error) throw error;
  noteDrift(answer, () => [unparsed.finding]);
  const isWhole = wasRead && !isGarbled;
  if (isWhole && answer.ok && driftModeOf(answer) === "pass")
    return unparsed.finding.value;
  throw error;
}

/** Tells `onDrift` of an answer that has been read. Nothing that the hook does reaches the call. */
export async function reportDrift(answer: Answer): Promise<void> {
  const { client, operation } = answer.request;
  if (!client.onDrift) return;
  const header = answer.headers.get("content-type");
  const contentType = header === null ? undefined : essenceOf(header);
  const ofStatus = new Tally();
  if (answer.isUndeclared) {
    // Bytes, and a body that nobody reads, are known only by their media type.
    const body = answer.wasRead ? looseValueOf(answer.text) : contentType;
    ofStatus.add([rootFinding("a declared status", "status", body)]);
  }
  const issues = [...ofStatus.issues, ...(answer.drift?.issues ?? [])];
  if (issues.length === 0) return;
  const report = {
    operation: operation.name,
    route: `${operation.method} ${operation.path}`,
    status: answer.status,
    contentType,
    issues,
  };
  try {
    const masked = maskBody(JSON.stringify(report), secretsOf(answer.request));
    await client.onDrift(JSON.parse(masked));
  } catch {
    // A broken log must not cost the caller an answer.
  }
}
