import { expect, test, vi } from "vitest";
import { parse } from "yaml";
import { cli, contentsOf } from "../support/command.js";
import { workspace } from "../support/project.js";
import { listPage, page } from "./support.js";

const NAMES = ["create-parcel", "list-scans", "mintlify", "readme"];
const PAGES = Object.fromEntries(
  NAMES.map((name) => [`${name}.md`, page(name)]),
);

test("writes YAML that passes lint, and prints the hosts", async () => {
  const root = workspace(PAGES);
  const { status, stdout } = await cli(root, [
    "import",
    ...Object.keys(PAGES),
    "--out",
    "specs/parcels.yaml",
  ]);
  expect(status).toBe(0);
  expect(stdout).toContain(
    "specs/parcels.yaml: 4 operations from 4 pages\nHosts found:\n  api.parcels.test\n  depots.parcels.test\n",
  );
  const yaml = contentsOf(root)["specs/parcels.yaml"];
  expect(yaml).toContain("\n\npaths:\n");
  expect(yaml).toContain('enum: [slow, fast, "no", null]');
  expect(yaml).not.toMatch(/: [&*]\w/);
  expect(await cli(root, ["lint", "--strict"])).toMatchObject({ status: 0 });

  await cli(root, ["import", ...Object.keys(PAGES), "--out", "parcels.json"]);
  expect(JSON.parse(contentsOf(root)["parcels.json"])).toEqual(parse(yaml));
});

test("overwrites only with --force", async () => {
  const root = workspace({ ...PAGES, "a.yaml": "mine" });
  const args = ["import", "readme.md", "--out", "a.yaml"];
  expect(await cli(root, args)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--force"),
  });
  expect(contentsOf(root)["a.yaml"]).toBe("mine");
  expect((await cli(root, [...args, "--force"])).status).toBe(0);
  expect(contentsOf(root)["a.yaml"]).toMatch(/^openapi: 3.1.0\n/);
});

test.each([
  [["readme.md"], 2, "--out"],
  [["readme.md", "--out", "readme.md", "--force"], 2, "one of the pages"],
  [["readme.md", "--out", "."], 2, "must name a file"],
  [["https://docs.test/a.md", "--out", "a.yaml"], 2, "is a URL"],
  [["readme.md", "gone.md", "--out", "a.yaml"], 1, "does not exist"],
  [["site.md", "--out", "a.yaml"], 1, "This is HTML"],
])("import %j is refused", async (args, expected, message) => {
  const files = {
    "readme.md": page("readme"),
    "site.md": "<!DOCTYPE html><p>Hello",
  };
  const root = workspace(files);
  const before = contentsOf(root);
  const { status, stderr } = await cli(root, ["import", ...args]);
  expect(stderr).toContain(message);
  expect(status).toBe(expected);
  expect(contentsOf(root)).toEqual(before);
});

test("gives a warning that repeats once, with its other lines", async () => {
  const files = {
    "a.md": listPage("GET /a", ""),
    "b.md": listPage("GET /b", ""),
  };
  const args = ["import", "a.md", "b.md", "--out", "a.yaml"];
  const { stderr } = await cli(workspace(files), args);
  expect(stderr.match(/no successful response/g)).toHaveLength(1);
  expect(stderr).toContain("Also at b.md:3");
});

test("says which page it is reading when it takes long", async () => {
  let now = Date.now();
  const clock = vi.spyOn(Date, "now").mockImplementation(() => (now += 20_000));
  const args = ["import", ...Object.keys(PAGES), "--out", "a.yaml"];
  const { stderr } = await cli(workspace(PAGES), args);
  clock.mockRestore();
  expect(stderr).toContain("Reading page 3 of 4: mintlify.md\n");
});
