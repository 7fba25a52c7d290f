// Compiles and runs the examples in README.md and docs/*.md. To check one page: `vitest run test/docs -t guide.md`.
//
// - A `ts` block with a line that begins with `import` is an example, and a module of its own. Any other
//   block, and one marked `ts fragment`, is left alone. One marked `ts no-run` is only compiled, and
//   one marked `ts live` is left to test/live.
// - An example may import "wireproof", any installed package, and `./generated/<name>/index.js`, `mocks.js`,
//   `queries.js`, `schemas.js`, `tools.js`, `zod.js` or `openapi.js`, for each `<name>.yaml` in specs/ and in docs/examples/.
// - A block marked `file=PATH`, in any language, is first written there for its page. A page that shows
//   `yaml file=specs/shop.yaml` gets `./generated/shop/`; a `yaml file=specs/shop.overlay.yaml` beside it is applied.
// - A `text output` block must be what the example before it prints.
// - `fetch` is a stub (./stub-fetch.js) that reaches only loopback, and answers for the two committed APIs with
//   test/fixtures/answers.json. For any other API, give the client a mock `fetch` or mark the block `no-run`.
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { describe, expect, it } from "vitest";
import { generate } from "../../generator/index.js";
import {
  builtPackage,
  contentsOf,
  REPOSITORY,
  succeed,
} from "../support/command.js";
import { blocksOf, PAGES } from "../support/pages.js";
import {
  NODE_PROJECT,
  typeErrors,
  workspace,
  writeFiles,
} from "../support/project.js";

const STUB = pathToFileURL(join(import.meta.dirname, "stub-fetch.js")).href;
const KEYS = { ELEVENLABS_API_KEY: "key", RUNTYPE_API_KEY: "key" };

/** An ordinary strict project. */
const COMPILER = {
  ...NODE_PROJECT,
  jsx: "react-jsx",
  lib: ["es2023", "dom", "dom.iterable", "dom.asynciterable"],
  paths: {
    wireproof: [join(REPOSITORY, "generator/index.ts")],
    "wireproof/plugin": [join(REPOSITORY, "generator/plugin.ts")],
  },
  exactOptionalPropertyTypes: false,
  noPropertyAccessFromIndexSignature: false,
  noUnusedLocals: false,
  noUnusedParameters: false,
};

function examplesIn(blocks) {
  return blocks.flatMap((block, index) => {
    const { language, marks, code, line, file } = block;
    const isExample = language === "ts" && /^import /m.test(code);
    if (!isExample || marks.includes("fragment") || marks.includes("live"))
      return [];
    const next = blocks[index + 1];
    const output = next?.marks.includes("output") ? next.code : undefined;
    return [{ ...block, file: file ?? `line-${line}.ts`, output }];
  });
}

/** A project with a page's files, and the clients that they import. */
async function projectFor(blocks, examples) {
  const root = workspace();
  const modules = join(REPOSITORY, "node_modules");
  symlinkSync(modules, join(root, "node_modules"), "junction");
  for (const folder of ["specs", "docs/examples"]) {
    writeFiles(join(root, "specs"), contentsOf(join(REPOSITORY, folder)));
  }
  for (const { file, code } of [...blocks, ...examples]) {
    if (file) writeFiles(root, { [file]: code });
  }
  const source = examples.map(({ code }) => code).join("");
  const imports = source.matchAll(/from "\.\/generated\/([\w-]+)\//g);
  for (const name of new Set([...imports].map((match) => match[1]))) {
    await generate({
      input: join(root, `specs/${name}.yaml`),
      output: join(root, "generated", name),
      overlays: [join(root, `specs/${name}.overlay.yaml`)].filter(existsSync),
      formatter: "none",
      handlers: source.includes(`${name}/handlers.js`),
      mocks: source.includes(`${name}/mocks.js`),
      jsonSchemas: source.includes(`${name}/schemas.js`),
      zod: source.includes(`${name}/zod.js`),
      tools: source.includes(`${name}/tools.js`),
      tanstackQuery: source.includes(`${name}/queries.js`),
      openapiTypes: source.includes(`${name}/openapi.js`),
    });
  }
  return root;
}

function runExample(root, file) {
  const outfile = join(root, `${file}.mjs`);
  const entry = join(builtPackage(), "dist/index.js");
  buildSync({
    entryPoints: [join(root, file)],
    bundle: true,
    format: "esm",
    packages: "external",
    alias: { wireproof: entry },
    external: [entry],
    outfile,
  });
  return succeed(root, [process.execPath, "--import", STUB, outfile], KEYS);
}

describe("the examples", () => {
  for (const page of PAGES) {
    const blocks = blocksOf(page);
    const examples = examplesIn(blocks);
    if (examples.length === 0) continue;

    it(`in ${page} compile and run`, async () => {
      const root = await projectFor(blocks, examples);
      expect(typeErrors(root, COMPILER)).toEqual([]);
      for (const { file, marks, output } of examples) {
        if (marks.includes("no-run")) continue;
        const printed = await runExample(root, file);
        if (output !== undefined) expect(printed, file).toBe(output);
      }
    });
  }
});
