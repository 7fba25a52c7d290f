// A report holds no data, so it cannot say how far past a bound a value was. A whole answer can.
import type { Finding } from "../../runtime/checks/findings.js";
import type { Check } from "../../runtime/checks/walk.js";
import { responseFindings, Tally } from "../../runtime/drift/report.js";
import type {
  DriftIssue,
  DriftReport,
} from "../../runtime/drift/report-types.js";

export interface MeasuredIssue extends DriftIssue {
  /** The number, length or size that broke a bound. */
  readonly reach?: number | undefined;
}

export interface MeasuredReport extends DriftReport {
  readonly issues: readonly MeasuredIssue[];
}

export function isBound(keyword: string): boolean {
  return /^((min|max)(imum|Length|Items|Properties)|exclusiveM(in|ax)imum)$/.test(
    keyword,
  );
}

function reachOf({ value }: Finding): number {
  if (typeof value === "number") return value;
  return (typeof value === "string" ? [...value] : Object.keys(value as object))
    .length;
}

/** The issues that a report of this body would hold. Those of a bound are not counted up, since each has its reach. */
export function measuredIssuesOf(
  check: Check,
  body: unknown,
  mayName?: () => boolean,
): MeasuredIssue[] {
  const findings = responseFindings(check, body);
  const issuesOf = (some: readonly Finding[]): DriftIssue[] => {
    const tally = new Tally();
    tally.add(some, mayName);
    return tally.issues;
  };
  return [
    ...issuesOf(findings.filter(({ keyword }) => !isBound(keyword))),
    ...findings
      .filter(({ keyword }) => isBound(keyword))
      .flatMap((finding) =>
        issuesOf([finding]).map((issue) => ({
          ...issue,
          reach: reachOf(finding),
        })),
      ),
  ];
}
