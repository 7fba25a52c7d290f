import { readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { generate } from "../../generator/index.js";
import { FormatCache } from "../../generator/write/cache.js";
import { formatFiles } from "../../generator/write/format.js";
import { contentsOf, REPOSITORY, succeed } from "../support/command.js";
import { PETS } from "../support/pets.js";
import { workspace, writeFiles } from "../support/project.js";

const SOURCE = 'export function a(){return "b"}';

const project = (files) => workspace({ "node_modules/.keep": "", ...files });

/** The formatted source, without the header. */
async function formatted(root, formatter = "prettier", name = "a.ts") {
  const settings = { formatter, output: join(root, "client") };
  const files = await formatFiles(new Map([[name, SOURCE]]), settings);
  return files.get(name).replace(/^.*\s+/, "");
}

describe("Prettier", () => {
  it("obeys the config, its overrides and .editorconfig, also after a change", async () => {
    const overrides = [{ files: "client/b.ts", options: { semi: false } }];
    const root = project({
      ".prettierrc": { singleQuote: true, requirePragma: true, overrides },
      ".editorconfig": "[*]\nindent_style = tab\n",
    });
    expect(await formatted(root)).toContain("\treturn 'b';\n");
    expect(await formatted(root, "prettier", "b.ts")).toContain("'b'\n");
    writeFiles(root, { ".prettierrc": { endOfLine: "crlf" } });
    expect(await formatted(root)).toContain('\treturn "b";\r\n');
  });

  it("gives a whole client that passes the consumer's check", async () => {
    const root = project({
      "pets.yaml": PETS,
      ".prettierrc": { semi: false, printWidth: 60, proseWrap: "always" },
      ".editorconfig": "[*]\nindent_size = 4\nend_of_line = crlf\n",
    });
    const options = {
      input: join(root, "pets.yaml"),
      output: join(root, "client"),
      openapiTypes: true,
    };
    await generate(options);
    const prettier = join(REPOSITORY, "node_modules/prettier/bin/prettier.cjs");
    const check = [process.execPath, prettier, "--check", "client"];
    expect(await succeed(root, check)).toContain("All matched files");
    expect((await generate(options)).written).toEqual([]);
  });

  it.each([
    ["3.0.0", "theirs"],
    ["2.8.8", 'return "b";'],
  ])("with the consumer's release %s prints %s", async (version, expected) => {
    const root = project({
      "node_modules/prettier/index.js": `module.exports = {
        version: "${version}", clearConfigCache() {}, resolveConfig() {}, format: async () => "theirs\\n" };`,
    });
    expect(await formatted(root)).toContain(expected);
  });

  it("names a config that it cannot read", async () => {
    const root = project({ ".prettierrc.json": "{ nope" });
    await expect(formatted(root)).rejects.toThrow(/\.prettierrc\.json/);
  });
});

it("formats with oxfmt and its config", async () => {
  const root = project({ ".oxfmtrc.json": '{ /* ours */ "semi": false, }' });
  expect(await formatted(root, "oxfmt")).toContain('  return "b"\n');
});

it("leaves the text as it is with no formatter", async () => {
  expect(await formatted(project(), "none")).toBe(SOURCE);
});

describe("the cache", () => {
  it("changes no byte, whether cold, warm, damaged or impossible", async () => {
    const root = project();
    const folder = join(root, "node_modules/.cache/wireproof");
    const cold = await formatted(root);
    expect(await formatted(root)).toBe(cold);

    const [[name, entry]] = Object.entries(contentsOf(folder));
    for (const damaged of ["", entry.slice(0, -5), entry.replace('"b"', "1")]) {
      writeFileSync(join(folder, name), damaged);
      expect(await formatted(root)).toBe(cold);
    }
    rmSync(folder, { recursive: true });
    writeFileSync(folder, "a file in the way");
    expect(await formatted(root)).toBe(cold);
  });

  it("computes once, and drops what was used least lately", async () => {
    const folder = join(workspace(), "cache");
    const cache = new FormatCache(folder, { maxBytes: 2 * 4096 });
    const compute = vi.fn(async () => "text");
    for (const key of ["a", "b"]) await cache.get([key], compute);
    for (const name of readdirSync(folder))
      utimesSync(join(folder, name), 1, 1);
    for (const key of ["a", "c"]) await cache.get([key], compute);
    cache.trim();
    expect(readdirSync(folder)).toHaveLength(2);
    for (const key of ["a", "c"]) await cache.get([key], compute);
    expect(compute).toHaveBeenCalledTimes(3);
  });
});
