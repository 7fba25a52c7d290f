import fc from "fast-check";
import { expect, it, vi } from "vitest";
import { Module } from "../../generator/kit/files/module.js";
import { OUTPUTS } from "../../generator/outputs/index.js";
import { buildClient } from "../../generator/project/build.js";
import { resolveSettings } from "../../generator/project/config/settings.js";
import { workspace, writeFiles } from "../support/project.js";

const ALL_OUTPUTS = Object.fromEntries(
  OUTPUTS.flatMap(({ option = [] }) => option).map((name) => [name, true]),
);
const NAMES = ["Ant", "Bee", "Cat", "Dog", "Eel", "Fox", "Gnu"];

const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const content = (name) => ({ "application/json": { schema: ref(name) } });

/** Each schema leads to the next, and has a tag. There are enough operations for a page to each tag. */
function startingSpec() {
  const schemas = NAMES.map((name, index) => [
    name,
    {
      type: "object",
      required: ["id", "next_one"],
      properties: {
        id: { type: "string" },
        next_one: NAMES[index + 1] ? ref(NAMES[index + 1]) : { type: "string" },
      },
    },
  ]);
  const paths = NAMES.map((name) => {
    const operation = (more) => ({
      tags: [name],
      responses: { 200: { description: "", content: content(name) } },
      ...more,
    });
    const requestBody = { required: true, content: content(name) };
    const item = {
      get: operation(),
      put: operation({ requestBody }),
      delete: operation(),
    };
    return [`/${name}`, item];
  });
  return {
    openapi: "3.1.0",
    info: { title: "Zoo", version: "1" },
    paths: Object.fromEntries(paths),
    components: { schemas: Object.fromEntries(schemas) },
  };
}

const field = (schema) => (spec, name) => {
  spec.components.schemas[name].properties.id = schema;
};
const operation = (fields) => (spec, name) =>
  Object.assign(spec.paths[`/${name}`].get, fields);

const MUTATIONS = [
  field({ type: "string", format: "date-time" }),
  field({ type: "string", readOnly: true }),
  field({ type: "string", writeOnly: true }),
  (spec) =>
    (spec.components.schemas.Gnu.properties.age = {
      type: "integer",
      default: 1,
    }),
  // Nothing refers to this schema, and it costs its base that default.
  (spec) => {
    const age = { type: "integer", minimum: 2 };
    spec.components.schemas.OldGnu = {
      allOf: [ref("Gnu"), { type: "object", properties: { age } }],
    };
  },
  field({ type: "string", examples: ["other"] }),
  field({ enum: ["a", "b"], description: "Which." }),
  operation({ tags: ["Ant"] }),
  operation({
    parameters: [{ name: "page", in: "query", schema: { type: "integer" } }],
  }),
  // This name hides one that the files of other tags use.
  (spec) => (spec.components.schemas.Promise = { type: "string" }),
  (spec, name) => {
    const post = { ...spec.paths[`/${name}`].put, operationId: "client" };
    spec.paths[`/${name}`].post = post;
  },
  (spec) => (spec.servers = [{ url: "https://zoo.example" }]),
  (spec) => {
    spec.components.securitySchemes = {
      key: { type: "http", scheme: "bearer" },
    };
    spec.security = [{ key: [] }];
  },
  (spec) => (spec.components.securitySchemes.key.scheme = "basic"),
];

/** Changes a spec step by step, each time at a schema that a seeded chance picks. */
async function expectCleanBytes(spec, options, mutations) {
  const root = workspace({ "warm/node_modules/.keep": "", "zoo.json": spec });
  await build(root, "warm", options);
  const names = fc.sample(fc.constantFrom(...NAMES.slice(3)), {
    seed: 1,
    numRuns: mutations.length,
  });
  for (const [index, mutate] of mutations.entries()) {
    mutate(spec, names[index]);
    writeFiles(root, { "zoo.json": spec });
    // With no `node_modules` above it, a folder has no last build.
    expect(await build(root, "warm", options), `step ${index}`).toEqual(
      await build(root, "clean", options),
    );
  }
}

async function build(root, folder, options) {
  const api = { input: "zoo.json", output: `${folder}/api`, formatter: "none" };
  const { contents, diagnostics } = await buildClient(
    resolveSettings({ ...api, ...options }, root),
  );
  return { files: Object.fromEntries(contents), diagnostics };
}

it("regenerates to the bytes of a clean run, after each change to a spec", () =>
  expectCleanBytes(
    startingSpec(),
    { ...ALL_OUTPUTS, dates: true, fieldNames: "camelCase" },
    MUTATIONS,
  ));

/** Each schema has files of its own. */
function largeSpec() {
  const spec = startingSpec();
  const values = Array.from({ length: 1500 }, (_, index) => ({ const: index }));
  spec.components.schemas.Zebra = { type: "array", prefixItems: values };
  return spec;
}

const inline = (key) => ({
  type: "object",
  properties: { [key]: { type: "object", properties: { x: { const: 1 } } } },
});

it("does so too as guards come to be shared, get another name, and cease to be", () =>
  expectCleanBytes(largeSpec(), {}, [
    (spec) => field(inline("a"))(spec, "Cat"),
    field(inline("a")),
    (spec) => field(inline("a"))(spec, "Ant"),
    field(inline("b")),
    (spec) => field({ type: "string" })(spec, "Ant"),
    (spec) => field({ ...inline("a"), nullable: true })(spec, "Cat"),
  ]));

it("prints only the files that a new field, schema or operation reaches, also where the spec has a new name", async () => {
  const spec = largeSpec();
  const root = workspace({ "warm/node_modules/.keep": "", "zoo.json": spec });
  const options = { mocks: true, sdk: true, jsonSchemas: true, handlers: true };
  await build(root, "warm", options);
  field({ type: "integer" })(spec, "Ant");
  spec.components.schemas.Hen = { type: "string" };
  spec.paths["/Gnu"].post = { ...spec.paths["/Gnu"].put };
  writeFiles(root, { "zoo-2.json": spec });
  const printed = vi.spyOn(Module.prototype, "statements");
  await build(root, "warm", { ...options, input: "zoo-2.json" });
  const paths = printed.mock.contexts.map(({ path }) => path);
  const inFolders = paths.filter((path) => path.includes("/"));
  const folders = ["types", "validators", "json-schemas", "mocks/factories"];
  expect(inFolders.sort()).toEqual(
    [
      ...folders.flatMap((folder) => [`${folder}/ant`, `${folder}/hen`]),
      ...[
        "operations/ant",
        "operations/gnu",
        "sdk/ant",
        "sdk/gnu",
        "mocks/routes",
        "handlers/shapes",
        "handlers/operations/ant",
        "handlers/operations/gnu",
      ],
    ].sort(),
  );
});
