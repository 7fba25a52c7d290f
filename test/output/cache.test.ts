import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { once } from "node:events";
import { join } from "node:path";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { buildClient } from "../../generator/project/build.js";
import { resolveSettings } from "../../generator/project/config/settings.js";
import { morph } from "../../generator/kit/files/project.js";
import { Module } from "../../generator/kit/files/module.js";
import { Documents } from "../../generator/spec/load/documents.js";
import { YamlValues } from "../../generator/spec/load/yaml-values.js";
import { Cache } from "../../generator/project/write/cache.js";
import { Held } from "../../generator/project/write/held.js";
import { hashOf } from "../../generator/support/hash.js";
import { builtPackage, cli, REPOSITORY, run } from "../support/command.js";
import { PETS, PETS_CHANGED } from "../support/pets.js";
import { filesIn, workspace, writeFiles } from "../support/project.js";

const CACHE = "node_modules/.cache/wireproof";
const COMMAND = "generate pets.yaml --out api --overlay overlay.json".split(
  " ",
);
/** Long enough for its parse to be cached, with a warning whose place must survive that. */
const spec = (pets) =>
  `${pets.replace("type: integer", "$ref: age.yaml")}    Year: { type: string, example: 1999 }\n# ${"x".repeat(9000)}\n`;

const overlay = (description) => ({
  overlay: "1.0.0",
  info: { title: "Mend", version: "1" },
  actions: [{ target: "$.components.schemas.Pet", update: { description } }],
});

const generate = (root, ...flags) => cli(root, [...COMMAND, ...flags]);

/** Prettier is slow, so each project starts with the entries of the first. */
const seed = join(workspace(), "cache");

/** A project whose client is up to date and whose cache is warm. */
async function warmProject() {
  const root = workspace({
    "node_modules/.keep": "",
    "pets.yaml": spec(PETS),
    "age.yaml": "type: integer",
    "overlay.json": overlay("First."),
  });
  if (existsSync(seed)) cpSync(seed, join(root, CACHE), { recursive: true });
  expect((await generate(root)).status).toBe(0);
  if (!existsSync(seed)) cpSync(join(root, CACHE), seed, { recursive: true });
  return root;
}

/** Counts the specs read, the YAML files parsed and the files rendered from now on. */
function countWork() {
  const spies = {
    read: vi.spyOn(Documents.prototype, "files", "get"),
    parsed: vi.spyOn(YamlValues.prototype, "read"),
    rendered: vi.spyOn(morph, "printStructure"),
  };
  return () =>
    Object.fromEntries(
      Object.entries(spies).map(([name, spy]) => [name, spy.mock.calls.length]),
    );
}

afterEach(() => vi.restoreAllMocks());

describe("no work is done twice", () => {
  it("where nothing has changed, and the warnings are still given", async () => {
    const root = await warmProject();
    const work = countWork();
    const warm = await generate(root, "--check");
    expect(work()).toEqual({ read: 0, parsed: 0, rendered: 0 });
    expect(warm).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("pets.yaml:24:"),
    });
    rmSync(join(root, CACHE), { recursive: true });
    expect(await generate(root, "--check")).toEqual(warm);
  });

  it("where one operation changes: no other's file is printed, and the runtime is not linked", async () => {
    const operation = (tag, summary) => ({
      get: { tags: [tag], summary, responses: { 204: { description: "" } } },
    });
    const specWith = (summary) => ({
      openapi: "3.1.0",
      info: { title: "", version: "1" },
      paths: { "/a": operation("a", summary), "/b": operation("b", "B") },
    });
    const root = workspace({
      "node_modules/.keep": "",
      "api.json": specWith("A"),
    });
    const options = { input: "api.json", output: "api", formatter: "none" };
    const settings = resolveSettings(options, root);
    await buildClient(settings);
    writeFiles(root, { "api.json": specWith("Changed") });
    const printed = vi.spyOn(Module.prototype, "statements");
    const kept = vi.spyOn(Cache.prototype, "write");
    await buildClient(settings);
    const paths = printed.mock.contexts.map(({ path }) => path);
    expect(paths.filter((path) => path.includes("/"))).toEqual([
      "operations/a",
    ]);
    // Only the build itself.
    expect(kept).toHaveBeenCalledOnce();
  });

  it("where one field changes: only its files are rendered, and only short YAML is parsed", async () => {
    const root = await warmProject();
    writeFiles(root, { "age.yaml": "type: boolean" });
    const work = countWork();
    const { stdout, stderr } = await generate(root);
    expect(work()).toEqual({ read: 1, parsed: 1, rendered: 2 });
    expect(stderr).toContain("pets.yaml:24:");
    expect(stdout).toContain("files written");

    rmSync(join(root, CACHE), { recursive: true });
    expect(await generate(root, "--check")).toMatchObject({
      status: 0,
      stderr,
    });
  });
});

it("keeps parses and files in a watching process, also where there is no cache folder", async () => {
  const root = workspace({
    "pets.yaml": PETS.replace("type: integer", "$ref: age.yaml"),
    "age.yaml": "type: integer",
  });
  const options = { input: "pets.yaml", output: "api", formatter: "none" };
  const settings = resolveSettings(options, root);
  const held = new Held();
  await buildClient(settings, { held });
  for (const type of ["boolean", "string", "number"]) {
    writeFiles(root, { "age.yaml": `type: ${type}` });
    held.startRun();
    const work = countWork();
    const build = await buildClient(settings, { held });
    expect(work()).toEqual({ read: 1, parsed: 1, rendered: 2 });
    expect(build).toEqual(await buildClient(settings));
    vi.restoreAllMocks();
  }
});

describe("with a warm cache, --check fails after a change of", () => {
  const edit = (name, from, to) => (root) => {
    const path = join(root, name);
    const { atime, mtime } = statSync(path);
    writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
    utimesSync(path, atime, mtime);
  };
  const add = (files) => (root) => writeFiles(root, files);

  // Each edit keeps the file's size and time.
  it.each([
    ["a generated file", edit("api/types.ts", "name", "nome")],
    [
      "a copy of the runtime",
      edit("api/runtime/client.ts", "export", "exporT"),
    ],
    ["the spec", edit("pets.yaml", "getPet", "getCat")],
    ["an overlay", edit("overlay.json", "First", "Third")],
    ["a referenced file", edit("age.yaml", "integer", "boolean")],
    ["a referenced file to none", (root) => rmSync(join(root, "age.yaml"))],
    [
      "the Prettier config",
      add({
        ".prettierrc": {
          overrides: [{ files: "types.ts", options: { semi: false } }],
        },
      }),
    ],
    [
      ".editorconfig",
      add({ ".editorconfig": "[types.ts]\nindent_style = tab\n" }),
    ],
    [
      "Prettier's release",
      add({
        "node_modules/prettier/index.js": `module.exports = {
          version: "3.0.0", clearConfigCache() {}, resolveConfig() {}, format: async () => "theirs\\n" };`,
      }),
    ],
  ])("%s", async (_, change) => {
    const root = await warmProject();
    change(root);
    expect((await generate(root, "--check")).status).toBe(1);
  });

  it("an option", async () => {
    const root = await warmProject();
    expect(
      (await generate(root, "--check", "--import-extension=.ts")).status,
    ).toBe(1);
  });

  it("what a Prettier plugin reads", async () => {
    const root = workspace({
      "node_modules/.keep": "",
      "pets.yaml": PETS,
      "word.txt": "first",
      ".prettierrc": {
        overrides: [
          {
            files: "types.ts",
            options: { parser: "word", plugins: ["./plugin.js"] },
          },
        ],
      },
      "plugin.js": `import { readFileSync } from "node:fs";
        export const parsers = { word: { parse: () => ({}), astFormat: "word", locStart: () => 0, locEnd: () => 0 } };
        export const printers = { word: { print: () => readFileSync("word.txt", "utf8") } };`,
    });
    cpSync(join(await warmProject(), CACHE), join(root, CACHE), {
      recursive: true,
    });
    const command = ["generate", "pets.yaml", "--out", "api"];
    await cli(root, command);
    expect((await cli(root, [...command, "--check"])).status).toBe(0);
    writeFiles(root, { "word.txt": "second" });
    expect((await cli(root, [...command, "--check"])).status).toBe(1);
  });

  it("a remote document", async () => {
    let schema = "type: integer";
    const server = createServer((_, response) => response.end(schema)).listen(
      0,
      "127.0.0.1",
    );
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const root = await warmProject();
    writeFiles(root, {
      "age.yaml": `$ref: http://127.0.0.1:${server.address().port}/age.yaml`,
    });
    expect((await generate(root, "--remote-refs")).status).toBe(0);
    schema = "type: boolean";
    const { status, stdout } = await generate(root, "--remote-refs", "--check");
    expect([status, stdout]).toEqual([1, expect.stringContaining("boolean")]);
  });

  it("wireproof's code or runtime, under the same version number", async () => {
    const copy = workspace({
      "package.json": readFileSync(join(REPOSITORY, "package.json")),
    });
    cpSync(join(builtPackage(), "dist"), join(copy, "dist"), {
      recursive: true,
    });
    cpSync(
      join(REPOSITORY, "generator/runtime"),
      join(copy, "generator/runtime"),
      { recursive: true },
    );
    symlinkSync(
      join(REPOSITORY, "node_modules"),
      join(copy, "node_modules"),
      "junction",
    );
    const root = workspace({
      "node_modules/.keep": "",
      "specs/pets.yaml": PETS,
    });
    const command = [
      process.execPath,
      join(copy, "dist/cli/main.js"),
      "generate",
      "--formatter=none",
    ];
    const stale = async () => (await run(root, [...command, "--check"])).stdout;
    await run(root, command);

    const name = "generator/runtime/client/call.ts";
    const runtime = join(copy, name);
    const original = readFileSync(runtime);
    edit(name, "export function call", "// Patched.\n$&")(copy);
    expect(await stale()).toContain(
      "stale or edited: generated/pets/runtime/client.ts",
    );
    writeFileSync(runtime, original);

    for (const name of filesIn(join(copy, "dist")))
      edit(`dist/${name}`, "OfSpaces: 2", "OfSpaces: 3")(copy);
    expect(await stale()).toContain("stale or edited: generated/pets/types.ts");
  });
});

it("reads the spec again only where a naming function, which may close over anything, has another answer", async () => {
  const root = workspace({ "node_modules/.keep": "", "pets.yaml": PETS });
  let name = "findPet";
  const names = { operation: () => name };
  const options = {
    input: "pets.yaml",
    output: "api",
    formatter: "none",
    names,
  };
  const settings = resolveSettings(options, root);
  await buildClient(settings);
  const work = countWork();
  await buildClient(settings);
  expect(work()).toMatchObject({ read: 0, rendered: 0 });
  name = "fetchPet";
  const { contents } = await buildClient(settings);
  expect(contents.get("operations/pets.ts")).toContain("function fetchPet(");
});

it("asks a naming function once for each name, since it may count its calls", async () => {
  const root = workspace({ "node_modules/.keep": "", "pets.yaml": PETS });
  const build = async (count) => {
    const names = { operation: () => `call${count++}` };
    const options = {
      input: "pets.yaml",
      output: "api",
      formatter: "none",
      names,
    };
    return (await buildClient(resolveSettings(options, root))).contents;
  };
  const clean = await build(1);
  expect(await build(5)).not.toEqual(clean);
  expect(await build(1)).toEqual(clean);
});

it("runs a plugin each time, and renders no file for that", async () => {
  const root = workspace({ "node_modules/.keep": "", "pets.yaml": PETS });
  let word = "first";
  const plugin = {
    name: "word",
    emit: (_, files) => void files.add("word.txt").print(word),
  };
  const options = {
    input: "pets.yaml",
    output: "api",
    formatter: "none",
    plugins: [plugin],
  };
  const settings = resolveSettings(options, root);
  await buildClient(settings);
  word = "second";
  const work = countWork();
  const { contents } = await buildClient(settings);
  expect(contents.get("word.txt")).toContain("second");
  expect(work().rendered).toBe(0);
});

it("asks a naming function that is a method of a class, too", async () => {
  const root = workspace({ "node_modules/.keep": "", "pets.yaml": PETS });
  let name = "findPet";
  class Names {
    operation() {
      return name;
    }
  }
  const settings = resolveSettings(
    {
      input: "pets.yaml",
      output: "api",
      formatter: "none",
      names: new Names(),
    },
    root,
  );
  await buildClient(settings);
  name = "fetchPet";
  const { contents } = await buildClient(settings);
  expect(contents.get("operations/pets.ts")).toContain("function fetchPet(");
});

it("changes no byte, whether cold, warm, damaged or impossible", async () => {
  const root = workspace({
    "node_modules/.keep": "",
    "pets.yaml": spec(PETS_CHANGED),
  });
  const settings = resolveSettings({ input: "pets.yaml", output: "api" }, root);
  writeFiles(root, {
    "node_modules/prettier/index.js": `module.exports = {
      version: "3.0.0", clearConfigCache() {}, resolveConfig() {}, format: async (text) => text.toUpperCase() };`,
  });
  const cold = await buildClient(settings);
  expect(await buildClient(settings)).toEqual(cold);

  const folder = join(root, CACHE);
  const paths = readdirSync(folder).map((name) => join(folder, name));
  const another = readFileSync(paths[0]);
  for (const damage of [
    () => "",
    (bytes) => bytes.subarray(0, -5),
    (bytes) =>
      bytes.map((byte, index) =>
        index === bytes.length - 9 ? byte ^ 1 : byte,
      ),
    () => another,
  ]) {
    for (const path of paths) writeFileSync(path, damage(readFileSync(path)));
    expect(await buildClient(settings)).toEqual(cold);
  }
  rmSync(folder, { recursive: true });
  expect(await buildClient(settings)).toEqual(cold);
  rmSync(folder, { recursive: true });
  writeFileSync(folder, "a file in the way");
  expect(await buildClient(settings)).toEqual(cold);
});

it("drops the entries that were used least lately", () => {
  const folder = join(workspace(), "cache");
  const cache = new Cache(folder, { maxBytes: 2 * 4096 });
  const [a, b, c] = ["a", "b", "c"].map((name) => hashOf(name));
  for (const key of [a, b]) cache.write(key, key);
  for (const name of readdirSync(folder)) utimesSync(join(folder, name), 1, 1);
  cache.read(a);
  cache.write(c, c);
  cache.trim();
  expect([a, b, c].map((key) => cache.read(key))).toEqual([a, undefined, c]);
});
