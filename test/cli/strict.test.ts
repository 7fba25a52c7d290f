import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { cli, start, wireproof } from "../support/command.js";
import { workspace, writeFiles } from "../support/project.js";
import { HEAD } from "../support/read.js";

const SLIP = "{ type: string, format: datetime }";
const specOf = (schema) =>
  `${HEAD}components:\n  schemas:\n    When: ${schema}\n`;
const GENERATE = "generate a.yaml --out out --formatter none".split(" ");

test("generate --strict fails on a warning and writes nothing, also once it is cached", async () => {
  const root = workspace({ "a.yaml": specOf(SLIP) });
  const strict = await cli(root, [...GENERATE, "--strict"]);
  expect(strict.stdout).toContain("1 warning, nothing written");
  expect([strict.status, existsSync(join(root, "out"))]).toEqual([1, false]);
  expect((await cli(root, GENERATE)).status).toBe(0);
  expect((await cli(root, [...GENERATE, "--strict", "--check"])).status).toBe(
    1,
  );
  writeFiles(root, { "a.yaml": specOf("{ type: string }") });
  expect((await cli(root, [...GENERATE, "--strict"])).status).toBe(0);
});

test.each([[["lint", "a.yaml"]], [GENERATE]])(
  "%j prints annotations for GitHub",
  async (args) => {
    const root = workspace({ "a.yaml": specOf(SLIP) });
    const { stdout } = await cli(root, [...args, "--format", "github"], {
      GITHUB_WORKSPACE: "",
    });
    expect(stdout.split("\n")[0]).toBe(
      "::warning file=a.yaml,line=5,col=27,title=misspelt-format::`datetime` is not a known format, so it has no effect.%0ADid you mean `date-time`?",
    );
  },
);

test("lint --watch reports anew when a file that the spec refers to changes", async () => {
  const root = workspace({
    "a.yaml": specOf("{ $ref: when.yaml }"),
    "when.yaml": SLIP,
  });
  const watcher = start(root, wireproof("lint", "a.yaml", "--watch"));
  onTestFinished(() => void watcher.child.kill());
  const printed = (text) =>
    vi.waitFor(() => expect(watcher.stdout).toContain(text), 30_000);
  await printed("a.yaml: 1 warning\nWatching");
  writeFiles(root, { "when.yaml": "type: string" });
  await printed("a.yaml: no faults");
});

test("lint --watch follows a file that the config imports", async () => {
  const root = workspace({
    "a.yaml": specOf("{ type: string }"),
    "b.yaml": specOf("{ type: string }"),
    "input.ts": 'export default "a.yaml";',
    "wireproof.config.ts":
      'import input from "./input.ts"; export default { apis: [{ input, output: "out" }] };',
  });
  const watcher = start(root, wireproof("lint", "--watch"));
  onTestFinished(() => void watcher.child.kill());
  const printed = (text) =>
    vi.waitFor(() => expect(watcher.stdout).toContain(text), 30_000);
  await printed("a.yaml: no faults\nWatching");
  writeFiles(root, { "input.ts": 'export default "b.yaml";' });
  await printed("b.yaml: no faults");
});
