import fc from "fast-check";
import { expect, it } from "vitest";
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
  field({ type: "string", examples: ["other"] }),
  field({ enum: ["a", "b"], description: "Which." }),
  operation({ tags: ["Ant"] }),
  operation({
    parameters: [{ name: "page", in: "query", schema: { type: "integer" } }],
  }),
  // This name hides one that the files of other tags use.
  (spec) => (spec.components.schemas.Promise = { type: "string" }),
  (spec) => (spec.servers = [{ url: "https://zoo.example" }]),
  (spec) => {
    spec.components.securitySchemes = {
      key: { type: "http", scheme: "bearer" },
    };
    spec.security = [{ key: [] }];
  },
  (spec) => (spec.components.securitySchemes.key.scheme = "basic"),
];

it("regenerates to the bytes of a clean run, after each change to a spec", async () => {
  const root = workspace({ "warm/node_modules/.keep": "" });
  const build = async (folder) => {
    const options = {
      ...ALL_OUTPUTS,
      input: "zoo.json",
      output: `${folder}/api`,
      formatter: "none",
      dates: true,
      fieldNames: "camelCase",
    };
    const { contents, diagnostics } = await buildClient(
      resolveSettings(options, root),
    );
    return { files: Object.fromEntries(contents), diagnostics };
  };
  const spec = startingSpec();
  writeFiles(root, { "zoo.json": spec });
  await build("warm");

  const names = fc.sample(fc.constantFrom(...NAMES.slice(3)), {
    seed: 1,
    numRuns: MUTATIONS.length,
  });
  for (const [index, mutate] of MUTATIONS.entries()) {
    mutate(spec, names[index]);
    writeFiles(root, { "zoo.json": spec });
    // With no `node_modules` above it, a folder has no last build.
    expect(await build("warm"), `step ${index}`).toEqual(await build("clean"));
  }
}, 120_000);
