import { ELEVENLABS, GITHUB } from "../inputs/specs.js";
import { gzippedBytes } from "../support/bundles.js";
import { Round, type Reading, type Row } from "../support/round.js";
import {
  heyApi,
  heyApiUnvalidated,
  redocly,
  unformatted,
  type Tool,
} from "../support/tools.js";
import { benchModule } from "../support/workspace.js";

export const BUNDLE_TARGET = { budget: 10_000, goal: 7000 };

const REPOS_GET = {
  spec: GITHUB,
  operation: "reposGet",
  redoclyName: "repos_get",
};

const LIST_TOOLS = {
  spec: ELEVENLABS,
  operation: "listMcpServerTools",
  redoclyName: "listMcpServerTools",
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
async function redoclyBytes(round: Round, { spec, redoclyName }: Subject) {
  const { project } = await round.generation(redocly, spec);
  const call = `export { ${redoclyName} } from "./index.ts";`;
  const validation = `export { use } from "./index.ts"; export { zodValidation } from "./index.zod.ts";`;
  return {
    validated: await gzippedBytes(project, call + validation),
    unvalidated: await gzippedBytes(project, call),
  };
}

/** It has no code for an operation, so its size is the same for every spec. */
function openapiFetchBytes(project: string): Promise<number> {
  const library = JSON.stringify(benchModule("openapi-fetch/dist/index.mjs"));
  return gzippedBytes(project, `export { default } from ${library};`);
}

export function reposGetBytes(): Promise<number> {
  return bytesOf(new Round(), unformatted, REPOS_GET);
}

async function readingOf(round: Round, subject: Subject): Promise<Reading> {
  const { project } = await round.generation(unformatted, subject.spec);
  const { validated, unvalidated } = await redoclyBytes(round, subject);
  return {
    measure: `Gzipped bundle of \`${subject.operation}\``,
    unit: "kB",
    ours: await bytesOf(round, unformatted, subject),
    // orval's output for GitHub imports names that it does not export, so it cannot be bundled.
    against: {
      "hey-api": await bytesOf(round, heyApi, subject),
      Redocly: validated,
    },
    beside: {
      "openapi-fetch, no validation": await openapiFetchBytes(project),
      "hey-api, no validation": await bytesOf(
        round,
        heyApiUnvalidated,
        subject,
      ),
      "Redocly, no validation": unvalidated,
    },
    target: BUNDLE_TARGET,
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
