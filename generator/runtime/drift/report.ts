import { findingsOf, type Finding } from "../checks/findings.js";
import { issueOf } from "../checks/issues.js";
import { asResponse, type Check, type Step } from "../checks/walk.js";
import { isPublicKey, isPublicValue } from "./report-privacy.js";
import type { DriftIssue, Received } from "./report-types.js";

/** More new values than this at one place are no enum. */
const MAX_VALUES = 100;

/** The JSON type that a value came as. */
export function receivedOf(value: unknown): Received {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  if (value instanceof Date) return "string";
  return typeof value === "bigint" ? "number" : (typeof value as Received);
}

function nameOf({ key, role }: Step): string {
  const name = String(key);
  const isData = role === "undeclared" ? !isPublicKey(name) : role === "entry";
  return isData ? "*" : name;
}

function newValueOf({ keyword, value }: Finding): DriftIssue["value"] {
  if (keyword !== "enum" && keyword !== "const") return undefined;
  const isScalar = Object(value) !== value && typeof value !== "bigint";
  return isScalar ? (value as DriftIssue["value"]) : undefined;
}

type Counted = DriftIssue & { count: number };

/** The issues of one answer, without its data. Equal ones are counted, so that many cannot hide another. */
export class Tally {
  /** By all that they have in common, then by their new value. */
  private readonly groups = new Map<string, Map<unknown, Counted>>();

  /** `mayName` says which new values are kept. */
  add(findings: readonly Finding[], mayName = isPublicValue): void {
    for (const finding of findings) {
      // A new member of a union says nothing of the member that it resembles.
      if (!finding.choices.some((choice) => "isGuess" in choice))
        this.count(finding, mayName);
    }
  }

  get issues(): DriftIssue[] {
    return [...this.groups.values()].flatMap((group) => [...group.values()]);
  }

  private count(finding: Finding, mayName: typeof isPublicValue): void {
    const { expectation, keyword, choices } = finding;
    const path = finding.steps.map(nameOf);
    const received = receivedOf(finding.value);
    const key = JSON.stringify([expectation, keyword, path, received, choices]);
    const group = this.groups.get(key) ?? new Map<unknown, Counted>();
    this.groups.set(key, group);
    const newValue = newValueOf(finding);
    const hasRoom = group.size < MAX_VALUES || group.has(newValue);
    const value =
      hasRoom && mayName(newValue, path, expectation) ? newValue : undefined;
    const issue = group.get(value) ?? {
      ...issueOf(finding),
      path,
      received,
      ...(choices.length > 0 && { members: choices }),
      ...(value !== undefined && { value }),
      count: 0,
    };
    issue.count++;
    group.set(value, issue);
  }
}

/** All that is wrong with a response's body. */
export function responseFindings(check: Check, body: unknown): Finding[] {
  return asResponse(true, () => findingsOf(check, body, true));
}
