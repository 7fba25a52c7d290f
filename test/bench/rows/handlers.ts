import { join } from "node:path";
import { GITHUB } from "../inputs/specs.js";
import { moduleOf } from "../support/bundles.js";
import { probe } from "../support/process.js";
import type { Reading, Round, Row } from "../support/round.js";
import { unformatted, type Tool } from "../support/tools.js";
import { BENCH } from "../support/workspace.js";

const withHandlers: Tool = {
  ...unformatted,
  name: "handlers",
  prepare: (spec, project) => [
    ...unformatted.prepare(spec, project),
    "--handlers",
  ],
};

async function generatedModule(round: Round, file: string): Promise<string> {
  const { project } = await round.generation(
    withHandlers,
    join(BENCH, "inputs/pets.yaml"),
  );
  return moduleOf(project, [file]);
}

const TRANSPORTS = { process: "in process", loopback: "on loopback" };

export const handlers: Row = {
  name: "handlers",
  async measure(round) {
    const module = await generatedModule(round, "handlers.ts");
    const readings: Reading[] = [];
    for (const [transport, words] of Object.entries(TRANSPORTS)) {
      const results = await probe<Record<string, [number, number]>>(
        "handlers",
        [module, transport],
      );
      for (const [method, [ours, hono]] of Object.entries(results)) {
        readings.push({
          measure: `A handler serves a ${method}, ${words}`,
          unit: "µs",
          ours,
          against: { "Hono with Zod": hono },
          target: { ratio: 1 },
        });
      }
    }
    return readings;
  },
};

export const routing: Row = {
  name: "routing",
  async measure(round) {
    const module = await generatedModule(round, "runtime/server.ts");
    const { count, seconds } = await probe<{
      count: number;
      seconds: [number, number];
    }>("routing", [module, GITHUB]);
    return [
      {
        measure: `Routing among GitHub's ${count.toLocaleString("en")} operations`,
        unit: "µs",
        ours: seconds[1],
        against: { "10 operations": seconds[0] },
        target: { ratio: 1 },
      },
    ];
  },
};
