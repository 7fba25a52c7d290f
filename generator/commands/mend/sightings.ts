import type {
  DriftIssue,
  DriftReport,
} from "../../runtime/drift/report-types.js";
import { UsageError } from "../../terminal/usage-error.js";
import { byText } from "../../text/words.js";

/** One kind of fault in the answers of one operation. `issue.count` is how often it was seen in all. */
export interface Sighting extends Omit<DriftReport, "issues"> {
  readonly issue: DriftIssue;
  /** For an undeclared status: whether the body departs from that of the first declared success. */
  readonly hasOwnBody?: boolean;
  /** Whether it was found against the spec as it is now. A report may be older than the last mend. */
  readonly isCurrent?: boolean;
}

/** Memory grows with the kinds of fault, and not with the size of the evidence. */
const MAX_SIGHTINGS = 100_000;

/** Sums up any number of reports. */
export class Sightings {
  readonly #counted = new Map<string, { sighting: Sighting; count: number }>();

  add({ operation, route, status, contentType, issues }: DriftReport): void {
    // The other issues of an undeclared status compare its body with another status's schema, so they are no faults.
    const undeclared = issues.find(({ keyword }) => keyword === "status");
    const hasOwnBody = undeclared && issues.length > 1;
    for (const issue of undeclared ? [undeclared] : issues) {
      const {
        path,
        keyword,
        limit,
        received,
        value,
        members,
        count = 1,
      } = issue;
      const key = JSON.stringify([
        [operation, route, status, contentType, !hasOwnBody],
        { path, keyword, limit, received, value, members },
      ]);
      const known = this.#counted.get(key);
      if (known) known.count += count;
      else
        this.#counted.set(key, {
          sighting: {
            operation,
            route,
            status,
            contentType,
            hasOwnBody,
            issue,
          },
          count,
        });
    }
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
