import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { timeNode, type Cost } from "./process.js";
import { BENCH, benchModule, newProject, ROOT, write } from "./workspace.js";

/** A generator, set up to write a client into a project's `client/`. */
export interface Tool {
  readonly name: string;
  /** Writes the config, if there is one, and gives Node's arguments. */
  prepare(spec: string, project: string): string[];
  /** Its files of validators, by their path in `client/`. */
  readonly validatorFiles: RegExp;
  /** What a call that validates its response looks like, unless the tool is to write none. */
  readonly validatedCall?: RegExp;
}

export interface Generation extends Cost {
  readonly tool: Tool;
  readonly project: string;
}

const WIREPROOF_COMMAND = join(ROOT, "dist/cli/main.js");

export function wireproofWith(name: string, ...flags: string[]): Tool {
  const command = [WIREPROOF_COMMAND, "generate", "--out", "client", ...flags];
  return {
    name,
    prepare: (spec) => [...command, spec],
    validatorFiles: /^validators\b/,
    validatedCall: /\b200: json\(is/,
  };
}

function config(project: string, name: string, value: object): string {
  return write(project, name, `export default ${JSON.stringify(value)};`);
}

export const wireproof = wireproofWith("wireproof");
export const unformatted = wireproofWith("unformatted", "--formatter", "none");

export const redocly: Tool = {
  name: "Redocly",
  prepare: (spec) => [
    benchModule(".bin/redocly"),
    "generate-client",
    spec,
    "--output=client/index.ts",
    "--generator=typescript",
    "--generator=zod",
  ],
  validatorFiles: /^index\.zod\.ts$/,
  validatedCall: /schema\.safeParse\(payload\)/,
};

export const orval: Tool = {
  name: "orval",
  prepare: (spec, project) => [
    benchModule(".bin/orval"),
    "--config",
    config(project, "orval.config.mjs", {
      api: {
        input: { target: spec },
        output: {
          target: "client/index.ts",
          mode: "tags",
          client: "fetch",
          schemas: { path: "client/schemas", type: "zod" },
          override: {
            fetch: { runtimeValidation: true },
            zod: { generateReusableSchemas: true },
          },
        },
      },
    }),
  ],
  validatorFiles: /^schemas\/index\.ts$/,
  validatedCall: /\.parse\(parsedBody\)/,
};

function heyApiWith(...plugins: unknown[]): Tool["prepare"] {
  return (spec, project) => [
    benchModule(".bin/openapi-ts"),
    "--file",
    config(project, "openapi-ts.config.mjs", {
      input: spec,
      output: "client",
      logs: { file: false },
      plugins: ["@hey-api/client-fetch", "@hey-api/typescript", ...plugins],
    }),
  ];
}

export const heyApi: Tool = {
  name: "hey-api",
  prepare: heyApiWith("zod", { name: "@hey-api/sdk", validator: true }),
  validatorFiles: /^zod\.gen\.ts$/,
  validatedCall: /responseValidator: async/,
};

export const heyApiUnvalidated: Tool = {
  name: "hey-api, no validation",
  prepare: heyApiWith("@hey-api/sdk"),
  validatorFiles: heyApi.validatorFiles,
};

export const kubb: Tool = {
  name: "kubb, Zod schemas alone",
  prepare: (spec) => [join(BENCH, "probes/kubb.ts"), spec],
  validatorFiles: /^zod\//,
};

/** The TypeScript files of a project's client, by their path in `client/`. */
export function sourcesOf(project: string): string[] {
  return readdirSync(join(project, "client"), { recursive: true })
    .map(String)
    .filter((name) => name.endsWith(".ts"));
}

export function clientHolds(project: string, pattern: RegExp): boolean {
  return sourcesOf(project).some((name) =>
    pattern.test(readFileSync(join(project, "client", name), "utf8")),
  );
}

/** Times one run of a tool's command: in a new project, unless one is given. */
export async function generate(
  tool: Tool,
  spec: string,
  project = newProject(),
): Promise<Generation> {
  const cost = await timeNode(tool.prepare(spec, project), project);
  // An option that a release ignores would otherwise look like speed.
  if (tool.validatedCall && !clientHolds(project, tool.validatedCall)) {
    throw new Error(`${tool.name} wrote no call that validates its response.`);
  }
  return { ...cost, tool, project };
}
