// Follows "Your build" of docs/integrations.md in a new CommonJS project, with the packages that the page installs.
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { shell } from "../package/support.js";
import { cli, contentsOf, REPOSITORY } from "../support/command.js";
import { blocksOf } from "../support/pages.js";
import { typeErrors, workspace, writeFiles } from "../support/project.js";

const USE = `
  const { createClient, getPet } = require("pets-client");
  const { createMockFetch } = require("pets-client/mocks");

  const client = createClient({ fetch: createMockFetch() });
  getPet(client, { path: { id: "rex" } }).then((pet) => console.log(typeof pet.name));`;

const [jestSteps, packageSteps] = blocksOf("docs/integrations.md")
  .filter(({ language }) => language === "sh")
  .map(({ code }) => code.trim().split("\n"));
const root = workspace({
  ...contentsOf(join(REPOSITORY, "test/fixtures/commonjs")),
  "package.json": {},
  "use.cjs": USE,
});
writeFiles(
  join(root, "pets-client"),
  contentsOf(join(REPOSITORY, "docs/examples/pets-client")),
);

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
  await shell(root, "npx jest --config mapper.json pets.spec.ts");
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
