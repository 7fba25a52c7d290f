import { isSuccess } from "../../../model/status.js";
import type { DriftReport } from "../../../runtime/drift/report-types.js";
import { UsageError } from "../../terminal/usage-error.js";
import { byText } from "../../../support/words.js";
import type { MeasuredIssue, MeasuredReport } from "../measured-issues.js";

/** One kind of fault in the answers of one operation. `issue.count` is how often it was seen in all. */
export interface Sighting extends Omit<DriftReport, "issues"> {
  readonly issue: MeasuredIssue;
  /** For an undeclared status: whether the body departs from that of the first declared success, or is a failure's. */
  readonly hasOwnBody?: boolean;
  /** Whether it was found against the spec as it is now. A report may be older than the last mend. */
  readonly isCurrent?: boolean;
}

/** Memory grows with the kinds of fault, and not with the size of the evidence. */
const MAX_SIGHTINGS = 100_000;

/** How far past its bound a value was. Where that is not known, it may be any way. */
export function excessOf({ reach, limit }: MeasuredIssue): number {
  return typeof reach === "number" ? Math.abs(reach - Number(limit)) : Infinity;
}

/** Sums up any number of reports. */
export class Sightings {
  readonly #counted = new Map<string, { sighting: Sighting; count: number }>();

  add({ operation, route, status, contentType, issues }: MeasuredReport): void {
    // The other issues of an undeclared status compare its body with another status's schema, so they are no faults.
    const undeclared = issues.find(({ keyword }) => keyword === "status");
    const hasOwnBody = undeclared && (issues.length > 1 || !isSuccess(status));
    for (const issue of undeclared ? [undeclared] : issues) {
      this.addSighting({
        operation,
        route,
        status,
        contentType,
        hasOwnBody,
        issue,
      });
    }
  }

  addSighting(sighting: Sighting): void {
    const { operation, route, status, contentType, hasOwnBody, issue } =
      sighting;
    const { path, keyword, limit, received, value, members, count = 1 } = issue;
    const key = JSON.stringify([
      [operation, route, status, contentType, !hasOwnBody],
      { path, keyword, limit, received, value, members },
    ]);
    const known = this.#counted.get(key) ?? { sighting, count: 0 };
    known.count += count;
    if (excessOf(issue) > excessOf(known.sighting.issue))
      known.sighting = sighting;
    this.#counted.set(key, known);
    if (this.#counted.size > MAX_SIGHTINGS) {
      throw new UsageError(
        `The evidence holds more than ${MAX_SIGHTINGS} different faults. Mend from a part of it first.`,
      );
    }
  }

  /** In an order that does not depend on that of the evidence. */
  get all(): Sighting[] {
    return [...this.#counted]
      .sort(([a], [b]) => byText(a, b))
      .map(([, { sighting, count }]) => ({
        ...sighting,
        issue: { ...sighting.issue, count },
      }));
  }
}
