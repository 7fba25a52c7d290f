import { join } from "node:path";
import { buildSync } from "esbuild";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { jsonValue, sampleSchemas } from "../schemas/arbitraries.js";
import { ref } from "../schemas/support.js";
import { openapi } from "../support/project.js";
import { ajvFor, DRAFTS, jsonSchemaOf } from "./judges.js";
import { desk, withTools } from "./support.js";

const SEED = Number(process.env.SEED ?? 2);

describe("on random schemas", () => {
  const schemas = sampleSchemas(30, SEED);
  // The last of each family is closed, by the keywords that the drafts differ on most.
  for (const name of Object.keys(schemas).filter((one) => one.endsWith("C"))) {
    const rest = { type: "integer" };
    schemas[name] = {
      allOf: [schemas[name]],
      unevaluatedProperties: rest,
      unevaluatedItems: rest,
    };
  }
  const names = Object.keys(schemas);
  const values = fc.sample(jsonValue, { seed: SEED, numRuns: 200 });
  let client;

  beforeAll(async () => {
    const paths = Object.fromEntries(
      names.map((name) => {
        const content = { "application/json": { schema: ref(name) } };
        const post = {
          operationId: `send${name}`,
          requestBody: { content },
          responses: {},
        };
        return [`/${name}`, { post }];
      }),
    );
    client = await withTools(openapi({ paths, components: { schemas } }));
  });

  const failing = (holdsFor) =>
    names.flatMap((name) => {
      const holds = holdsFor(name, client.api[`is${name}`]);
      const index = values.findIndex((value) => !holds(value));
      return index < 0 ? [] : JSON.stringify([schemas[name], values[index]]);
    });

  it.each(DRAFTS)("Ajv agrees with the guard in %s", (draft) => {
    const ajv = ajvFor(draft, { unevaluated: false });
    const wrong = failing((name, guard) => {
      const schema = client.schemas[`c${name.slice(1)}Schema`];
      const validate = ajv.compile(jsonSchemaOf(schema, draft));
      return (value) => validate(value) === guard(value);
    });
    expect(wrong).toEqual([]);
  });

  it("a tool takes what the guard takes, and its inputSchema no less", () => {
    const ajv = ajvFor("draft-07");
    const wrong = failing((name, guard) => {
      const { schema } = client.api[`send${name}Tool`](
        client.api.createClient(),
      );
      const validate = ajv.compile(jsonSchemaOf(schema, "draft-07"));
      return (body) => {
        const isTaken = !schema["~standard"].validate({ body }).issues;
        return isTaken === guard(body) && (!isTaken || validate({ body }));
      };
    });
    expect(wrong).toEqual([]);
  });
});

it("has the request shape as input and the response shape as output", async () => {
  const { ticketSchema, ticketInputSchema } = (await desk()).schemas;
  const keys = (schema, side) =>
    Object.keys(jsonSchemaOf(schema, DRAFTS[0], side).properties);
  expect(keys(ticketSchema, "input")).toEqual([
    "subject",
    "queue",
    "due",
    "pin",
  ]);
  expect(keys(ticketSchema, "output")).toEqual([
    "id",
    "subject",
    "queue",
    "due",
  ]);
  expect(keys(ticketInputSchema, "output")).toEqual(
    keys(ticketSchema, "input"),
  );
});

it("takes dates and bigints in either form", async () => {
  const { validate } = (await desk()).schemas.ticketSchema["~standard"];
  const value = { id: 1n, subject: "a", due: new Date(0) };
  expect(validate(value).value).toBe(value);
  expect(
    validate({ id: 1, subject: "a", due: "1970-01-01T00:00:00Z" }),
  ).toEqual({ value });
  expect(validate({ id: 2 ** 60, subject: "a" }).issues).toMatchObject([
    { path: ["id"] },
  ]);
});

it("gives a new document each time, and throws for another target", async () => {
  const { folderSchema } = (await desk()).schemas;
  jsonSchemaOf(folderSchema).properties.name.type = "null";
  expect(jsonSchemaOf(folderSchema).properties.name.type).toBe("string");
  expect(jsonSchemaOf(folderSchema, "draft-07").properties.child).toEqual({
    $ref: "#/definitions/Folder",
  });
  expect(() => jsonSchemaOf(folderSchema, "openapi-3.0")).toThrow("draft-07");
});

it.each([
  ["folderSchema", "schemas"],
  ["putFolderTool", "tools"],
])("bundles only what %s uses", async (name, entry) => {
  const contents = `export { ${name} } from "./${entry}.ts";`;
  const [{ text }] = buildSync({
    stdin: { contents, resolveDir: join((await desk()).root, "client") },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  }).outputFiles;
  expect(text).toContain("child");
  expect(text).not.toMatch(/subject|Ticket|findTools/);
});
