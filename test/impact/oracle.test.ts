// The compiler as the oracle: a line that fails to compile after regenerating must be one that `impact` reported.
// MUTATIONS=PATTERN tries each that matches alone (`.` for all), and prints the counts.
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { comparisonOf } from "../../generator/cli/commands/diff/comparison.js";
import { assess } from "../../generator/cli/commands/impact/assess.js";
import { standInFor } from "../../generator/cli/commands/impact/client/stand-in.js";
import { loadOutputs } from "../../generator/outputs/index.js";
import { resolveSettings } from "../../generator/project/config/settings.js";
import { openProgram } from "../../generator/project/program/index.js";
import { readApi } from "../../generator/project/read.js";
import { workspace, writeFiles } from "../support/project.js";
import { mutationsOf, PROGRAM } from "./mutations.js";
import { shop } from "./shop.js";
import { TSCONFIG } from "./support.js";

const pattern = process.env.MUTATIONS;
const isFull = pattern !== undefined;
const rounds = isFull
  ? mutationsOf(shop()).flatMap(([name], index) =>
      RegExp(pattern).test(name) ? [[index]] : [],
    )
  : fc.sample(fc.array(fc.nat(), { minLength: 4, maxLength: 4 }), {
      seed: 23,
      numRuns: 2,
      unbiased: true,
    });

test(
  "every line that the compiler refuses was reported",
  { timeout: isFull ? 1_800_000 : undefined },
  async () => {
    const root = workspace({
      "src/main.ts": PROGRAM,
      "tsconfig.json": TSCONFIG,
    });
    const options = {
      input: join(root, "shop.json"),
      output: join(root, "src/api"),
      handlers: true,
    };
    const settings = resolveSettings(options, root);
    const planOf = async (spec) => {
      writeFiles(root, { "shop.json": spec });
      const outputs = await loadOutputs(settings);
      return (await readApi(settings, { outputs })).plan;
    };
    const tsconfigs = [join(root, "tsconfig.json")];
    // In memory, and only the program is checked: that the client compiles is for other tests.
    const regenerate = async (spec) => {
      const plan = await planOf(spec);
      const client = await standInFor(plan, settings.output);
      const {
        program,
        sources: [{ file }],
      } = openProgram(tsconfigs, [client]);
      const lineOf = ({ start }) =>
        file.getLineAndCharacterOfPosition(start).line + 1;
      return {
        plan,
        refused: new Set(program.getSemanticDiagnostics(file).map(lineOf)),
      };
    };
    // An error that the program has from the start shows as a miss.
    const base = await planOf(shop());

    const trials = [];
    for (const choices of rounds) {
      const spec = shop();
      const names = choices.map((choice) => {
        const all = mutationsOf(spec);
        const [name, apply] = all[choice % all.length];
        apply();
        return name;
      });
      trials.push({ names, ...(await regenerate(spec)) });
    }
    const { apis } = await assess(
      trials.map(({ plan }) => comparisonOf(settings, base, plan)),
      tsconfigs,
      expect.fail,
    );

    const said = (names, line) =>
      `${names.join(", ")}: ${PROGRAM.split("\n")[line - 1]}`;
    const [misses, alarms] = [[], []];
    for (const [index, { names, refused }] of trials.entries()) {
      const usesOf = (...verdicts) =>
        apis[index].changes
          .filter(({ verdict }) => verdicts.includes(verdict))
          .flatMap(({ uses }) => uses);
      const reported = new Set(
        usesOf("breaking", "caution").map(({ line }) => line),
      );
      const sure = new Set(
        usesOf("breaking")
          .filter(({ maybe }) => !maybe)
          .map(({ line }) => line),
      );
      misses.push(
        ...[...refused]
          .filter((line) => !reported.has(line))
          .map((line) => said(names, line)),
      );
      alarms.push(
        ...[...sure]
          .filter((line) => !refused.has(line))
          .map((line) => said(names, line)),
      );
    }
    const refusals = trials.reduce((sum, { refused }) => sum + refused.size, 0);
    if (isFull)
      console.log(
        [
          ...alarms,
          `${trials.length} mutations, ${refusals} refused lines, ${misses.length} misses, ${alarms.length} false alarms`,
        ].join("\n"),
      );
    expect(misses).toEqual([]);
    expect(refusals).toBeGreaterThan(20);
    expect(alarms.length).toBeLessThan(refusals / 10);
  },
);
