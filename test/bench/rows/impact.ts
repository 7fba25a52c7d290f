import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { writeGhesApp } from "../inputs/ghes-app.js";
import { timeNode } from "../support/process.js";
import type { Row } from "../support/round.js";
import { benchModule, newProject, ROOT } from "../support/workspace.js";

const WIREPROOF = join(ROOT, "dist/cli/main.js");

function ghes(version: string): string {
  return benchModule(`@octokit/openapi/generated/ghes-${version}.json`);
}

export const impact: Row = {
  name: "impact",
  async measure() {
    const project = newProject();
    writeGhesApp(project, ghes("3.17"));
    copyFileSync(ghes("3.19"), join(project, "spec.json"));
    await timeNode([WIREPROOF, "generate"], project);
    // One line of the program is written for an older version, and no longer compiles.
    const tsc = await timeNode(
      [benchModule("typescript/bin/tsc")],
      project,
      [1, 2],
    );
    const ours = await timeNode([WIREPROOF, "impact"], project);
    return [
      {
        measure: "`impact` on a program of 12 operations",
        unit: "s",
        ours: ours.seconds,
        against: { "`tsc`": tsc.seconds },
        target: { ratio: 2 },
      },
      {
        measure: "`impact` on that program: peak memory",
        unit: "MB",
        ours: ours.peakBytes,
        against: { "`tsc`": tsc.peakBytes },
        target: { budget: 1.5e9 },
      },
    ];
  },
};
