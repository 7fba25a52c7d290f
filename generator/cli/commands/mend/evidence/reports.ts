// Reads a log of drift reports, one to a line.
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { isRecord, JSON_TYPES } from "../../../../support/json.js";
import type { DriftReport } from "../../../../runtime/drift/report-types.js";
import { MEBIBYTE } from "../../../../spec/load/limits.js";
import { UsageError } from "../../../terminal/usage-error.js";
import { shown } from "../../../../support/paths.js";
import { textOf } from "./files.js";
import { isScalar } from "../overlay/conditions.js";

const MAX_LINE_LENGTH = 16 * MEBIBYTE;
const MAX_PATH_LENGTH = 10_000;
const RECEIVED: readonly unknown[] = [...JSON_TYPES, "undefined"];

type FieldTests = Record<string, (value: unknown) => boolean>;

const isText = (value: unknown): boolean => typeof value === "string";
const isCount = (value: unknown): boolean =>
  Number.isSafeInteger(value) && Number(value) >= 0;

// Other fields pass: a logger adds its own, and so may a later release.
const REPORT_FIELDS: FieldTests = {
  operation: isText,
  route: (route) => route === undefined || isText(route),
  status: (status) => isCount(status) && /^[1-5]\d\d$/.test(String(status)),
  contentType: (type) => type == null || isText(type),
  issues: (issues) => Array.isArray(issues) && issues.every(isRecord),
};
const ISSUE_FIELDS: FieldTests = {
  path: (path) =>
    Array.isArray(path) && path.length <= MAX_PATH_LENGTH && path.every(isText),
  keyword: isText,
  received: (type) => RECEIVED.includes(type),
  limit: isScalar,
  value: isScalar,
  members: (members) =>
    members === undefined ||
    (Array.isArray(members) && members.every(isRecord)),
  count: (count) => count === undefined || isCount(count),
};

function wrongField(
  object: Record<string, unknown>,
  tests: FieldTests,
): string | undefined {
  return Object.keys(tests).find((field) => !tests[field]!(object[field]));
}

/** The report on a line, or why it is none. The reason never quotes the line, which may hold anything. */
function parseReport(line: string): DriftReport | string {
  if (line.startsWith("[")) return "it opens a list";
  let report: unknown;
  try {
    report = JSON.parse(line);
  } catch {
    return "it is not one whole JSON value";
  }
  if (!isRecord(report)) return "it is not a JSON object";
  const field = wrongField(report, REPORT_FIELDS);
  if (field) return `its \`${field}\` is missing or wrong`;
  for (const issue of report["issues"] as Record<string, unknown>[]) {
    const issueField = wrongField(issue, ISSUE_FIELDS);
    if (issueField)
      return `the \`${issueField}\` of an issue is missing or wrong`;
  }
  return report as unknown as DriftReport;
}

export async function readReports(
  path: string,
  onReport: (report: DriftReport) => void,
): Promise<void> {
  let lineNumber = 1;
  const refuse = (reason: string): never => {
    throw new UsageError(
      `${shown(path)}:${lineNumber}: This line is no drift report: ${reason}.\nWrite each report of onDrift on one line, with JSON.stringify. Nothing was changed.`,
    );
  };
  // `readline` would hold a line of any length.
  async function* boundedText(): AsyncGenerator<string> {
    let lineLength = 0;
    for await (const text of textOf(path)) {
      lineLength = /[\r\n]/.test(text) ? 0 : lineLength + text.length;
      if (lineLength > MAX_LINE_LENGTH)
        refuse(`it is longer than ${MAX_LINE_LENGTH / MEBIBYTE} MiB`);
      yield text;
    }
  }

  const input = Readable.from(boundedText());
  try {
    for await (const line of createInterface({ input, crlfDelay: Infinity })) {
      if (line.trim() !== "") {
        const report = parseReport(line.trim());
        onReport(typeof report === "string" ? refuse(report) : report);
      }
      lineNumber++;
    }
  } finally {
    input.destroy();
  }
}
