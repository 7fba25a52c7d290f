import { issuesFile } from "../inputs/github-examples.js";
import { GITHUB } from "../inputs/specs.js";
import { moduleOf } from "../support/bundles.js";
import { probe } from "../support/process.js";
import type { Row } from "../support/round.js";
import { withServer } from "../support/server.js";
import { wireproofWith } from "../support/tools.js";

const FLAGS = ["--formatter", "none", "--include", "issues/list-for-repo"];

const TOOLS = [
  {
    ...wireproofWith("camelCase", ...FLAGS, "--field-names", "camelCase"),
    validatedCall: /\bwithNames\(/,
  },
  { ...wireproofWith("wire names", ...FLAGS), validatedCall: /\bjson\(/ },
];

export const fieldNames: Row = {
  name: "field-names",
  async measure(round) {
    const modules: string[] = [];
    for (const tool of TOOLS)
      modules.push(
        await moduleOf((await round.generation(tool, GITHUB)).project),
      );
    const [renamed, plain] = await withServer([issuesFile(100_000)], (origin) =>
      probe<[number, number]>("field-names", [origin, ...modules]),
    );
    return [
      {
        measure: "A call with camelCase names, 100 kB",
        unit: "µs",
        ours: renamed,
        against: { "with the wire's names": plain },
        target: { ratio: 1.3 },
      },
    ];
  },
};
