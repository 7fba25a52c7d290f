import { findingsOf, type Finding, type Step } from "../checks/findings.js";
import { issueOf } from "../checks/issues.js";
import { asResponse, type Check } from "../checks/walk.js";
import type { DriftIssue, Received } from "./report-types.js";

/** A longer text is no enum value, and may be anything. */
const MAX_VALUE_LENGTH = 100;
/** More new values than this at one place are no enum either. */
const MAX_VALUES = 100;
/** An undeclared key that looks otherwise may be data: an id, an address or a token. */
const FIELD_NAME = /^[a-z_$@][a-z_-]{0,38}\d{0,2}$/i;

/** The JSON type that a value came as. */
export function receivedOf(value: unknown): Received {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  if (value instanceof Date) return "string";
  return typeof value === "bigint" ? "number" : (typeof value as Received);
}

function nameOf({ key, role }: Step): string {
  const name = String(key);
  const isData =
    role === "entry" || (role === "undeclared" && !FIELD_NAME.test(name));
  return isData ? "*" : name;
}

function newValueOf({ keyword, value }: Finding): DriftIssue["value"] {
  if (keyword !== "enum" && keyword !== "const") return undefined;
  if (typeof value === "string")
    return value.length <= MAX_VALUE_LENGTH ? value : undefined;
  const isScalar =
    value === null || typeof value === "number" || typeof value === "boolean";
  return isScalar ? value : undefined;
}

/** The issues of one answer, without its data. Equal ones are counted, so that many cannot hide another. */
export class Tally {
  /** By all that they have in common, then by their new value. */
  private readonly groups = new Map<string, Map<unknown, DriftIssue>>();

  add(findings: readonly Finding[]): void {
    for (const finding of findings) {
      // A new member of a union says nothing of the member that it resembles.
      if (!finding.choices.some((choice) => "isGuess" in choice))
        this.count(finding);
    }
  }

  get issues(): DriftIssue[] {
    return [...this.groups.values()].flatMap((group) => [...group.values()]);
  }

  private count(finding: Finding): void {
    const common = {
      ...issueOf(finding),
      path: finding.steps.map(nameOf),
      received: receivedOf(finding.value),
      ...(finding.choices.length > 0 && { members: finding.choices }),
    };
    const key = JSON.stringify(common);
    const group = this.groups.get(key) ?? new Map<unknown, DriftIssue>();
    this.groups.set(key, group);
    const newValue = newValueOf(finding);
    const hasRoom = group.size < MAX_VALUES || group.has(newValue);
    const value = hasRoom ? newValue : undefined;
    const count = (group.get(value)?.count ?? 0) + 1;
    group.set(value, {
      ...common,
      ...(value !== undefined && { value }),
      count,
    });
  }
}

/** All that is wrong with a response's body. */
export function responseFindings(check: Check, body: unknown): Finding[] {
  return asResponse(true, () => findingsOf(check, body, true));
}

/** The issues that a report of this body would hold. */
export function driftIssuesOf(check: Check, body: unknown): DriftIssue[] {
  const tally = new Tally();
  tally.add(responseFindings(check, body));
  return tally.issues;
}
