// What an answer shows of the server. No message holds anything of the answer but its status and the names in a drift report.
import type { ResponseHeader } from "../../../model/api.js";
import { wireCheck } from "../../../model/checks/evaluate.js";
import { isSuccess } from "../../../model/status.js";
import type { OperationPlan } from "../../../plan/plan.js";
import { rootFinding } from "../../../runtime/checks/findings.js";
import { issuesOf } from "../../../runtime/checks/issues.js";
import { looseValueOf } from "../../../runtime/client/response/drift.js";
import type {
  DriftIssue,
  DriftReport,
} from "../../../runtime/drift/report-types.js";
import { Tally } from "../../../runtime/drift/report.js";
import { essenceOf } from "../../../runtime/wire/headers.js";
import { own } from "../../../runtime/wire/members.js";
import { isRoundedInteger } from "../mend/changes/rules.js";
import type { Answered } from "./exchange.js";
import type { Probe } from "./requests.js";

export type Kind =
  "body" | "header" | "status" | "accepts-invalid" | "no-auth" | "server-error";

export interface Departure {
  readonly kind: Kind;
  readonly message: string;
}

export interface Verdict {
  readonly departures: Departure[];
  /** What `mend` needs to make the spec say what was seen. */
  readonly report?: DriftReport;
}

const FOR_INVALID = [400, 422];
export const FOR_CREDENTIALS = [401, 403];
export const NOT_FOUND = 404;

export function needsCredentials({ security }: OperationPlan): boolean {
  return security.length > 0 && security.every(({ length }) => length > 0);
}

export function requestWords({ breach, isAnonymous }: Probe): string {
  if (breach) return `a request ${breach}`;
  return isAnonymous ? "a request with no credentials" : "a valid request";
}

/**
 * Few specs declare how a faulty request is refused. Any usual status will do, unless the spec has another for that and
 * the answer is not in the standard form (RFC 9457), which a caller can read with no spec.
 */
function isDueRefusal(
  { operation, breach }: Probe,
  { status, headers }: Answered,
): boolean {
  if (breach && status === NOT_FOUND) return true;
  const due = [
    operation.security.length > 0 ? FOR_CREDENTIALS : [],
    breach ? FOR_INVALID : [],
  ];
  const usual = due.find((statuses) => statuses.includes(status));
  if (!usual) return false;
  return (
    essenceOf(headers.get("content-type") ?? "") ===
      "application/problem+json" ||
    !operation.responses.some((one) => usual.includes(Number(one.status)))
  );
}

/** A client reports an undeclared success, and gives an undeclared failure to its caller. */
function statusReport(
  { operation }: Probe,
  { status, headers, text }: Answered,
): DriftReport {
  const tally = new Tally();
  tally.add([rootFinding("a declared status", "status", looseValueOf(text))]);
  const type = headers.get("content-type");
  return {
    operation: operation.names.call,
    route: `${operation.method} ${operation.path}`,
    status,
    contentType: type === null ? undefined : essenceOf(type),
    issues: tally.issues,
  };
}

function headerFault(
  { name, schema, required }: ResponseHeader,
  answer: Answered,
): string | undefined {
  if (!answer.headers.has(name))
    return required ? "is required, and was left out" : undefined;
  const value = own(answer.declaredHeaders, name);
  if (value === undefined) return "does not fit its schema";
  // Specs say `date-time` of headers that have HTTP's own format.
  const issue = issuesOf(wireCheck(schema, new Map()), value).find(
    ({ limit }) => limit !== "date-time",
  );
  return issue && `breaks its schema: ${issue.message}`;
}

/** A number that JavaScript would round is a limit of a client, and no fault of the server. */
function isOfServer(issue: DriftIssue): boolean {
  return !isRoundedInteger(issue) && issue.limit !== "decimal";
}

function bodyWords(
  { path, message, keyword, received }: DriftIssue,
  status: number,
): string {
  const place = path.map((key) => (key === "*" ? "[]" : `.${key}`)).join("");
  const came =
    received === "undefined"
      ? ", got nothing"
      : keyword === "type"
        ? `, got ${received}`
        : "";
  return `${status} body${place}: ${message}${came}.`;
}

function ofAnswer(probe: Probe, answer: Answered): Verdict {
  const { status, declared, drift } = answer;
  if (!declared) {
    if (isDueRefusal(probe, answer)) return { departures: [] };
    const message = `Answered ${status}, which is not declared.`;
    return {
      departures: [{ kind: "status", message }],
      report: drift ?? statusReport(probe, answer),
    };
  }
  const issues = drift?.issues.filter(isOfServer) ?? [];
  const departures = issues.map((issue): Departure => ({
    kind: "body",
    message: bodyWords(issue, status),
  }));
  for (const header of declared.headers ?? []) {
    const fault = headerFault(header, answer);
    if (fault)
      departures.push({
        kind: "header",
        message: `${status} header ${header.writtenName} ${fault}.`,
      });
  }
  return {
    departures,
    ...(issues.length > 0 && { report: { ...drift!, issues } }),
  };
}

export function judge(probe: Probe, answer: Answered): Verdict {
  const { status } = answer;
  const message = `Answered ${status} to ${requestWords(probe)}.`;
  if (status >= 500) return { departures: [{ kind: "server-error", message }] };
  const verdict = ofAnswer(probe, answer);
  if (!isSuccess(status)) return verdict;
  if (probe.breach)
    verdict.departures.push({ kind: "accepts-invalid", message });
  else if (probe.isAnonymous && needsCredentials(probe.operation))
    verdict.departures.push({ kind: "no-auth", message });
  return verdict;
}
