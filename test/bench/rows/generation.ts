import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import {
  ADDED_FIELD,
  GITHUB,
  gitHubAsYaml,
  gitHubTimes,
  gitHubWithOneMoreField,
} from "../inputs/specs.js";
import { timeNode } from "../support/process.js";
import type { Row } from "../support/round.js";
import {
  clientHolds,
  generate,
  heyApi,
  orval,
  unformatted,
  wireproof,
} from "../support/tools.js";
import { newProject, ROOT } from "../support/workspace.js";
import { growth } from "./growth.js";

const PRETTIER = join(ROOT, "node_modules/.bin/prettier");

export const first: Row = {
  name: "generate",
  async measure(round) {
    const ours = await round.generation(unformatted, GITHUB);
    const peer = await round.generation(orval, GITHUB);
    const other = await round.generation(heyApi, GITHUB);
    return [
      {
        measure: 'First generation, `formatter: "none"`',
        unit: "s",
        ours: ours.seconds,
        against: { orval: peer.seconds },
        beside: { "hey-api": other.seconds },
        target: { ratio: 0.5 },
      },
    ];
  },
};

export const prettier: Row = {
  name: "prettier",
  async measure(round) {
    const ours = await round.generation(wireproof, GITHUB);
    const peer = await round.generation(orval, GITHUB);
    // A copy, since other rows read orval's output as it was written.
    const copy = newProject();
    cpSync(join(peer.project, "client"), join(copy, "client"), {
      recursive: true,
    });
    const command = [PRETTIER, "--write", "--log-level", "warn", "client"];
    const formatting = await timeNode(command, copy);
    return [
      {
        measure: "First generation with Prettier",
        unit: "s",
        ours: ours.seconds,
        against: { "orval, then Prettier": peer.seconds + formatting.seconds },
        target: { ratio: 0.6 },
      },
    ];
  },
};

export const regenerate: Row = {
  name: "regenerate",
  async measure(round) {
    const { project } = await round.generation(wireproof, GITHUB);
    if (!existsSync(join(project, "node_modules/.cache/wireproof"))) {
      throw new Error("The first generation left no cache in its project.");
    }
    const ours = await generate(wireproof, gitHubWithOneMoreField(), project);
    if (!clientHolds(project, new RegExp(ADDED_FIELD))) {
      throw new Error("The new field did not reach the client.");
    }
    const peer = await round.generation(orval, GITHUB);
    return [
      {
        measure: "Regeneration after a one-field change",
        unit: "s",
        ours: ours.seconds,
        against: { "orval unformatted": peer.seconds },
        target: { ratio: 0.5 },
      },
    ];
  },
};

export const memory: Row = {
  name: "memory",
  async measure(round) {
    const plain = await round.generation(unformatted, GITHUB);
    const formatted = await round.generation(wireproof, GITHUB);
    const peer = await round.generation(orval, GITHUB);
    const other = await round.generation(heyApi, GITHUB);
    return Object.entries({
      'Peak memory, `formatter: "none"`': plain,
      "Peak memory with Prettier": formatted,
    }).map(([measure, ours]) => ({
      measure,
      unit: "MB",
      ours: ours.peakBytes,
      against: { "orval unformatted": peer.peakBytes },
      beside: { "hey-api": other.peakBytes },
      target: { ratio: 1 },
    }));
  },
};

export const yaml: Row = {
  name: "yaml",
  async measure() {
    const ours = await generate(unformatted, gitHubAsYaml());
    const peer = await generate(orval, gitHubAsYaml());
    return [
      {
        measure: 'First generation from YAML, `formatter: "none"`',
        unit: "s",
        ours: ours.seconds,
        against: { orval: peer.seconds },
      },
      {
        measure: "Peak memory from YAML",
        unit: "MB",
        ours: ours.peakBytes,
        against: { orval: peer.peakBytes },
      },
    ];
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
