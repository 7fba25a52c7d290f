import { rootFinding, type Finding } from "../../checks/findings.js";
import { issueOf, type Issue } from "../../checks/issues.js";
import { receivedOf } from "../../drift/report.js";
import { essenceOf } from "../../wire/headers.js";
import { CallError } from "../call-error.js";
import { looseValueOf } from "./drift.js";
import { explanationOf } from "./explanation.js";
import type { Answer, Attempt } from "../operation.js";
import { secretsOf } from "../request/sent-secrets.js";
import { maskBody, maskCause, maskHeaders, maskIssues } from "../secrets.js";
import { hasLeftOrigin, UNAUTHORIZED } from "../transport/transport.js";

/** A program may have put the credential there by other means than `auth`. */
function wasCredentialSent(request: Attempt): boolean {
  const { lastHop, schemes } = request;
  if (!schemes) return secretsOf(request).length > 0;
  const keys = schemes.map(({ key }) => key);
  const headers = ["authorization", "cookie", ...keys].map((key) =>
    key.toLowerCase(),
  );
  let wasSent = keys.some((key) => lastHop?.url.searchParams.has(key));
  lastHop?.headers.forEach((_, name) => (wasSent ||= headers.includes(name)));
  return wasSent;
}

/** Why a 401 may have come. */
function credentialRemark(request: Attempt): string {
  if (hasLeftOrigin(request)) return " from another origin than the API's";
  if (wasCredentialSent(request)) return "";
  const names = new Set(request.schemes?.map(({ name }) => `auth.${name}`));
  const advice = names.size > 0 ? ` (see ${[...names].join(", ")})` : "";
  return `, and no credential was sent by the client${advice}`;
}

/** An error about an answer, without any credential that the answer echoes. */
export function answerError(
  kind: "api" | "http" | "invalid-response",
  { request, status, headers, text }: Answer,
  details: {
    body?: unknown;
    declaredHeaders?: object;
    issues?: readonly Issue[];
    remark?: string;
  },
): CallError {
  const secrets = secretsOf(request);
  const masked = maskBody(text, secrets);
  const { remark, ...parsed } =
    kind === "invalid-response"
      ? { remark: "" }
      : explanationOf(masked, headers);
  const reason = status === UNAUTHORIZED ? credentialRemark(request) : "";
  return new CallError(kind, {
    operation: request.operation,
    status,
    headers: maskHeaders(headers, secrets),
    text: masked,
    ...(kind === "http" && parsed),
    remark: reason + remark,
    ...details,
    ...(details.issues && {
      issues: maskIssues(details.issues, secrets),
    }),
  });
}

export function invalidResponse(
  answer: Answer,
  findings: readonly Finding[],
  advice: string,
): CallError {
  const { breaksType, keyword, value } = findings[0]!;
  const came =
    keyword === "contentType" ? mediaTypeOf(answer) : receivedOf(value);
  const remark = `${breaksType ? `, got ${came}` : ""}. ${advice}.`;
  const issues = findings.map(issueOf);
  return answerError("invalid-response", answer, { issues, remark });
}

function mediaTypeOf({ headers, request }: Answer): string {
  const type = maskHeaders(headers, secretsOf(request)).get("content-type");
  return essenceOf(type ?? "");
}

/** The error for a body that is not what the spec declares. A failure is then merely an undeclared one. */
export function mismatchError(
  answer: Answer,
  findings: readonly Finding[],
): CallError {
  const advice = "To use such an answer, see the option drift";
  return answer.ok
    ? invalidResponse(answer, findings, advice)
    : answerError("http", answer, { issues: findings.map(issueOf) });
}

/** Fails a call whose body cannot be parsed as the spec declares it. */
export function reject(
  answer: Answer,
  expectation: string,
  keyword: string,
): never {
  const finding = rootFinding(expectation, keyword, looseValueOf(answer.text));
  const error = mismatchError(answer, [finding]);
  answer.unparsed = { error, finding };
  throw error;
}

/** Fails a stream at an `error` event that the spec does not declare, with what the server says in it. */
export function rejectErrorEvent(answer: Answer): never {
  const { text, request } = answer;
  const expectation = "an item, not an error event";
  const finding = rootFinding(expectation, "event", looseValueOf(text));
  const { remark } = explanationOf(
    maskBody(text, secretsOf(request)),
    new Headers({ "content-type": "text/plain" }),
  );
  const issues = [issueOf(finding)];
  const error = answerError("invalid-response", answer, { issues, remark });
  answer.unparsed = { error, finding };
  throw error;
}

/** Fails a call whose body or item passes the client's own limit, which is no drift. */
export function rejectSize(
  answer: Answer,
  expectation: string,
  limit: number,
): never {
  const message = `Expected ${expectation}`;
  const issues = [{ message, path: [], keyword: "maxResponseBytes", limit }];
  throw answerError(answer.ok ? "invalid-response" : "http", answer, {
    issues,
  });
}

export function networkError(request: Attempt, thrown: unknown): CallError {
  const { operation, lastHop } = request;
  const cause = maskCause(thrown, lastHop?.url.href ?? "", secretsOf(request));
  return new CallError("network", { operation, cause });
}
