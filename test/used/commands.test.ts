import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { cli, start, succeed, wireproof } from "../support/command.js";
import { writeFiles } from "../support/project.js";
import { importing, project, SPEC } from "./project.js";

it("diff and impact tell of what is in use", async () => {
  const root = project(
    `${importing("getPet, getOrder")}\nconsole.log(getPet, getOrder);`,
  );
  const git = (line) =>
    succeed(root, [
      "git",
      "-c",
      "user.name=T",
      "-c",
      "user.email=t@example.com",
      "-c",
      "commit.gpgsign=false",
      ...line.split(" "),
    ]);
  for (const line of ["init", "add --all", "commit --message Start"])
    await git(line);
  const changes = async (...command) => {
    const { status, stdout } = await cli(root, [
      ...command,
      "--base=HEAD",
      "--format=json",
    ]);
    return [
      status,
      JSON.parse(stdout).apis[0].changes.map(
        ({ name, message }) => `${name} ${message}`,
      ),
    ];
  };

  const spec = structuredClone(SPEC);
  delete spec.paths["/all"];
  delete spec.components.schemas.Unused;
  writeFiles(root, { "spec.json": spec });
  expect(await changes("diff")).toEqual([0, []]);
  expect(await changes("impact")).toEqual([0, []]);

  spec.paths["/order"].get.operationId = "readOrder";
  writeFiles(root, { "spec.json": spec });
  expect(await changes("diff")).toEqual([
    1,
    ["getOrder was renamed to readOrder"],
  ]);
  expect(await changes("impact")).toEqual([
    1,
    ["getOrder was renamed to readOrder"],
  ]);
});

it("lint reads the whole API, and no code", async () => {
  const root = project(importing("nothing"));
  const spec = structuredClone(SPEC);
  spec.components.schemas.Unused.example = 1;
  writeFiles(root, { "spec.json": spec });
  const { diagnostics } = JSON.parse(
    (await cli(root, ["lint", "--format=json"])).stdout,
  );
  expect(diagnostics.map(({ code }) => code)).toEqual(["invalid-example"]);
});

it("--watch follows a changed source, and one in a new folder", async () => {
  const root = project(importing("getPet"));
  const watcher = start(root, wireproof("generate", "-w", "--formatter=none"));
  onTestFinished(async () => {
    watcher.child.kill();
    await watcher.closed;
  });
  const gains = (file, name) =>
    vi.waitFor(
      () =>
        expect(
          readFileSync(join(root, "src/api/operations", file), "utf8"),
        ).toContain(name),
      60_000,
    );

  await gains("pets.ts", "getPet");
  writeFiles(root, { "src/app.ts": importing("addPet") });
  await gains("pets.ts", "addPet");
  writeFiles(root, {
    "src/a/b/page.ts": 'import { getOrder } from "../../api";',
  });
  await gains("orders.ts", "getOrder");
});
