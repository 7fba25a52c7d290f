import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it } from "vitest";
import { loadApis } from "../../generator/project/config/load.js";
import { resolveSettings } from "../../generator/project/config/settings.js";
import * as entry from "../../generator/index.js";
import { workspace, writeFiles } from "../support/project.js";

const home = process.cwd();
afterEach(() => process.chdir(home));

function enter(files) {
  const root = workspace(files);
  process.chdir(root);
  return root;
}

const API = { input: "a.yaml", output: "out" };
const config = (...apis) => `export default ${JSON.stringify({ apis })};`;

it("exports only what is promised", () => {
  expect(Object.keys(entry).sort()).toEqual(["defineConfig", "generate"]);
});

describe("options", () => {
  it("take their defaults, also where they are undefined", () => {
    const settings = resolveSettings({ ...API, enums: undefined }, "/base");
    expect(settings).toMatchObject({ enums: "closed", input: "/base/a.yaml" });
  });

  it.each([
    [{ overlay: [] }, "unknown option `overlay`. Did you mean `overlays`?"],
    [{ zzzzzz: 1 }, "Known: input, output,"],
    [{ formatter: "pretier" }, "Did you mean `prettier`?"],
    [{ dates: "true" }, "options.dates must be true or false, not 'true'."],
    [{ output: undefined }, "options.output is missing."],
    [{ output: "" }, "options.output must be a string that is not empty"],
    [{ overlays: "a.yaml" }, "options.overlays must be an array"],
    [{ include: { tag: ["a"] } }, "Did you mean `tags`?"],
    [{ exclude: [/a/] }, "options.exclude[0] must be a string"],
    [
      { pagination: { list: { style: "cursor", parameter: "after" } } },
      "options.pagination.list.next is missing.",
    ],
    [{ input: "https://example.com/a.json" }, "must be a local file"],
  ])("%j are refused by generate()", async (options, message) => {
    await expect(entry.generate({ ...API, ...options })).rejects.toThrow(
      message,
    );
  });
});

describe("a config", () => {
  it("is TypeScript, with imports and paths relative to itself", async () => {
    const root = enter({
      "api/names.ts": 'export const name: string = "pets";',
      "api/my.config.ts": `\ufeffimport { defineConfig, type Config } from "wireproof";\r
        import { name } from "./names.js";\r
        const apis: Config["apis"] = [{ input: name + ".yaml", output: "../src", overlays: ["o.yaml"] }];\r
        export default defineConfig({ apis });`,
    });
    expect(await loadApis("api/my.config.ts")).toMatchObject([
      {
        input: join(root, "api/pets.yaml"),
        output: join(root, "src"),
        overlays: [join(root, "api/o.yaml")],
      },
    ]);
  });

  it.each(["ts", "js", "mjs"])("in .%s is read afresh", async (extension) => {
    const root = enter();
    for (const enums of ["open", "closed"]) {
      const text = config({ ...API, enums });
      writeFiles(root, { [`wireproof.config.${extension}`]: text });
      expect(await loadApis()).toMatchObject([{ enums }]);
    }
  });

  it("of the first release opens with every value as it was written", async () => {
    const options = {
      formatter: "oxfmt",
      importExtension: "",
      enums: "open",
      formats: true,
      int64: "bigint",
      dates: true,
      validateRequests: true,
      pagination: {
        a: { style: "cursor", parameter: "after", next: "next", items: "rows" },
        b: { style: "offset", parameter: "skip", items: "" },
        // The release took, and ignored, the fields of another style.
        c: { style: "page", parameter: "page", next: "next" },
        "GET /d": { style: "link", parameter: "page" },
      },
      include: ["pets"],
      exclude: { tags: ["admin"], operations: [], paths: ["/old/**"] },
      remoteRefs: true,
      openapiTypes: true,
      mocks: true,
      tanstackQuery: true,
    };
    const api = { ...API, ...options, overlays: ["o.yaml"] };
    const root = enter({ "wireproof.config.ts": config(api) });
    expect(await loadApis()).toMatchObject([
      { ...options, overlays: [join(root, "o.yaml")] },
    ]);
  });

  it("may be CommonJS", async () => {
    const text = `module.exports = ${JSON.stringify({ apis: [API] })};`;
    enter({ "wireproof.config.cjs": text });
    expect(await loadApis()).toHaveLength(1);
  });

  it.each([
    ["export default {", /wireproof\.config\.ts could not be loaded/],
    ['throw new Error("no key")', /could not be loaded: no key/],
    ["", /needs `export default defineConfig/],
    ["export const apis = [];", /needs `export default defineConfig/],
    ["export default { api: [] }", /Did you mean `apis`\?/],
    [config(), /config\.apis is empty/],
    [config({ ...API, mock: true, int64: 1 }), /`mocks`\?\n.*apis\[0\]\.int64/],
  ])("%j is refused", async (text, message) => {
    enter({ "wireproof.config.ts": text });
    await expect(loadApis()).rejects.toThrow(message);
  });

  it("is refused where it is missing, or there are two", async () => {
    enter({ "wireproof.config.ts": "", "wireproof.config.js": "" });
    await expect(loadApis("other.ts")).rejects.toThrow(/other\.ts/);
    await expect(loadApis()).rejects.toThrow("Keep one");
  });

  it.each(["out", "./out/", "OUT", "out/inner", ".", "link/inner"])(
    "cannot send APIs to out and %s",
    async (output) => {
      const text = config(API, { input: "b.yaml", output });
      enter({ "wireproof.config.ts": text, "out/.keep": "" });
      symlinkSync("out", "link");
      await expect(loadApis()).rejects.toThrow("cannot share or nest");
    },
  );

  it("may send APIs to out and outer", async () => {
    enter({ "wireproof.config.ts": config(API, { ...API, output: "outer" }) });
    expect(await loadApis()).toHaveLength(2);
  });
});

describe("with no config", () => {
  it("each spec directly in specs/ is an API", async () => {
    const names = "b.v2.yml a.JSON ._a.yaml notes.md parts/c.yaml".split(" ");
    const root = enter(
      Object.fromEntries(names.map((n) => [`specs/${n}`, ""])),
    );
    expect((await loadApis()).map(({ output }) => output)).toEqual([
      join(root, "generated/a"),
      join(root, "generated/b.v2"),
    ]);
  });

  it("a file that a spec refers to is not an API, unless it is a spec too", async () => {
    const root = enter({
      "specs/a.yaml":
        'openapi: 3.1.0\nx: [{ $ref: "./parts.yaml#/A" }, { $ref: b.json }]',
      "specs/b.json": { openapi: "3.1.0" },
      "specs/parts.yaml": "A: {}",
      "specs/s.yaml": "not: a spec",
    });
    expect((await loadApis()).map(({ output }) => output)).toEqual(
      ["a", "b", "s"].map((name) => join(root, "generated", name)),
    );
  });

  it("two specs of one name are refused, and so is none", async () => {
    enter({ "specs/a.yaml": "", "specs/a.json": "" });
    await expect(loadApis()).rejects.toThrow(/a\.json.*a\.yaml/);
    enter();
    await expect(loadApis()).rejects.toThrow("no YAML or JSON file in specs/");
  });
});
