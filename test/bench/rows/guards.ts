import { readFileSync } from "node:fs";
import { gitHubExamples } from "../inputs/github-examples.js";
import { toolsFile } from "../inputs/mcp-tools.js";
import { ELEVENLABS, GITHUB } from "../inputs/specs.js";
import { unbundledOf, validatorsOf } from "../support/bundles.js";
import { probe } from "../support/process.js";
import type { Reading, Round, Row } from "../support/round.js";
import { orval, unformatted } from "../support/tools.js";
import { scratchFile } from "../support/workspace.js";

const TARGET = { ratio: 0.8 };

function seconds(kind: string, source: string, cases: string) {
  return probe<number>("guard", [kind, source, cases]);
}

/** As in an application, where many schemas are in use and the engine cannot specialise a helper to one. */
async function manySchemas(round: Round): Promise<Reading[]> {
  const { count, schemas, cases } = gitHubExamples();
  const generation = await round.generation(unformatted, GITHUB);
  const modules = {
    unbundled: await unbundledOf(generation),
    bundled: await validatorsOf(generation),
  };
  const against = { Ajv: await seconds("ajv", schemas, cases) };
  const readings: Reading[] = [];
  for (const [form, module] of Object.entries(modules)) {
    readings.push({
      measure: `Guards of ${count} GitHub schemas in turn, ${form}`,
      unit: "µs",
      ours: await seconds("wireproof", module, cases),
      against,
      target: TARGET,
    });
  }
  return readings;
}

async function oneSchema(round: Round): Promise<Reading> {
  const text = readFileSync(toolsFile(100), "utf8");
  const wrong = JSON.parse(text);
  wrong.tools.at(-1).annotations = { readOnlyHint: "yes" };
  const schema = "ListMcpServerToolsResponse";
  const cases = scratchFile(
    "cases.json",
    JSON.stringify([{ schema, value: JSON.parse(text), wrong }]),
  );
  const ours = await validatorsOf(
    await round.generation(unformatted, ELEVENLABS),
  );
  const zod = await validatorsOf(
    await round.generation(orval, ELEVENLABS),
    'export { compile, validate } from "zod";',
  );
  return {
    measure: "One guard on 100 MCP tools",
    unit: "µs",
    ours: await seconds("wireproof", ours, cases),
    against: { Ajv: await seconds("ajv", ELEVENLABS, cases) },
    beside: {
      "Zod, compiled": await seconds("zod-compiled", zod, cases),
      Zod: await seconds("zod", zod, cases),
    },
    target: TARGET,
  };
}

export const guard: Row = {
  name: "guard",
  measure: async (round) => [
    ...(await manySchemas(round)),
    await oneSchema(round),
  ],
};
