import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { cli, contentsOf } from "../support/command.js";
import { typeErrors, writeFiles } from "../support/project.js";
import { importing, project } from "./project.js";

const generate = (root, ...flags) =>
  cli(root, ["generate", "--formatter=none", ...flags]);
const read = (root, name) => readFileSync(join(root, "src/api", name), "utf8");

/** The functions and types that a client has. */
function partsOf(root) {
  const files = Object.entries(contentsOf(join(root, "src/api")));
  return files
    .filter(([name]) => /^(operations|types)/.test(name))
    .flatMap(([, text]) => [
      ...text.matchAll(/^export (?:function|interface|type|const) (\w+)/gm),
    ])
    .map(([, name]) => name)
    .filter((name) => !/(Options|Error)$/.test(name))
    .sort();
}

it("emits what is imported from any entry and what that needs, and it compiles", async () => {
  const app = [
    'export { getPet, type Unused } from "./api/index.js";',
    'export { createMockFetch, mockNote } from "./api/mocks.js";',
    'export { getOrderQuery } from "./api/queries.js";',
    'export { addPetTool } from "./api/tools.js";',
    'export { tagSchema } from "./api/schemas.js";',
    'export { clientCredentials } from "./api/oauth.js";',
    'export { readWebhook } from "./api/handlers.js";',
  ].join("\n");
  const root = project(app, {
    mocks: true,
    tanstackQuery: true,
    tools: true,
    jsonSchemas: true,
    handlers: true,
  });
  expect(await generate(root)).toMatchObject({ status: 0, stderr: "" });
  expect(partsOf(root)).toEqual([
    "Event",
    "Note",
    "Order",
    "Owner",
    "Pet",
    "PetInput",
    "Tag",
    "Unused",
    "addPet",
    "getOrder",
    "getPet",
  ]);
  expect(read(root, "REFERENCE.md")).toContain(
    "dropAll: DELETE /all - Drops everything",
  );
  expect(typeErrors(join(root, "src"))).toEqual([]);
});

it("keeps the names of the whole API", async () => {
  const root = project('import { zOwner } from "./api/zod.js";', { zod: true });
  await generate(root);
  expect(partsOf(root)).toEqual(["Owner"]);

  const rivals = {
    "/a": { get: { operationId: "getIt" } },
    "/b": { get: { operationId: "get-it" } },
  };
  writeFiles(root, {
    "spec.json": { openapi: "3.1.0", paths: rivals },
    "src/app.ts": importing("getItGet"),
  });
  expect((await generate(root)).status).toBe(0);
  expect(partsOf(root)).toEqual(["getItGet"]);
});

it("notices a change of use, with a cache, and so does --check", async () => {
  const root = project(importing("getPet"));
  mkdirSync(join(root, "node_modules"));
  await generate(root);
  expect((await generate(root, "--check")).status).toBe(0);

  writeFiles(root, {
    "src/app.ts": "",
    "src/new/page.ts": 'import { getOrder } from "../api";',
  });
  expect((await generate(root, "--check")).status).toBe(1);
  await generate(root);
  expect(partsOf(root)).toEqual(["Order", "getOrder"]);
});

it("adds the other entries of the list, and drops what is excluded", async () => {
  const root = project(importing("getPet, Unused"), {
    include: ["used", "orders", "petBorn"],
    exclude: ["dropAll"],
  });
  await generate(root);
  expect(partsOf(root)).toEqual([
    "Event",
    "Order",
    "Owner",
    "Pet",
    "Unused",
    "getOrder",
    "getPet",
  ]);
  expect(read(root, "REFERENCE.md")).not.toContain("dropAll");
});

it("refuses an import that names nothing, with the nearest names", async () => {
  const app = `${importing("getPett, mockPet")}\nimport { zPet } from "./api/zod.js";`;
  const { status, stderr } = await generate(project(app, { mocks: true }));
  expect(status).toBe(1);
  expect(stderr).toContain(
    "app.ts:1:10 error unknown-import: `getPett` is no export of index.ts.\n  Did you mean `getPet`?",
  );
  expect(stderr).toContain("Import it from mocks.ts.");
  expect(stderr).toContain(
    "app.ts:2:10 error unknown-import: The client has no zod.ts.",
  );
});

it("leaves a name to a package that the same barrel passes on", async () => {
  const root = project('import { getOrder, theirs } from "./barrel.js";');
  writeFiles(root, {
    "src/barrel.ts": 'export * from "./api/index.js"; export * from "other";',
  });
  expect((await generate(root)).status).toBe(0);
  expect(partsOf(root)).toEqual(["Order", "getOrder"]);
});

it("gives the whole client for a namespace that is used as a whole, and names the line", async () => {
  const root = project(
    'import * as api from "./api/index.js";\nconsole.log(api);',
  );
  expect((await generate(root)).stderr).toContain(
    "app.ts:2:13 warning whole-import",
  );
  const whole = project("", { include: undefined });
  await generate(whole);
  expect(contentsOf(join(root, "src/api"))).toEqual(
    contentsOf(join(whole, "src/api")),
  );
});

it("keeps every operation for a server", async () => {
  const root = project('import { createHandler } from "./api/handlers.js";', {
    handlers: true,
  });
  expect((await generate(root)).stderr).toContain(
    "`createHandler` covers every operation",
  );
  expect(partsOf(root)).toContain("dropAll");
});

it("says where nothing imports the client, or there is no tsconfig", async () => {
  const root = project("", {
    mocks: true,
    tools: true,
    handlers: true,
    jsonSchemas: true,
  });
  expect((await generate(root)).stderr).toContain(
    "tsconfig.json warning no-import",
  );
  expect(typeErrors(join(root, "src"))).toEqual([]);
  writeFiles(root, {
    "wireproof.config.ts":
      'export default { project: "no.json", apis: [{ input: "spec.json", output: "api", include: "used" }] }',
  });
  expect((await generate(root)).stderr).toContain(
    "The project no.json does not exist.",
  );
});

it("keeps everything where code imports the file of a plugin", async () => {
  const root = project('import { routes } from "./api/routes.js";');
  const plugin =
    '{ name: "routes", emit: (api, files) => files.add("routes.ts").print("export const routes = 1;") }';
  writeFiles(root, {
    "wireproof.config.ts": `export default { apis: [{ input: "spec.json", output: "src/api", include: "used", plugins: [${plugin}] }] };`,
  });
  expect((await generate(root)).stderr).toContain(
    "`routes` covers every operation",
  );
  expect(partsOf(root)).toContain("dropAll");
});
