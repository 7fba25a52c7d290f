import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import {
  ADDED_FIELD,
  GITHUB,
  gitHubAsYaml,
  gitHubTimes,
  gitHubWithOneMoreField,
  overlayWithOneMoreField,
} from "../inputs/specs.js";
import { median } from "../support/median.js";
import { timeNode } from "../support/process.js";
import type { Round, Row } from "../support/round.js";
import {
  clientHolds,
  generate,
  heyApi,
  kubb,
  orval,
  redocly,
  type Tool,
  unformatted,
  wireproof,
} from "../support/tools.js";
import { newProject, ROOT } from "../support/workspace.js";
import { growth } from "./growth.js";

const SAVES = 5;
const PRETTIER = join(ROOT, "node_modules/.bin/prettier");

/** A figure of each tool's first run on GitHub's spec, by the tool's name. */
async function figuresOf(
  round: Round,
  figure: "seconds" | "peakBytes",
  ...tools: Tool[]
) {
  const figures: Record<string, number> = {};
  for (const tool of tools)
    figures[tool.name] = (await round.generation(tool, GITHUB))[figure];
  return figures;
}

export const first: Row = {
  name: "generate",
  measure: async (round) => [
    {
      measure: 'First generation, `formatter: "none"`',
      unit: "s",
      ours: (await round.generation(unformatted, GITHUB)).seconds,
      against: await figuresOf(round, "seconds", redocly),
      beside: await figuresOf(round, "seconds", orval, heyApi, kubb),
      target: { ratio: 1.5, goal: 1 },
    },
  ],
};

async function secondsWithPrettier(round: Round, tool: Tool): Promise<number> {
  const { project, seconds } = await round.generation(tool, GITHUB);
  // A copy, since other rows read the output as it was written.
  const copy = newProject();
  cpSync(join(project, "client"), join(copy, "client"), { recursive: true });
  const command = [PRETTIER, "--write", "--log-level", "warn", "client"];
  return seconds + (await timeNode(command, copy)).seconds;
}

export const prettier: Row = {
  name: "prettier",
  measure: async (round) => [
    {
      measure: "First generation with Prettier",
      unit: "s",
      ours: (await round.generation(wireproof, GITHUB)).seconds,
      against: {
        "Redocly, then Prettier": await secondsWithPrettier(round, redocly),
        "orval, then Prettier": await secondsWithPrettier(round, orval),
      },
      target: { ratio: 0.6 },
    },
  ],
};

function requireAddedField(project: string): void {
  if (!clientHolds(project, new RegExp(ADDED_FIELD))) {
    throw new Error("The new field did not reach the client.");
  }
}

export const regenerate: Row = {
  name: "regenerate",
  async measure(round) {
    const { project } = await round.generation(wireproof, GITHUB);
    const ours = await generate(wireproof, gitHubWithOneMoreField(), project);
    requireAddedField(project);
    return [
      {
        measure: "Regeneration with Prettier after one field changes",
        unit: "s",
        ours: ours.seconds,
        against: await figuresOf(round, "seconds", redocly),
        target: { ratio: 0.7, goal: 0.4 },
      },
    ];
  },
};

export const watch: Row = {
  name: "watch",
  async measure(round) {
    const { project } = await round.generation(wireproof, GITHUB);
    const spec = join(project, "watched.json");
    cpSync(GITHUB, spec);
    const command = [...wireproof.prepare(spec, project), "--watch"];
    const watcher = spawn(process.execPath, command, {
      cwd: project,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const changed = readFileSync(gitHubWithOneMoreField(), "utf8");
    const seconds: number[] = [];
    let savedAt: number | undefined;
    for await (const line of createInterface(watcher.stdout)) {
      if (line !== "Watching for changes.") continue;
      if (savedAt) seconds.push((performance.now() - savedAt) / 1000);
      if (seconds.length === SAVES) break;
      // A new name each time, so that no formatted file is in the cache.
      writeFileSync(spec, changed.replace(ADDED_FIELD, `$&_${seconds.length}`));
      savedAt = performance.now();
    }
    watcher.kill();
    await once(watcher, "exit");
    requireAddedField(project);
    return [
      {
        measure: "`--watch`, from the save of that change to its files",
        unit: "s",
        ours: median(seconds),
        against: {},
        target: { budget: 1 },
      },
    ];
  },
};

export const check: Row = {
  name: "check",
  async measure(round) {
    const { project } = await round.generation(wireproof, GITHUB);
    // Another row may have changed the project since its first generation.
    await generate(wireproof, GITHUB, project);
    const ours = await timeNode(
      [...wireproof.prepare(GITHUB, project), "--check"],
      project,
    );
    return [
      {
        measure: "`generate --check` where nothing has changed",
        unit: "s",
        ours: ours.seconds,
        against: await figuresOf(round, "seconds", redocly),
        target: { ratio: 0.2 },
      },
    ];
  },
};

export const memory: Row = {
  name: "memory",
  async measure(round) {
    const against = await figuresOf(round, "peakBytes", redocly, orval, heyApi);
    return [
      {
        measure: 'Peak memory, `formatter: "none"`',
        unit: "MB",
        ours: (await round.generation(unformatted, GITHUB)).peakBytes,
        against,
        beside: await figuresOf(round, "peakBytes", kubb),
        target: { budget: 400e6, goal: 300e6 },
      },
      {
        measure: "Peak memory with Prettier",
        unit: "MB",
        ours: (await round.generation(wireproof, GITHUB)).peakBytes,
        against,
        target: { ratio: 1 },
      },
    ];
  },
};

export const yaml: Row = {
  name: "yaml",
  async measure() {
    const spec = gitHubAsYaml();
    const ours = await generate(unformatted, spec);
    const peer = await generate(redocly, spec);
    const other = await generate(orval, spec);
    const command = unformatted.prepare(spec, ours.project);
    const again = await timeNode(
      [...command, "--overlay", overlayWithOneMoreField()],
      ours.project,
    );
    requireAddedField(ours.project);
    const lines = [
      ['First generation from YAML, `formatter: "none"`', "s", "seconds", ours],
      ["First generation from YAML: CPU time", "s", "cpuSeconds", ours],
      ["First generation from YAML: peak memory", "MB", "peakBytes", ours],
      [
        "Regeneration from YAML after an overlay changes",
        "s",
        "seconds",
        again,
      ],
    ] as const;
    return lines.map(([measure, unit, figure, run], index) => ({
      measure,
      unit,
      ours: run[figure],
      against: { Redocly: peer[figure] },
      beside: { orval: other[figure] },
      ...(index === 0 && { target: { ratio: 2.5, goal: 1 } }),
    }));
  },
};

export const specScale: Row = {
  name: "spec-scale",
  runs: 1,
  async measure() {
    const small = await generate(unformatted, gitHubTimes(1));
    const large = await generate(unformatted, gitHubTimes(10));
    return growth("spec", "s", small, large);
  },
};
