import { CallError, refuseMissing } from "../call-error.js";
import { issuesOf, type Check, type Issue } from "../../checks/issues.js";
import { asItCame } from "../../drift/defer.js";
import type { Draft, Step } from "../operation.js";

type CheckedGroup = "path" | "query" | "headers" | "cookies";

function issuesAt(
  check: Check,
  value: unknown,
  ...place: Issue["path"]
): Issue[] {
  const issues = issuesOf(check, value);
  // A deferred number cannot be read, but it can be sent back.
  if (
    issues.length > 0 &&
    issuesOf((it) => check(asItCame(it, Number)), value).length === 0
  )
    return [];
  return issues.map((issue) => ({
    ...issue,
    path: [...place, ...issue.path],
  }));
}

function refuseIfAny(issues: Issue[]): void {
  if (issues.length > 0) throw new CallError("invalid-request", { issues });
}

export function validParameters(
  checks: Partial<Record<CheckedGroup, Check>>,
): (request: Pick<Draft, "options">) => void {
  return ({ options }) =>
    refuseIfAny(
      Object.entries(checks).flatMap(([group, check]) =>
        issuesAt(check, options[group as CheckedGroup] ?? {}, group),
      ),
    );
}

export function requireBody({ options }: Draft): void {
  if (options.body === undefined) refuseMissing("a body", "body");
}

export function validBody(check: Check): Step {
  return ({ options: { body } }) => {
    if (body !== undefined) refuseIfAny(issuesAt(check, body, "body"));
  };
}

/** The items of an array. Those of an async iterable do not exist before they are sent. */
export function validItems(check: Check): Step {
  return ({ options: { body } }) => {
    if (!Array.isArray(body)) return;
    refuseIfAny(
      body.flatMap((item, index) => issuesAt(check, item, "body", index)),
    );
  };
}
