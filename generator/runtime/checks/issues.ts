import { run, type Check, type Key, type Walker } from "./walk.js";

export type { Check };

export interface Issue {
  /** What was expected. It never quotes the value. */
  readonly message: string;
  /** The keys and indexes that lead to the value. */
  readonly path: readonly Key[];
}

const MAX_ISSUES = 100;

/** Why a value fails a check; empty where it passes. */
export function issuesOf(check: Check, value: unknown): Issue[] {
  const issues: Issue[] = [];
  const path: Key[] = [];
  const gatherer: Walker = {
    enter(key, member, memberCheck) {
      if (issues.length < MAX_ISSUES && !run(memberCheck, member)) {
        path.push(key);
        memberCheck(member);
        path.pop();
      }
      // Going on finds the other members' issues.
      return true;
    },
    fault(expectation) {
      issues.push({ message: `Expected ${expectation}`, path: [...path] });
    },
  };
  try {
    if (!run(check, value)) run(check, value, gatherer);
  } catch {
    // Only the stack can run out, and engines differ in what they throw then.
    return [{ message: "Expected less deep nesting", path: [] }];
  }
  return issues;
}

/** True while the value comes from `JSON.parse`, which rounds large integers. */
export let inResponse = false;

/** As `issuesOf`, and refuses an int64 that may have been rounded. */
export function responseIssues(check: Check, value: unknown): Issue[] {
  inResponse = true;
  const issues = issuesOf(check, value);
  inResponse = false;
  return issues;
}
