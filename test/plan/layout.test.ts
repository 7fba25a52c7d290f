import { join } from "node:path";
import { expect, it } from "vitest";
import { generate } from "../../generator/index.js";
import { load, openapi, typeErrors, workspace } from "../support/project.js";
import { read } from "../support/read.js";

const numbered = (count, path) =>
  Array.from({ length: count }, (_, index) => path(index));

function specOf(paths) {
  const item = {
    get: { tags: ["shop"], responses: { 204: { description: "Done" } } },
  };
  return openapi({
    paths: Object.fromEntries(paths.map((path) => [path, item])),
  });
}

const LARGE = [
  ...numbered(50, (index) => `/v1/shop/pets/p${index}`),
  ...numbered(50, (index) => `/v1/shop/con/c${index}`),
  "/v1/shop/hours",
];

async function modulesOf(paths) {
  const { plan } = await read(specOf(paths));
  return Object.fromEntries(
    plan.operations.map(({ path, module }) => [path, module]),
  );
}

const distinct = (modules) => [...new Set(Object.values(modules))].sort();

it("keeps a tag of a fair size in one file", async () => {
  expect(distinct(await modulesOf(LARGE.slice(0, 60)))).toEqual([
    "operations/shop",
  ]);
});

it("splits a large tag by resource, and moves nothing when operations come or go", async () => {
  const modules = await modulesOf(LARGE);
  expect(distinct(modules)).toEqual([
    "operations/shop",
    "operations/shop/con-operations",
    "operations/shop/pets",
  ]);
  const { [LARGE[0]]: removed, ...kept } = modules;
  const changed = await modulesOf(["/a", "/v1/shop/pets/a", ...LARGE.slice(1)]);
  expect(changed).toMatchObject({ ...kept, "/v1/shop/pets/a": removed });
});

it("gives each of very many small resources a file", async () => {
  const paths = numbered(80, (index) => `/${"az"[index % 2]}${index}`);
  expect(await modulesOf(paths)).toMatchObject({
    "/a0": "operations/shop/a0",
    "/z79": "operations/shop/z79",
  });
});

it("exports each operation of a split tag from the entry, and passes none through the tag's file", async () => {
  const root = workspace({
    "api.json": specOf(LARGE),
    "use.ts": 'export type { GetV1ShopPetsP0Options } from "./api/index.js";',
  });
  const [input, output] = ["api.json", "api"].map((name) => join(root, name));
  await generate({
    input,
    output,
    formatter: "none",
    mocks: true,
    handlers: true,
  });
  expect(typeErrors(root)).toEqual([]);
  const exportsOf = (file) => Object.keys(load(join(output, file)));
  expect(exportsOf("mocks/routes.ts")).toHaveLength(LARGE.length);
  expect(exportsOf("operations/shop.ts")).toEqual(["getV1ShopHours"]);
});
