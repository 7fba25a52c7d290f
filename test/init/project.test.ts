// What `init` makes of a project's own files, as people save them.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { plannedSetup } from "../../generator/cli/commands/init/setup.js";
import { PETS } from "../support/pets.js";
import { workspace } from "../support/project.js";

const BOM = "\uFEFF";

async function setupOf(files, missing = []) {
  const root = workspace({ "pets.yaml": PETS, ...files });
  for (const name of missing) rmSync(join(root, name));
  const before = process.cwd();
  onTestFinished(() => process.chdir(before));
  process.chdir(root);
  const setup = await plannedSetup("pets.yaml", {}, () => {});
  return { ...setup, output: setup.settings.output.slice(root.length + 1) };
}

const tsconfig = (compilerOptions, rest) => ({
  "tsconfig.json": { compilerOptions, ...rest },
});
const BUNDLER = { module: "esnext", moduleResolution: "Bundler" };
const NATIVE = { noEmit: true, allowImportingTsExtensions: true };

describe("importExtension", () => {
  it.each([
    ["no tsconfig", {}, ".js"],
    ["NodeNext", tsconfig({ module: "NodeNext" }), ".js"],
    ["a bundler", tsconfig(BUNDLER), ""],
    [
      "CommonJS",
      { ...tsconfig({ module: "commonjs" }), "package.json": {} },
      "",
    ],
    ["type stripping", tsconfig({ module: "nodenext", ...NATIVE }), ".ts"],
    [
      "rewritten imports",
      tsconfig({ rewriteRelativeImportExtensions: true }),
      ".ts",
    ],
    [
      "an option of a later TypeScript",
      tsconfig({ ...BUNDLER, target: "es2099", later: true }),
      "",
    ],
    [
      "comments, tabs, CRLF, a last comma and a byte-order mark",
      {
        "tsconfig.json": `${BOM}{\r\n\t// Ours.\r\n\t"compilerOptions": { /* "module": "nodenext" */ "module": "preserve", },\r\n}`,
      },
      "",
    ],
    [
      "bases, in a package too",
      {
        "tsconfig.json": { extends: ["./base", "shared/tsconfig.json"] },
        "base.json": { compilerOptions: { module: "nodenext" } },
        "node_modules/shared/tsconfig.json": { compilerOptions: BUNDLER },
      },
      "",
    ],
    [
      "references, as Vite writes them",
      {
        "src/main.ts": "",
        "tsconfig.json": {
          files: [],
          references: [{ path: "./node.json" }, { path: "./app.json" }],
        },
        "node.json": {
          compilerOptions: { module: "nodenext" },
          include: ["vite.config.ts"],
        },
        "app.json": {
          compilerOptions: { ...BUNDLER, ...NATIVE },
          include: ["src"],
        },
      },
      ".ts",
    ],
  ])("follows %s", async (_, files, extension) => {
    const { settings, warnings } = await setupOf(files);
    expect([settings.importExtension, warnings]).toEqual([extension, []]);
  });

  it.each([
    [
      "a missing base",
      tsconfig(BUNDLER, { extends: "absent/tsconfig.json" }),
      "absent/tsconfig.json",
    ],
    [
      "a syntax error",
      { "tsconfig.json": '{ "compilerOptions": {' },
      "expected",
    ],
    [
      "settings under which nothing can import",
      {
        ...tsconfig({ module: "nodenext", verbatimModuleSyntax: true }),
        "package.json": {},
      },
      '"type": "module"',
    ],
  ])("warns of %s", async (_, files, words) => {
    expect((await setupOf(files)).warnings.join()).toContain(words);
  });
});

it("stays where tsc accepts it, under rootDir", async () => {
  const { output, config } = await setupOf(tsconfig({ rootDir: "lib" }));
  expect([output, config.file]).toEqual([
    join("lib/generated/pets"),
    "wireproof.config.mjs",
  ]);
});

it("formats the config as the project does", async () => {
  const { config } = await setupOf({
    ".prettierrc": { semi: false, singleQuote: true },
  });
  expect(config.text).toContain("from 'wireproof'\n");
});

describe("package.json", () => {
  const SCRIPTS = {
    test: "x",
    generate: "wireproof generate",
    "generate:check": "wireproof generate --check",
  };
  const saved = (scripts, indent, end, mark) =>
    mark +
    `${JSON.stringify({ scripts, name: "é" }, null, indent)}\n`.replaceAll(
      "\n",
      end,
    );

  it.each([
    [2, "\n", ""],
    [4, "\r\n", ""],
    ["\t", "\r\n", BOM],
  ])(
    "keeps the indent %j, the line end %j and the mark %j",
    async (...style) => {
      const { manifest } = await setupOf({
        "package.json": saved({ test: "x" }, ...style),
      });
      expect(manifest.text).toBe(saved(SCRIPTS, ...style));
    },
  );

  it("keeps a script of the same name, and adds none twice", async () => {
    const scripts = {
      generate: "prisma generate",
      ci: "wireproof generate --check",
    };
    const { manifest } = await setupOf({ "package.json": { scripts } });
    expect(JSON.parse(manifest.text).scripts).toEqual({
      ...scripts,
      "generate:api": "wireproof generate",
    });
  });

  it("names the check after the script that it checks", async () => {
    const scripts = { generate: "prisma generate" };
    const { manifest } = await setupOf({ "package.json": { scripts } });
    expect(manifest.added).toEqual(["generate:api", "generate:api:check"]);
  });

  it.each([
    [{}, "module"],
    [{ "old.js": "" }, undefined],
  ])("is made where there is none, beside %j", async (files, type) => {
    const { manifest } = await setupOf(files, ["package.json"]);
    const scripts = { ...SCRIPTS, test: undefined };
    expect(JSON.parse(manifest.text)).toEqual({ private: true, type, scripts });
  });
});

it.each([
  [{ target: "es2020" }, 1],
  [{ target: "es2022", lib: ["es2021", "dom"] }, 1],
  [{ target: "es2017", lib: ["dom", "esnext"] }, 0],
  [{ target: "es2022" }, 0],
])("says when %j is too old for a client", async (compilerOptions, count) => {
  const { warnings } = await setupOf({ "tsconfig.json": { compilerOptions } });
  expect(warnings.filter((one) => one.includes("es2022"))).toHaveLength(count);
});
