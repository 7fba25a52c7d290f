import type { Plan } from "../../../../plan/plan.js";
import { Sightings, type Sighting } from "../sightings.js";
import { checkResponseExamples } from "../../response-examples.js";
import { isHar } from "./files.js";
import { readHar } from "./har.js";
import { readReports } from "./reports.js";

/** What is known of a server's answers. */
export interface Evidence {
  /** How the answers depart from a plan. Whole answers are checked anew for each plan; reports stay as they are. */
  sightings(plan: Plan): Promise<Sighting[]>;
}

export async function gatherEvidence(
  files: readonly string[],
  usesExamples: boolean,
): Promise<Evidence> {
  const reported = new Sightings();
  const recordings: string[] = [];
  for (const path of new Set(files)) {
    if (await isHar(path)) recordings.push(path);
    else await readReports(path, (report) => reported.add(report));
  }
  return {
    async sightings(plan) {
      const examples = new Sightings();
      for (const report of usesExamples ? checkResponseExamples(plan) : [])
        examples.add(report);
      const current = examples.all;
      for (const path of recordings)
        current.push(...(await readHar(path, plan)));
      return [
        ...reported.all,
        ...current.map((sighting) => ({ ...sighting, isCurrent: true })),
      ];
    },
  };
}
