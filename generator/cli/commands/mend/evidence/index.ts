import type { Plan } from "../../../../plan/plan.js";
import { Sightings, type Sighting } from "../sightings.js";
import { checkResponseExamples } from "../../response-examples.js";
import { isHar } from "./files.js";
import { readHar, type Skipped } from "./har.js";
import { withoutPrivateData } from "./privacy.js";
import { readReports } from "./reports.js";

/** What is known of a server's answers. */
export interface Evidence {
  /** How the answers depart from a plan. Whole answers are checked anew for each plan; reports stay as they are. */
  against(plan: Plan): Promise<{ sightings: Sighting[]; skipped: Skipped[] }>;
}

export async function gatherEvidence(
  files: readonly string[],
  {
    examples: usesExamples = false,
    host: hosts = [],
  }: { examples?: boolean; host?: readonly string[] },
): Promise<Evidence> {
  const reported = new Sightings();
  const recordings: string[] = [];
  for (const path of new Set(files)) {
    if (await isHar(path)) recordings.push(path);
    else
      await readReports(path, (report) =>
        reported.add({
          ...report,
          issues: report.issues.map((issue) => withoutPrivateData(issue)),
        }),
      );
  }
  return {
    async against(plan) {
      const examples = new Sightings();
      for (const report of usesExamples ? checkResponseExamples(plan) : [])
        examples.add(report);
      const current = examples.all;
      const skipped: Skipped[] = [];
      for (const path of recordings) {
        const found = await readHar(path, plan, hosts);
        current.push(...found.sightings);
        skipped.push(...found.skipped);
      }
      const sightings = [
        ...reported.all,
        ...current.map((sighting) => ({ ...sighting, isCurrent: true })),
      ];
      return { sightings, skipped };
    },
  };
}
