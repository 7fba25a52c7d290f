// Compiles and runs the examples in README.md and docs/*.md. To run those of one page: `vitest run test/docs -t guide.md`.
//
// - Each `ts` block is a module of its own. One marked `ts no-run` is only compiled, as are the scripts in docs/examples/.
// - All are in one project, so that each client is generated once and the compiler runs once. A block marked
//   `file=PATH` has that name there, and others may import it.
// - An example may import "wireproof", any installed package, and the entries of `./generated/<name>/`, for each
//   `<name>.yaml` in specs/ and in docs/examples/.
// - A `text output` block must be what the example before it prints.
// - `fetch` is a stub that answers for the two committed APIs with test/fixtures/answers.json. For any other API,
//   give the client a mock `fetch` or mark the block `no-run`.
import { join, parse } from "node:path";
import { format } from "node:util";
import { buildSync } from "esbuild";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { generate } from "../../generator/index.js";
import { contentsOf, REPOSITORY } from "../support/command.js";
import { linkPackages } from "../support/packages.js";
import { blocksOf, PAGES, textOf } from "../support/pages.js";
import {
  NODE_PROJECT,
  typeErrors,
  workspace,
  writeFiles,
} from "../support/project.js";

const ANSWERS = JSON.parse(textOf("test/fixtures/answers.json"));

const PACKAGE = {
  wireproof: join(REPOSITORY, "generator/index.ts"),
  "wireproof/plugin": join(REPOSITORY, "generator/plugin.ts"),
};

/** An ordinary strict project. */
const COMPILER = {
  ...NODE_PROJECT,
  jsx: "react-jsx",
  lib: ["es2023", "dom", "dom.iterable", "dom.asynciterable"],
  paths: Object.fromEntries(
    Object.entries(PACKAGE).map(([name, file]) => [name, [file]]),
  ),
  exactOptionalPropertyTypes: false,
  noPropertyAccessFromIndexSignature: false,
  noUnusedLocals: false,
  noUnusedParameters: false,
};

/** The option that emits each entry. */
const OPTION_OF = {
  handlers: "handlers",
  mocks: "mocks",
  openapi: "openapiTypes",
  queries: "tanstackQuery",
  schemas: "jsonSchemas",
  sdk: "sdk",
  tools: "tools",
  zod: "zod",
};

const examples = PAGES.flatMap((page) =>
  blocksOf(page).flatMap((block, index, blocks) => {
    if (block.language !== "ts") return [];
    const next = blocks[index + 1];
    return {
      ...block,
      place: `${page}:${block.line}`,
      file: block.file ?? `${page.replace(/\W/g, "-")}-${block.line}.ts`,
      output: next?.marks.includes("output") ? next.code : undefined,
    };
  }),
);
const runnable = examples.filter(({ marks }) => !marks.includes("no-run"));

/** By the name of each client that the code imports, the options that emit those entries. */
function clientsIn(code) {
  const clients = {};
  const imports = code.matchAll(/from "\.\/generated\/([\w-]+)\/(\w+)\.js"/g);
  for (const [, name, entry] of imports) {
    clients[name] ??= {};
    if (entry in OPTION_OF) clients[name][OPTION_OF[entry]] = true;
  }
  return clients;
}

async function stubFetch(input, init) {
  const { hostname, pathname } = new URL(new Request(input, init).url);
  const api = hostname.split(".").find((label) => label in ANSWERS);
  if (!api) throw new Error(`An example may not call ${hostname}.`);
  const status = pathname.includes("/missing/") ? 404 : 200;
  return Response.json(ANSWERS[api][status], { status });
}

let root;

beforeAll(async () => {
  const given = contentsOf(join(REPOSITORY, "docs/examples"));
  const scripts = Object.fromEntries([
    ...Object.entries(given).filter(([name]) => /\.tsx?$/.test(name)),
    ...examples.map(({ file, code }) => [file, code]),
  ]);
  root = linkPackages(workspace(scripts));
  for (const [name, text] of Object.entries({
    ...contentsOf(join(REPOSITORY, "specs")),
    ...given,
  })) {
    if (name.endsWith(".yaml")) writeFiles(root, { [`specs/${name}`]: text });
  }
  const clients = clientsIn(Object.values(scripts).join(""));
  for (const [name, options] of Object.entries(clients)) {
    await generate({
      input: join(root, `specs/${name}.yaml`),
      output: join(root, "generated", name),
      formatter: "none",
      ...options,
    });
  }
  buildSync({
    entryPoints: runnable.map(({ file }) => join(root, file)),
    bundle: true,
    splitting: true,
    format: "esm",
    packages: "external",
    alias: PACKAGE,
    external: Object.values(PACKAGE),
    outdir: join(root, "built"),
  });
});

test("no two examples have one file", () => {
  const files = examples.map(({ file }) => file);
  expect(files).toEqual([...new Set(files)]);
});

test("every example compiles", () => {
  expect(typeErrors(root, COMPILER)).toEqual([]);
});

for (const { place, file, output } of runnable) {
  test(`the example at ${place} runs`, async () => {
    const before = process.cwd();
    onTestFinished(() => process.chdir(before));
    process.chdir(root);
    vi.stubGlobal("fetch", stubFetch);
    vi.stubEnv("ELEVENLABS_API_KEY", "key");
    vi.stubEnv("RUNTYPE_API_KEY", "key");
    let printed = "";
    vi.spyOn(console, "log").mockImplementation((...values) => {
      printed += `${format(...values)}\n`;
    });

    await import(join(root, "built", `${parse(file).name}.js`));
    if (output !== undefined) expect(printed).toBe(output);
  });
}
