import { join } from "node:path";
import { timeNode, type Cost } from "../support/process.js";
import type { Row } from "../support/round.js";
import { newProject, ROOT, write } from "../support/workspace.js";
import { growth } from "./growth.js";

/** Every schema leads to every other, and has an operation. */
function ringOf(count: number, idType: string): string {
  const ref = (index: number) => ({
    $ref: `#/components/schemas/S${index % count}`,
  });
  const paths: Record<string, object> = {};
  const schemas: Record<string, object> = {};
  for (let index = 0; index < count; index++) {
    const content = { "application/json": { schema: ref(index) } };
    paths[`/s${index}`] = { get: { responses: { 200: { content } } } };
    schemas[`S${index}`] = {
      type: "object",
      properties: {
        id: { type: idType },
        next: ref(index + 1),
        other: ref(index * 7),
      },
    };
  }
  const info = { title: "Ring", version: "1" };
  return JSON.stringify({
    openapi: "3.1.0",
    info,
    paths,
    components: { schemas },
  });
}

async function diffRings(count: number): Promise<Cost> {
  const project = newProject();
  const specs = ["string", "integer"].map((type) =>
    write(project, `${type}.json`, ringOf(count, type)),
  );
  const command = [join(ROOT, "dist/cli/main.js"), "diff", ...specs];
  const cost = await timeNode(command, project, [1]);
  if (!cost.output.includes(`${count} breaking`))
    throw new Error("A change was not found.");
  return cost;
}

export const diffScale: Row = {
  name: "diff-scale",
  runs: 1,
  measure: async () =>
    growth("diff", "s", await diffRings(200), await diffRings(2000)),
};
