import { findingsOf, type Finding } from "./findings.js";
import { asResponse, type Check, type Key } from "./walk.js";

export type { Check };

export interface Issue {
  /** What was expected. It never quotes the value. */
  readonly message: string;
  /** The keys and indexes that lead to the value. */
  readonly path: readonly Key[];
  /** The JSON Schema keyword that failed, or a word such as `"contentType"` for a fault that no schema states. */
  readonly keyword: string;
  /** The keyword's bound, pattern or format. */
  readonly limit?: number | string;
}

export function issueOf({
  expectation,
  steps,
  keyword,
  limit,
}: Finding): Issue {
  return {
    message: `Expected ${expectation}`,
    path: steps.map(({ key }) => key),
    keyword,
    ...(limit !== undefined && { limit }),
  };
}

/** Why a value fails a check; empty where it passes. */
export function issuesOf(check: Check, value: unknown): Issue[] {
  try {
    return findingsOf(check, value).map(issueOf);
  } catch (error) {
    // The check has read a property whose drift was deferred, and that error says what is wrong.
    const { issues } = Object(error) as { issues?: Issue[] };
    if (issues) return issues;
    throw error;
  }
}

/** As `issuesOf`, by the rules for a response: an int64 must not have been rounded, and `oneOf` means at least one. */
function responseIssues(check: Check, value: unknown): Issue[] {
  return asResponse(true, () => issuesOf(check, value));
}

/** The issues by both sets of rules, for a value that is to pass as a response and pass its guard. */
export function strictIssues(check: Check, value: unknown): Issue[] {
  const issues = issuesOf(check, value);
  return issues.length > 0 ? issues : responseIssues(check, value);
}
