import { existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import {
  cli as cliWith,
  contentsOf,
  REPOSITORY,
  succeed,
  wireproof,
} from "../support/command.js";
import { PETS, PETS_BROKEN, PETS_CHANGED } from "../support/pets.js";
import { workspace, writeFiles } from "../support/project.js";

const cli = (root, line, env = {}) =>
  cliWith(root, line.split(" ").filter(Boolean), env);

const modules = workspace();

/** A project that shares its cache with the others, so that the runtime is formatted once. */
function project(files) {
  const root = workspace(files);
  symlinkSync(modules, join(root, "node_modules"), "junction");
  return root;
}

async function generated(files = {}) {
  const root = project({ "specs/pets.yaml": PETS, ...files });
  expect((await cli(root, "generate")).status).toBe(0);
  return root;
}

describe("usage", () => {
  it("has help with examples, and a version", async () => {
    const root = workspace();
    for (const line of ["--help", "generate --help", "lint --help"]) {
      const { status, stdout } = await cli(root, line);
      expect([status, stdout]).toEqual([0, expect.stringMatching(/Examples:/)]);
    }
    const manifest = readFileSync(join(REPOSITORY, "package.json"), "utf8");
    const { stdout } = await cli(root, "--version");
    expect(stdout).toBe(`${JSON.parse(manifest).version}\n`);
  });

  it.each([
    ["", "Usage:"],
    ["generat", "Did you mean generate?"],
    ["generate --chek", "Did you mean --check?"],
    ["generate", "Found no wireproof.config.ts"],
    ["generate a.yaml", "--out"],
    ["generate --out a", "--out needs a spec"],
    ["generate a.yaml b.yaml --out a", "too many arguments"],
    ["generate --check --watch", "cannot be used with"],
    ["generate --enums half", "closed, open"],
    ["generate --config missing.ts", "missing.ts"],
    ["lint a.yaml --config b.ts", "not both"],
  ])("`%s` exits with 2", async (line, message) => {
    const { status, stderr } = await cli(workspace(), line);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

describe("generate", () => {
  it("sums each API up in a line, and takes options as flags", async () => {
    const root = project({ "pets.yaml": PETS });
    const line = "generate pets.yaml --out api --import-extension .ts";
    expect((await cli(root, `${line} --openapi-types`)).stdout).toMatch(
      /^pets\.yaml -> api: 1 operation, \d+ files written\n$/,
    );
    expect(contentsOf(root)["api/index.ts"]).toContain('"./client.ts"');
    expect((await cli(root, line)).stdout).toMatch(
      /^removed: api.openapi\.ts\n.*, 1 file removed\n$/,
    );
    expect((await cli(root, line)).stdout).toContain(", up to date\n");
  });

  it("gives the same bytes in any folder and locale, for any version of the spec", async () => {
    const outputs = [];
    for (const locale of ["C", "tr_TR.UTF-8"]) {
      const spec = PETS.replace('version: "1"', `version: ${locale}`);
      const root = project({ "specs/pets.yaml": spec });
      const env = { LC_ALL: locale };
      await succeed(root, wireproof("generate", "--openapi-types"), env);
      outputs.push(contentsOf(join(root, "generated")));
    }
    expect(outputs[0]).toEqual(outputs[1]);
  });

  it("locates bad input, shows no stack, and changes no API", async () => {
    const root = await generated({ "specs/zoo.yaml": PETS });
    const before = contentsOf(join(root, "generated"));
    for (const [spec, place] of [
      ["openapi: 3.1.0\ninfo: [", /^specs\/zoo\.yaml:\d+:\d+/m],
      ["name: not a spec", /^specs\/zoo\.yaml:1:1/m],
      [PETS_BROKEN, /^specs\/zoo\.yaml:15:\d+/m],
    ]) {
      writeFiles(root, {
        "specs/pets.yaml": PETS_CHANGED,
        "specs/zoo.yaml": spec,
      });
      const { status, stderr } = await cli(root, "generate");
      expect([status, stderr]).toEqual([1, expect.stringMatching(place)]);
      expect(stderr).not.toMatch(/^\s+at /m);
      expect(contentsOf(join(root, "generated"))).toEqual(before);
    }
    const { status, stderr } = await cli(root, "generate no.yaml --out out");
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^no\.yaml/)]);
    expect(existsSync(join(root, "out"))).toBe(false);
  });

  it("keeps a hand-written README beside the client", async () => {
    const root = await generated({ "generated/pets/README.md": "# Mine" });
    const files = contentsOf(join(root, "generated/pets"));
    expect(files["README.md"]).toBe("# Mine");
    expect(files["REFERENCE.md"]).toContain("## Operations");
  });

  it("names a hand-written file in its way", async () => {
    const root = project({ "pets.yaml": PETS, "api/index.ts": "// mine" });
    const { status, stderr } = await cli(root, "generate pets.yaml -o api");
    expect(status).toBe(1);
    expect(stderr).toContain("api/index.ts is in the way");
    expect(contentsOf(join(root, "api"))).toEqual({ "index.ts": "// mine" });
  });
});

it("--check names each kind of finding, and writes nothing", async () => {
  const root = await generated();
  const client = join(root, "generated/pets");
  const files = contentsOf(client);
  expect((await cli(root, "generate --check")).status).toBe(0);

  rmSync(join(client, "index.ts"));
  writeFiles(client, {
    "types.ts": files["types.ts"].replace("name:", "edited\u001b[2J:"),
    "validators.ts": files["validators.ts"].replaceAll("\n", "\r\n"),
    "old.ts": files["index.ts"],
    "client.ts": "// mine",
  });
  const before = contentsOf(root);
  const { status, stdout } = await cli(root, "generate --check --enums closed");
  expect(status).toBe(1);
  expect(stdout).toMatch(/stale or edited: .*types\.ts\n[^]*- +edited.*\n +\+/);
  expect(stdout).toContain("missing: generated/pets/index.ts");
  expect(stdout).toContain("left-over: generated/pets/old.ts");
  expect(stdout).toContain("in the way: generated/pets/client.ts");
  expect(stdout).toContain("run: npx wireproof generate --enums closed\n");
  expect(stdout).not.toContain("validators.ts");
  expect(stdout).not.toContain("\u001b");

  const json = await cli(root, "generate --check --format json");
  expect(JSON.parse(json.stdout).files).toEqual([
    { path: "generated/pets/client.ts", state: "clash" },
    { path: "generated/pets/index.ts", state: "missing" },
    { path: "generated/pets/types.ts", state: "stale" },
    { path: "generated/pets/old.ts", state: "left-over" },
  ]);
  expect(contentsOf(root)).toEqual(before);
});

it("--check leaves the cache alone too", async () => {
  const root = await generated();
  writeFiles(root, { "specs/pets.yaml": PETS_CHANGED });
  const cache = join(root, "node_modules/.cache/wireproof");
  const before = contentsOf(cache);
  expect((await cli(root, "generate --check")).status).toBe(1);
  expect(contentsOf(cache)).toEqual(before);
});

describe("lint", () => {
  const files = {
    "specs/slip.yaml": PETS.replace("required: [", "requierd: ["),
    "broken.yaml": PETS_BROKEN,
  };

  it("passes a warning unless it is strict, and writes nothing", async () => {
    const root = workspace(files);
    const { status, stdout } = await cli(root, "lint");
    expect(status).toBe(0);
    expect(stdout).toMatch(/^specs\/slip\.yaml:20:7[^]*: 1 warning\n$/);
    expect((await cli(root, "lint --strict")).status).toBe(1);
    expect(existsSync(join(root, "generated"))).toBe(false);
  });

  it("gives the faults of several specs as JSON", async () => {
    const line = "lint specs/slip.yaml broken.yaml --format json";
    const { status, stdout } = await cli(workspace(files), line);
    expect(status).toBe(1);
    expect(JSON.parse(stdout).diagnostics).toMatchObject([
      { severity: "warning", file: "specs/slip.yaml", line: 20 },
      { severity: "error", file: "broken.yaml", line: 15 },
    ]);
  });

  it.each([
    [{ CI: "true" }, false],
    [{ FORCE_COLOR: "1" }, true],
    [{ FORCE_COLOR: "1", NO_COLOR: "1" }, false],
  ])("in a pipe with %j has colour: %s", async (env, hasColor) => {
    const { stdout } = await cli(workspace(files), "lint", env);
    expect(stdout.includes("\u001b[")).toBe(hasColor);
  });
});
