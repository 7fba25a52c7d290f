import { truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { readBytes } from "../../generator/spec/load/bytes.js";
import { parseJson } from "../../generator/spec/load/json.js";
import { LIMITS } from "../../generator/spec/load/limits.js";
import { parseYaml } from "../../generator/spec/load/yaml.js";
import { workspace } from "../support/project.js";
import { HEAD, read } from "../support/read.js";

const valueOf = (text) => parseYaml(text).value;

describe("a spec as people save it", () => {
  const clean = `${HEAD}x-note: |\n  one\n  two\npaths: {}\n`;

  test.each([
    ["a byte-order mark", `\ufeff${clean}`],
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["CR", clean.replaceAll("\n", "\r")],
    ["document markers", `---\n${clean}---\n# end\n`],
    ["JSON with a byte-order mark", `\ufeff${JSON.stringify(valueOf(clean))}`],
  ])("%s changes nothing", async (_, text) => {
    const { value, faults } = await read(text, { input: "api.yml" });
    expect({ value, faults }).toEqual({ value: valueOf(clean), faults: [] });
  });

  test.each([
    ["openapi: 3.0", "3.0"],
    ["swagger: 2.0", "2.0"],
    ['{"swagger": 2.0}', "2.0"],
    ["openapi: 3.2.1", "3.2"],
    ["{openapi: 3.1}", "3.1"],
  ])("%s is version %s", async (text, version) => {
    expect((await read(text)).plan.spec.version).toBe(version);
  });

  test("versions, keys, dates and YAML 1.1's words stay text", () => {
    expect(
      valueOf(
        "%YAML 1.1\n---\ninfo: {version: 1.10}\n1.10: 2031-05-06\nnull: no\n007: 1.10",
      ),
    ).toEqual({
      info: { version: "1.10" },
      "1.10": "2031-05-06",
      null: "no",
      "007": 1.1,
    });
  });

  test("a number under type: string is read as written, with a warning", () => {
    const { value, warnings } = parseYaml(
      "a: {type: string, enum: &v [1.10, 007, null], default: true}\nb: {type: number, enum: *v}",
    );
    expect(value.a).toEqual({
      type: "string",
      enum: ["1.10", "007", null],
      default: "true",
    });
    expect(value.b.enum).toEqual([1.1, 7, null]);
    expect(warnings).toHaveLength(3);
  });

  test("own keys win over merged ones, and earlier sources over later", () => {
    const text =
      "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b], '<<': 4}";
    expect(valueOf(text).c).toEqual({ x: 3, y: 1, z: 2, "<<": 4 });
  });

  test("__proto__ is an ordinary key", () => {
    expect(Object.keys(valueOf("__proto__: {a: 1}"))).toEqual(["__proto__"]);
  });

  test("brackets and quotes may go on without indentation, with a warning", () => {
    const { value, warnings } = parseYaml(
      'a:\n  b: [\n1,\n{c: 2}\n]\n  d: "x\ny"\n  e: 3',
    );
    expect(value).toEqual({ a: { b: [1, { c: 2 }], d: "x y", e: 3 } });
    expect(warnings.map(({ code }) => code)).toEqual(["loose-indentation"]);
  });

  test("what follows a value without indentation is read as ever", () => {
    const text = `a:
  - b: 'it''
s' # [
    "c": |
      "[ text
    d: one
      two
  - { e: "x
y", # }
f: [] }
g: "end"
`;
    const { value, outline } = parseYaml(text);
    expect(value).toEqual({
      a: [
        { b: "it' s", c: '"[ text\n', d: "one two" },
        { e: "x y", f: [] },
      ],
      g: "end",
    });
    expect(outline.members.get("g").offset).toBe(text.indexOf("g:"));
  });

  test.each([
    [`${HEAD}x-a: 1\nx-a: 2\n`, "4:1"],
    ['{"openapi": "3.1.0", "x-a": 1,\n "x-\\u0061": 2}', "2:2"],
  ])("the last of a repeated key wins, with a warning", async (text, place) => {
    const { value, faults } = await read(text);
    expect(value["x-a"]).toBe(2);
    expect(faults).toEqual([`openapi.yaml:${place} duplicate-key`]);
  });
});

test("any JSON value is read back from both syntaxes, with every key at its offset", () => {
  const checkOffsets = (text, value, outline) => {
    for (const [key, member] of Object.entries(
      typeof value === "object" ? (value ?? {}) : {},
    )) {
      const inner = outline.members.get(key);
      const expected = JSON.stringify(Array.isArray(value) ? member : key);
      expect(text[inner.offset]).toBe(expected[0]);
      if (!Array.isArray(value))
        expect(text.startsWith(expected, inner.offset)).toBe(true);
      checkOffsets(text, member, inner);
    }
  };
  fc.assert(
    fc.property(fc.json(), fc.nat(2), (json, indent) => {
      const text = JSON.stringify([JSON.parse(json)], null, indent);
      const { value, outline, warnings } = parseJson(text);
      expect(warnings).toEqual([]);
      checkOffsets(text, value, outline);
      expect(valueOf(stringify(value))).toEqual(value);
    }),
    { seed: 1, numRuns: 200 },
  );
});

describe("bad input is refused at its place", () => {
  const laughs = Array.from(
    { length: 12 },
    (_, n) => `x-${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]\n`,
  ).join("");

  test.each([
    ["a tab", `${HEAD}paths:\n\t/a: {}`, "4:1 invalid-syntax", "Tabs"],
    [
      "an open quote",
      `${HEAD}x-a: "one\nx-b: "two"`,
      "3:10 invalid-syntax",
      "quote",
    ],
    ["two documents", `${HEAD}---\n${HEAD}`, "3:1 invalid-syntax", "second"],
    [
      "a circular alias",
      `${HEAD}x-a: &a [*a]`,
      "3:10 invalid-syntax",
      "own anchor",
    ],
    ["an unknown alias", `${HEAD}x-a: *b`, "3:6 invalid-syntax", "no anchor"],
    ["a merged scalar", `${HEAD}<<: 1`, "3:1 invalid-syntax", "merge key"],
    [
      "an alias bomb",
      `${HEAD}x-0: &a0 a\n${laughs}`,
      "10:11 limit-exceeded",
      "aliases",
    ],
    ["deep YAML", `a: ${"[".repeat(1e6)}`, "1:261 limit-exceeded", "256"],
    ["deep JSON", "[".repeat(1e6), "1:257 limit-exceeded", "256"],
    ["an empty file", "", "1:1 not-openapi", "empty"],
    ["a web page", "<html></html>", "1:1 not-openapi", "HTML"],
    ["another document", "name: x", "1:1 not-openapi", "`openapi`"],
    ["a later version", "\nopenapi: 4.0.0", "2:1 not-openapi", "4.0.0"],
  ])("%s", async (_, text, fault, cause) => {
    const { faults, diagnostics, api } = await read(text);
    expect(faults).toEqual([`openapi.yaml:${fault}`]);
    expect(diagnostics[0].message).toContain(cause);
    expect(api).toBeUndefined();
  });

  test.each([
    ["api.yaml", `\`\`\`yaml\n${HEAD}\`\`\`\n`, "Markdown fence"],
    ["api.yaml", `${HEAD}x-a:\u00a01\npaths: {}\n`, "no-break spaces"],
    ["api.json", '// Pets\n{"openapi": "3.1.0"}', "no comments"],
  ])("%s as %j names the cause", async (input, text, cause) => {
    expect((await read(text, { input })).diagnostics[0].mend).toContain(cause);
  });

  test("broken JSON", async () => {
    const { faults } = await read('{\n  "openapi": x\n}', {
      input: "api.json",
    });
    expect(faults).toEqual(["api.json:2:14 invalid-syntax"]);
  });

  test.each(["latin1", "utf16le"])("%s text", async (encoding) => {
    const { faults } = await read(Buffer.from(`${HEAD}# é`, encoding));
    expect(faults).toEqual(["openapi.yaml invalid-encoding"]);
  });

  test("a missing file, a folder and a file past the limit", () => {
    const root = workspace({ huge: "" });
    truncateSync(join(root, "huge"), LIMITS.fileBytes + 1);
    expect(() => readBytes(join(root, "none"))).toThrow("does not exist");
    expect(() => readBytes(root)).toThrow("folder");
    expect(() => readBytes(join(root, "huge"))).toThrow("128 MiB");
  });
});
