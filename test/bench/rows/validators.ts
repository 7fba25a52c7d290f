import { GITHUB } from "../inputs/specs.js";
import { DEEPEST, faultAtDepth, unionsSpec } from "../inputs/unions.js";
import { validatorsOf } from "../support/bundles.js";
import { probe } from "../support/process.js";
import type { Reading, Round, Row } from "../support/round.js";
import {
  generate,
  heyApi,
  orval,
  redocly,
  unformatted,
  type Tool,
} from "../support/tools.js";

/** GitHub's spec names more schemas than this. */
const LEAST_VALIDATORS = 900;
const UNION_TIMEOUT_MS = 10_000;

async function loading(round: Round, tool: Tool) {
  const module = await validatorsOf(await round.generation(tool, GITHUB));
  const result = await probe<Record<"seconds" | "heap" | "count", number>>(
    "load",
    [module],
  );
  if (result.count < LEAST_VALIDATORS) {
    throw new Error(`${tool.name} exports only ${result.count} validators.`);
  }
  return result;
}

export const load: Row = {
  name: "load",
  async measure(round) {
    const ours = await loading(round, unformatted);
    const peer = await loading(round, orval);
    const other = await loading(round, heyApi);
    const third = await loading(round, redocly);
    const lines = [
      ["time", "ms", "seconds"],
      ["heap", "MB", "heap"],
    ] as const;
    return lines.map(([what, unit, key]) => ({
      measure: `Loading all validators: ${what}`,
      unit,
      ours: ours[key],
      against: { orval: peer[key] },
      beside: { Redocly: third[key], "hey-api": other[key] },
      target: { ratio: 0.15 },
    }));
  },
};

/** Infinity where gathering does not end, as when it is exponential. */
function gatheringSeconds(module: string, schema: string, depth: number) {
  const args = [module, schema, faultAtDepth(depth)];
  return probe<number>("issues", args, UNION_TIMEOUT_MS).catch((error) => {
    if (error.killed) return Infinity;
    throw error;
  });
}

export const unions: Row = {
  name: "unions",
  async measure() {
    const module = await validatorsOf(
      await generate(unformatted, unionsSpec()),
    );
    const kinds = {
      "a recursive tagged union": () => "taggedSchema",
      "a recursive untagged union": () => "untaggedSchema",
      "a chain of untagged unions": (depth: number) => `level${depth}Schema`,
    };
    const readings: Reading[] = [];
    for (const [kind, schemaAt] of Object.entries(kinds)) {
      const at = (depth: number) =>
        gatheringSeconds(module, schemaAt(depth), depth);
      readings.push({
        measure: `Issues ${DEEPEST} deep in ${kind}`,
        unit: "µs",
        ours: await at(DEEPEST),
        against: { "half as deep": await at(DEEPEST / 2) },
        // Cubic growth at worst. Exponential growth gives a million or more.
        target: { ratio: 8 },
      });
    }
    return readings;
  },
};
