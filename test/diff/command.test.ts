import { rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { formatDiffs } from "../../generator/cli/commands/diff/report.js";
import { cli, contentsOf, succeed } from "../support/command.js";
import { openapi, workspace, writeFiles } from "../support/project.js";
import { object, reads, ref, string } from "./support.js";

const pets = (Pet, version = "1") =>
  openapi({
    info: { title: "Pets", version },
    paths: { "/pet": reads("getPet", ref("Pet")) },
    components: { schemas: { Pet } },
  });
const named = object({ name: string });
const nameless = object({ "name?": string });
const BROKEN = "type Pet: name is now optional";
const diff = (cwd, ...args) =>
  cli(cwd, ["diff", ...args], {
    GIT_CEILING_DIRECTORIES: dirname(workspace()),
  });

async function commit(root) {
  const git = (...args) =>
    succeed(root, [
      "git",
      "-c",
      "user.name=Test",
      "-c",
      "user.email=test@example.com",
      "-c",
      "commit.gpgsign=false",
      ...args,
    ]);
  await git("init", "--quiet");
  await git("add", "--all");
  await git("commit", "--quiet", "--message", "Start");
  return root;
}

const config = (...apis) => `export default ${JSON.stringify({ apis })};`;

describe("two specs", () => {
  const root = workspace({
    "old.json": pets(named),
    "same.json": pets({ ...named, description: "A pet." }, "2"),
    "new.json": pets(object({ "name?": string, "tag?": string })),
    "odd.json": pets(
      object({ name: { enum: ["@all <b>`x`</b> |\n# \u001b[2J"] } }),
    ),
  });

  test("as text", async () => {
    expect(await diff(root, "old.json", "new.json")).toEqual({
      status: 1,
      stderr: "",
      stdout: `Breaking
  ${BROKEN}
    in responses of getPet

Compatible
  type Pet: tag was added, and is optional
    in responses of getPet

new.json: 1 breaking, 1 compatible
`,
    });
    expect(await diff(root, "old.json", "same.json")).toMatchObject({
      status: 0,
      stdout: "same.json: no change for callers\n",
    });
  });

  test("as JSON", async () => {
    const { stdout } = await diff(
      root,
      "old.json",
      "new.json",
      "--format=json",
    );
    expect(JSON.parse(stdout)).toMatchObject({
      breaking: true,
      apis: [
        {
          spec: "new.json",
          status: "compared",
          changes: [
            { verdict: "breaking", field: "name" },
            { verdict: "compatible" },
          ],
        },
      ],
    });
  });

  test("as Markdown, where text from the spec stays text", async () => {
    const { status, stdout } = await diff(
      root,
      "old.json",
      "odd.json",
      "--format=markdown",
    );
    expect(status).toBe(0);
    expect(stdout.split("\n")).toContain(
      '- type `Pet`: `name` changed from string to ``"@all <b>`x`</b> |\\n# \\u001b[2J"``, in responses of `getPet`',
    );
  });

  test("wrong usage, and a spec that cannot be read", async () => {
    expect(await diff(root, "old.json")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Name two specs"),
    });
    expect(await diff(root, "old.json", "gone.json")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("gone.json"),
    });
    expect(await diff(root, "--base", "HEAD", "old.json")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("needs a git repository"),
    });
  });
});

test("Markdown stays within the size of a comment, and says what it leaves out", () => {
  const change = {
    verdict: "breaking",
    kind: "type",
    name: "Pet",
    field: "name",
    message: "was removed",
    directions: [],
    operations: [],
    webhooks: [],
  };
  const text = formatDiffs(
    [{ spec: "a.yaml", status: "compared", changes: Array(5000).fill(change) }],
    "markdown",
    false,
  );
  expect(text.length).toBeLessThan(65_536);
  expect(text).toMatch(/- \d+ more, which the other formats list$/);
});

describe("--base", () => {
  test("reads referenced files at the revision, from a subfolder, and changes nothing", async () => {
    const root = await commit(
      workspace({
        "web app/specs/pets.json": pets({ $ref: "../../common/pet é.json" }),
        "common/pet é.json": named,
      }),
    );
    const cwd = join(root, "web app");
    expect((await diff(cwd, "--base", "HEAD")).status).toBe(0);
    rmSync(join(root, "common"), { recursive: true });
    writeFiles(cwd, {
      "specs/pets.json": pets(nameless),
      "specs/shop.json": pets(named),
    });
    const before = contentsOf(root);

    const all = await diff(cwd, "--base", "HEAD");
    expect(all.status).toBe(1);
    expect(all.stdout).toContain(BROKEN);
    expect(all.stdout).toContain("specs/shop.json: a new API");
    expect(
      (await diff(join(cwd, "specs"), "--base", "HEAD", "pets.json")).stdout,
    ).toContain(BROKEN);
    expect(contentsOf(root)).toEqual(before);
    expect(await diff(cwd, "--base", "nowhere")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no revision "nowhere"'),
    });
  });

  test("follows the config as it was: a moved spec, a dropped overlay, a removed API", async () => {
    const overlay = {
      overlay: "1.0.0",
      info: { title: "Mend", version: "1" },
      actions: [
        { target: "$.components.schemas.Pet", update: { required: ["name"] } },
      ],
    };
    const root = await commit(
      workspace({
        "v1.json": pets(nameless),
        "shop.json": pets(named),
        "mend.json": overlay,
        "wireproof.config.ts": config(
          { input: "v1.json", output: "pets", overlays: ["mend.json"] },
          { input: "shop.json", output: "shop" },
        ),
      }),
    );
    for (const name of ["v1.json", "mend.json"]) rmSync(join(root, name));
    writeFiles(root, {
      "v2.json": pets(nameless),
      "wireproof.config.ts": config({ input: "v2.json", output: "pets" }),
    });
    const { status, stdout } = await diff(root, "--base", "HEAD");
    expect(status).toBe(1);
    expect(stdout).toContain(BROKEN);
    expect(stdout).toContain("shop.json: the API was removed");
  });

  test("follows symbolic links and submodules, and says what git does not keep", async () => {
    const root = workspace({
      ".gitignore": "vendor",
      "vendor/pets.json": pets(named),
      "api/pets.json": pets(named),
      "v1.json": pets(named),
    });
    symlinkSync("v1.json", join(root, "current.json"));
    await commit(join(root, "api"));
    await commit(root);
    writeFiles(root, {
      "v1.json": pets(nameless),
      "api/pets.json": pets(nameless),
    });
    const apis = ["current.json", "api/pets.json", "vendor/pets.json"].map(
      (input, index) => ({ input, output: `out${index}` }),
    );
    writeFiles(root, { "wireproof.config.ts": config(...apis) });
    const { stdout, stderr } = await diff(
      root,
      "--base",
      "HEAD",
      "--format=json",
    );
    expect(
      JSON.parse(stdout).apis.map(({ changes }) => changes.length),
    ).toEqual([1, 1, 0]);
    expect(stderr).toContain("vendor/pets.json is not kept in git");
  });

  test("uses today's config where the old one cannot be run", async () => {
    const root = await commit(
      workspace({
        "pets.json": pets(named),
        "wireproof.config.ts": 'import "./gone.js";',
      }),
    );
    writeFiles(root, {
      "pets.json": pets(nameless),
      "wireproof.config.ts": config({ input: "pets.json", output: "pets" }),
    });
    const { stdout, stderr } = await diff(root, "--base", "HEAD");
    expect(stdout).toContain(BROKEN);
    expect(stderr).toContain("Today's config is used");
  });

  test("says that an error is in the old spec", async () => {
    const root = await commit(
      workspace({ "specs/pets.json": pets({ $ref: "parts/pet.json" }) }),
    );
    writeFiles(root, { "specs/parts/pet.json": named });
    const { status, stderr } = await diff(root, "--base", "HEAD");
    expect(status).toBe(1);
    expect(stderr).toContain("as it was at HEAD");
    expect(stderr).toContain("does not exist at HEAD");
  });
});
