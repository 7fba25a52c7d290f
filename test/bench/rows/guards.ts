import { readFileSync } from "node:fs";
import { gitHubExamples } from "../inputs/github-examples.js";
import { toolsFile } from "../inputs/mcp-tools.js";
import { ELEVENLABS, GITHUB } from "../inputs/specs.js";
import { unbundledOf, validatorsOf } from "../support/bundles.js";
import { probe } from "../support/process.js";
import type { Reading, Round, Row } from "../support/round.js";
import { orval, unformatted } from "../support/tools.js";
import { scratchFile } from "../support/workspace.js";

const TARGET = { ratio: 1, goal: 0.8 };

type Side = readonly [kind: string, source: string];

/** All sides are timed in one process, since the speed of two processes differs by more than theirs. */
async function secondsOf<Name extends string>(
  cases: string,
  sides: Record<Name, Side>,
): Promise<Record<Name, number>> {
  const args = Object.values(sides).map((side) => JSON.stringify(side));
  const seconds = await probe<number[]>("guard", [cases, ...args]);
  return Object.fromEntries(
    Object.keys(sides).map((name, index) => [name, seconds[index]]),
  ) as Record<Name, number>;
}

/** As in an application, where many schemas are in use and the engine cannot specialise a helper to one. */
async function manySchemas(round: Round): Promise<Reading[]> {
  const { count, schemas, cases } = gitHubExamples();
  const generation = await round.generation(unformatted, GITHUB);
  const { Ajv, TypeBox, ...forms } = await secondsOf(cases, {
    unbundled: ["wireproof", await unbundledOf(generation)],
    bundled: ["wireproof", await validatorsOf(generation)],
    Ajv: ["ajv", schemas],
    TypeBox: ["typebox", schemas],
  });
  return Object.entries(forms).map(([form, ours]) => ({
    measure: `Guards of ${count} GitHub schemas in turn, ${form}`,
    unit: "µs",
    ours,
    against: { Ajv },
    beside: { TypeBox },
    target: TARGET,
  }));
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
  const module = await validatorsOf(
    await round.generation(unformatted, ELEVENLABS),
  );
  const zod = await validatorsOf(
    await round.generation(orval, ELEVENLABS),
    'export { compile, validate } from "zod";',
  );
  const { ours, Ajv, ...beside } = await secondsOf(cases, {
    ours: ["wireproof", module],
    Ajv: ["ajv", ELEVENLABS],
    TypeBox: ["typebox", ELEVENLABS],
    "Zod, compiled": ["zod-compiled", zod],
    Zod: ["zod", zod],
  });
  return {
    measure: "One guard on 100 MCP tools",
    unit: "µs",
    ours,
    against: { Ajv },
    beside,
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
