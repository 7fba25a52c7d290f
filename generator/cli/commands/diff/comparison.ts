import type { Plan } from "../../../plan/plan.js";
import type { Settings } from "../../../project/options.js";
import { shown } from "../../../support/paths.js";
import { traceChanges } from "./apis.js";
import { INCOMPATIBLE, type Change } from "./change.js";
import type { Evidence } from "./ledger.js";
import type { ApiDiff } from "./report.js";
import { PLACE, siteAt } from "./sites.js";

/** A diff, with what it takes to find its changes in code. */
export interface Comparison extends ApiDiff {
  readonly settings: Settings;
  readonly before: Plan | undefined;
  readonly after: Plan | undefined;
  readonly evidence: ReadonlyMap<Change, Evidence>;
}

/** The removal of an API is that of each of its entry files. */
function removalOf({ entries }: Plan): Map<Change, Evidence> {
  return new Map(
    [...entries.keys()].map((entry) => [
      {
        verdict: "breaking",
        kind: "file",
        name: `${entry}.ts`,
        field: "",
        message: "was removed",
        directions: [],
        operations: [],
        webhooks: [],
      },
      new Map([
        [
          { ...siteAt("name", PLACE.export(entry)), impact: INCOMPATIBLE },
          [{}],
        ],
      ]),
    ]),
  );
}

export function comparisonOf(
  settings: Settings,
  before?: Plan,
  after?: Plan,
): Comparison {
  const status = !after ? "removed" : before ? "compared" : "added";
  const evidence = !before
    ? new Map()
    : after
      ? traceChanges(before, after)
      : removalOf(before);
  const changes = after ? [...evidence.keys()] : [];
  return {
    spec: shown(settings.input),
    status,
    changes,
    settings,
    before,
    after,
    evidence,
  };
}
