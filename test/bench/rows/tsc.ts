import { GITHUB } from "../inputs/specs.js";
import { timeNode } from "../support/process.js";
import type { Round, Row } from "../support/round.js";
import {
  heyApi,
  orval,
  redocly,
  unformatted,
  type Tool,
} from "../support/tools.js";
import { benchModule } from "../support/workspace.js";

const TSC = benchModule("typescript/bin/tsc");

async function checkSeconds(round: Round, tool: Tool): Promise<number> {
  const { project } = await round.generation(tool, GITHUB);
  // A peer's type errors are noted and its time counts. Ours fail the row.
  const statuses = tool === unformatted ? [0] : [0, 2];
  const { cpuSeconds, output } = await timeNode([TSC], project, statuses);
  const errors = output.match(/error TS\d+.*/g);
  if (errors) {
    console.error(`  ${tool.name}: ${errors.length} errors, as ${errors[0]}`);
  }
  return cpuSeconds;
}

export const tsc: Row = {
  name: "tsc",
  measure: async (round) => [
    {
      measure: "`tsc` on the output, CPU time",
      unit: "s",
      ours: await checkSeconds(round, unformatted),
      against: { orval: await checkSeconds(round, orval) },
      beside: {
        Redocly: await checkSeconds(round, redocly),
        "hey-api": await checkSeconds(round, heyApi),
      },
      target: { ratio: 0.5 },
    },
  ],
};
