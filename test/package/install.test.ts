// The package as a consumer gets it, in projects outside this checkout.
import { beforeAll, describe, expect, it } from "vitest";
import { PETS_CHANGED } from "../support/pets.js";
import { writeFiles } from "../support/project.js";
import {
  cli,
  commit,
  consumerOf,
  expectWorkingClient,
  packed,
  shell,
} from "./support.js";

describe("installed from npm pack", () => {
  let root;
  beforeAll(async () => {
    root = await consumerOf(await packed());
    await shell(root, "npx --no wireproof generate");
  });

  it("generates a client that compiles and calls a server", () =>
    expectWorkingClient(root));

  it("has generate(), and says how to get a formatter that is absent", async () => {
    writeFiles(root, {
      "script.js": `import { generate } from "wireproof";
        const options = { input: "pets.yaml", output: "built/scripted", mocks: true };
        console.log((await generate(options)).written.length > 0);
        await generate({ ...options, formatter: "oxfmt" }).catch((error) => console.log(error.message));`,
    });
    expect(await shell(root, "node script.js")).toMatch(
      /^true\n.*npm install --save-dev oxfmt/,
    );
  });

  it("takes a team through a change of the spec", async () => {
    await commit(root);
    expect((await cli(root, "generate --check")).status).toBe(0);

    writeFiles(root, { "pets.yaml": PETS_CHANGED });
    const check = await cli(root, "generate --check");
    expect(check.status).toBe(1);
    expect(check.stdout).toMatch(/types\.ts[^]*\+ +age\?: string;/);

    const report = await cli(root, "diff --base HEAD");
    expect(report.status).toBe(1);
    for (const word of [/breaking/i, /Pet/, /age/, /getPet/]) {
      expect(report.stdout).toMatch(word);
    }

    expect((await cli(root, "generate")).status).toBe(0);
    const diff = await shell(root, "git diff --no-color --unified=0 src");
    const lines = diff.match(/^[+-](?![+-]{2} ).*/gm);
    expect(lines).toContain("+  age?: string;");
    expect(lines.length).toBeLessThanOrEqual(16);
    expect((await cli(root, "generate --check")).status).toBe(0);
  });
});
