import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { generate } from "../../generator/index.js";
import { cacheFolderAt } from "../../generator/project/write/cache.js";
import { finishFiles } from "../../generator/project/write/finish.js";
import { REPOSITORY, succeed } from "../support/command.js";
import { PETS } from "../support/pets.js";
import { workspace, writeFiles } from "../support/project.js";

const SOURCE = 'export function a(){return "b"}';

const project = (files) => workspace({ "node_modules/.keep": "", ...files });

/** The formatted source, without the header. */
async function formatted(root, formatter = "prettier", name = "a.ts") {
  const output = join(root, "client");
  const settings = { formatter, output, cacheFolder: cacheFolderAt(output) };
  const files = await finishFiles([[name, SOURCE]], settings);
  return files.get(name).text.replace(/^.*\s+/, "");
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
