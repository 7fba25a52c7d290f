import { ELEVENLABS, GITHUB } from "../inputs/specs.js";
import { gzippedBytes } from "../support/bundles.js";
import { Round, type Reading, type Row } from "../support/round.js";
import { heyApi, redocly, unformatted, type Tool } from "../support/tools.js";

export const REPOS_GET_BUDGET = 10_000;

const REPOS_GET = {
  spec: GITHUB,
  operation: "reposGet",
  redoclyName: "repos_get",
  budget: REPOS_GET_BUDGET,
};

const LIST_TOOLS = {
  spec: ELEVENLABS,
  operation: "listMcpServerTools",
  redoclyName: "listMcpServerTools",
  budget: 7000,
};

type Subject = typeof REPOS_GET;

async function bytesOf(
  round: Round,
  tool: Tool,
  { spec, operation }: Subject,
): Promise<number> {
  const { project } = await round.generation(tool, spec);
  // hey-api's operations bring a client with them.
  const names = tool === unformatted ? `createClient, ${operation}` : operation;
  return gzippedBytes(project, `export { ${names} } from "./index.ts";`);
}

/** Redocly's operations validate through a middleware. */
async function redoclyBytes(
  round: Round,
  { spec, redoclyName }: Subject,
): Promise<number> {
  const { project } = await round.generation(redocly, spec);
  return gzippedBytes(
    project,
    `export { use, ${redoclyName} } from "./index.ts"; export { zodValidation } from "./index.zod.ts";`,
  );
}

export function reposGetBytes(): Promise<number> {
  return bytesOf(new Round(), unformatted, REPOS_GET);
}

async function readingOf(round: Round, subject: Subject): Promise<Reading> {
  return {
    measure: `Gzipped bundle of \`${subject.operation}\``,
    unit: "kB",
    ours: await bytesOf(round, unformatted, subject),
    // orval's output for GitHub imports names that it does not export, so it cannot be bundled.
    against: {
      "hey-api": await bytesOf(round, heyApi, subject),
      Redocly: await redoclyBytes(round, subject),
    },
    target: { budget: subject.budget },
  };
}

export const bundle: Row = {
  name: "bundle",
  isDeterministic: true,
  measure: async (round) => [
    await readingOf(round, REPOS_GET),
    await readingOf(round, LIST_TOOLS),
  ],
};
