import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { GITHUB } from "../inputs/specs.js";
import { timeNode } from "../support/process.js";
import type { Row } from "../support/round.js";
import { clientHolds, redocly, wireproof } from "../support/tools.js";
import { newProject, write } from "../support/workspace.js";

const OPERATIONS =
  `issuesCreate issuesCreateComment issuesListForRepo issuesUpdate pullsCreate pullsGet pullsList
  pullsMerge reposGet reposGetContent reposListForOrg usersGetAuthenticated`.split(
    /\s+/,
  );

function linesIn(folder: string): number {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"))
    .reduce((sum, text) => sum + text.split("\n").length - 1, 0);
}

export const used: Row = {
  name: "used",
  async measure(round) {
    const project = newProject();
    write(project, "tsconfig.json", "{}");
    write(
      project,
      "app.ts",
      `export { createClient, ${OPERATIONS.join(", ")} } from "./client/index.js";`,
    );
    const { seconds } = await timeNode(
      [...wireproof.prepare(GITHUB, project), "--include", "used"],
      project,
    );
    if (
      !OPERATIONS.every((name) =>
        clientHolds(project, new RegExp(`function ${name}\\b`)),
      )
    )
      throw new Error("An operation did not reach the client.");
    const subject = `\`include: "used"\` for ${OPERATIONS.length} operations`;
    return [
      {
        measure: `${subject}, with Prettier`,
        unit: "s",
        ours: seconds,
        against: { Redocly: (await round.generation(redocly, GITHUB)).seconds },
        target: { ratio: 0.7, goal: 0.4 },
      },
      {
        measure: `${subject}: all output`,
        unit: "lines",
        ours: linesIn(join(project, "client")),
        against: {},
        target: { budget: 15_000 },
      },
    ];
  },
};
