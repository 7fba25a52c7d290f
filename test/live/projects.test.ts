// Follows docs/projects.md in a new CommonJS project, with the packages that the page installs.
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { shell } from "../package/support.js";
import { cli } from "../support/command.js";
import { blocksOf } from "../support/pages.js";
import { typeErrors, workspace, writeFiles } from "../support/project.js";

const blocks = blocksOf("docs/projects.md");
const files = blocks
  .filter(({ file }) => file)
  .map(({ file, code }) => [file, code]);
const [jestSteps, packageSteps] = blocks
  .filter(({ language }) => language === "sh")
  .map(({ code }) => code.trim().split("\n"));
const root = workspace({ ...Object.fromEntries(files), "package.json": {} });

async function follow(steps) {
  for (const step of steps) {
    const [, args] = step.split("npx wireproof ");
    if (args)
      expect(await cli(root, args.split(" "))).toMatchObject({ status: 0 });
    else await shell(root, step);
  }
}

beforeAll(() => follow(jestSteps));

it("compiles to CommonJS, which Node loads", async () => {
  await shell(root, "npx --no tsc");
  const script = "typeof(require('./build/generated/pets').getPet)";
  expect(await shell(root, `node --print ${script}`)).toBe("function\n");
});

it("keeps its .js endings under Jest, with a mapper", async () => {
  const config = {
    preset: "ts-jest",
    moduleNameMapper: { "^(\\.{1,2}/.*)\\.js$": "$1" },
  };
  writeFiles(root, { "mapper.json": config });
  await follow([
    "npx wireproof generate specs/pets.yaml --out generated/pets --mocks",
  ]);
  await shell(root, "npx jest --config mapper.json pets.test.ts");
});

it("is published as a package", async () => {
  await follow(packageSteps);
  expect(await shell(root, "node use.cjs")).toBe("string\n");
});

it.each(["dom", "webworker"])("compiles with only es2022 and %s", (globals) => {
  const options = { lib: ["es2022", globals], target: "es2020" };
  expect(
    typeErrors(join(root, "pets-client/src"), {
      ...options,
      module: "preserve",
    }),
  ).toEqual([]);
});
