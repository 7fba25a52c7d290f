import { expect, test } from "vitest";
import { formatDiagnostics } from "../../generator/support/diagnostics/format.js";
import { SpecError } from "../../generator/support/diagnostics/spec-error.js";
import { openapi } from "../support/project.js";
import { HEAD, read } from "../support/read.js";

async function diagnosticsOf(spec) {
  const { diagnostics } = await read(spec);
  return diagnostics.map((one) => ({ ...one, file: "api.yaml" }));
}

const plain = (diagnostics) => formatDiagnostics(diagnostics, { color: false });

test("gives the place, the code, the cause, a frame and the mend", async () => {
  const diagnostics = await diagnosticsOf(
    `${HEAD}paths:\n  /a:\n    gte: {}\n    put: {}\n`,
  );
  expect(plain(diagnostics).split("\n")).toEqual([
    "api.yaml:5:5 error unknown-field: The path item has an unknown field `gte`, so what it holds would be lost.",
    "    3 | paths:",
    "    4 |   /a:",
    "  > 5 |     gte: {}",
    "      |     ^",
    "    6 |     put: {}",
    "  Did you mean `get`?",
  ]);
  expect(formatDiagnostics(diagnostics, { color: true })).toContain("\x1b[");
});

test("the frame of a minified file is short, and points at the key", async () => {
  const padding = "a".repeat(1e5);
  const [{ frame }] = await diagnosticsOf(
    openapi({ "x-a": padding, wrong: 1, "x-b": padding }),
  );
  const [line, marker] = frame.split("\n");
  expect(line.length).toBeLessThan(120);
  expect(line.slice(marker.indexOf("^"))).toMatch(/^"wrong"/);
});

test("a spec's control characters do not reach the terminal", async () => {
  const text = plain(
    await diagnosticsOf(`${HEAD}"a\\e[2J\\nb": 1 # \u009b\u202e\n`),
  );
  expect(text).toContain("a\\u001b[2J\\u000ab");
  expect(text).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
});

test("a fault that aliases repeat is given once", async () => {
  const spec = `${HEAD}paths:\n  /a: &item { wrong: 1 }\n  /b: *item\n`;
  expect(await diagnosticsOf(spec)).toHaveLength(1);
});

test("repeated warnings are summarised, and errors never", async () => {
  const items = Array.from(
    { length: 9 },
    (_, n) => `  /${n}: { wrong: 1, get: 1 }\n`,
  );
  const diagnostics = await diagnosticsOf(`${HEAD}paths:\n${items.join("")}`);
  const text = plain(diagnostics);
  expect(text.match(/ warning /g)).toHaveLength(3);
  expect(text).toContain("6 more unknown-field warnings");
  expect(text.match(/ error /g)).toHaveLength(9);

  const error = new SpecError(diagnostics);
  expect(error.message).toMatch(/^api\.yaml:4:19 error invalid-structure/);
  expect(error.message).not.toContain("warning");
  expect(error.diagnostics).toHaveLength(18);
});
