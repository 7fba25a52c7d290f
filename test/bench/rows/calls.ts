import { toolsFile } from "../inputs/mcp-tools.js";
import { ELEVENLABS } from "../inputs/specs.js";
import { moduleOf } from "../support/bundles.js";
import { probe } from "../support/process.js";
import type { Reading, Round, Row } from "../support/round.js";
import { withServer } from "../support/server.js";
import { unformatted } from "../support/tools.js";
import { growth, type Use } from "./growth.js";

/** Runs a probe once for each number of tools, against one server. */
async function probeEach<T>(
  round: Round,
  name: string,
  counts: readonly number[],
): Promise<T[]> {
  const { project } = await round.generation(unformatted, ELEVENLABS);
  const module = await moduleOf(project);
  // Server 0 has one tool, for a probe to warm up on.
  return withServer([1, ...counts].map(toolsFile), async (origin) => {
    const results: T[] = [];
    for (const index of counts.keys()) {
      results.push(await probe<T>(name, [module, origin, `${index + 1}`]));
    }
    return results;
  });
}

export const call: Row = {
  name: "call",
  async measure(round) {
    const counts = [100, 2];
    const results = await probeEach<{ validated: number; bare: number }>(
      round,
      "call",
      counts,
    );
    return results.map(({ validated, bare }, index): Reading => ({
      measure: `A validated call on loopback, ${counts[index]} tools`,
      unit: "µs",
      ours: validated,
      against: { "`fetch` with `.json()`": bare },
      target: { ratio: 1.15 },
    }));
  },
};

export const payloadScale: Row = {
  name: "payload-scale",
  async measure(round) {
    // Smaller payloads vanish in the noise of resident memory.
    const [small, large] = await probeEach<Use>(
      round,
      "payload",
      [10_000, 100_000],
    );
    return growth("payload", "ms", small!, large!);
  },
};
