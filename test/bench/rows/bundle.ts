import { ELEVENLABS, GITHUB } from "../inputs/specs.js";
import { gzippedBytes } from "../support/bundles.js";
import { Round, type Reading, type Row } from "../support/round.js";
import { heyApi, orval, unformatted, type Tool } from "../support/tools.js";

export const REPOS_GET_BUDGET = 6000;

const REPOS_GET = {
  spec: GITHUB,
  operation: "reposGet",
  tag: "repos",
  budget: REPOS_GET_BUDGET,
};

const LIST_TOOLS = {
  spec: ELEVENLABS,
  operation: "listMcpServerTools",
  tag: "mcp",
  budget: 4000,
};

type Subject = typeof REPOS_GET;

async function bytesOf(
  round: Round,
  tool: Tool,
  { spec, operation, tag }: Subject,
): Promise<number> {
  const { project } = await round.generation(tool, spec);
  // The peers need no client to be made, and orval writes no index of operations.
  const names = tool === unformatted ? `createClient, ${operation}` : operation;
  const file = tool === orval ? tag : "index";
  return gzippedBytes(project, `export { ${names} } from "./${file}.ts";`);
}

export function reposGetBytes(): Promise<number> {
  return bytesOf(new Round(), unformatted, REPOS_GET);
}

async function readingOf(round: Round, subject: Subject): Promise<Reading> {
  return {
    measure: `Gzipped bundle of \`${subject.operation}\``,
    unit: "kB",
    ours: await bytesOf(round, unformatted, subject),
    against: {
      orval: await bytesOf(round, orval, subject),
      "hey-api": await bytesOf(round, heyApi, subject),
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
