import { expect, test } from "vitest";
import { fencePage, imported, page } from "./support.js";

test("Mintlify's fence keeps its version and its info", async () => {
  const { spec, schemas, warnings } = await imported(page("mintlify"));
  expect(warnings).toEqual([]);
  expect(spec).toMatchObject({
    openapi: "3.0.3",
    info: { title: "Parcels", version: "2" },
    security: [{ apiKey: [] }],
  });
  expect(spec.paths["/depots/{id}"].get.parameters).toMatchObject([
    { name: "id" },
  ]);
  expect(schemas.Address.properties.docks.nullable).toBe(true);
});

test("Mintlify's digest becomes OpenAPI", async () => {
  const { spec, warnings } = await imported(page("mintlify-digest"));
  expect(warnings).toEqual([]);
  expect(spec.components.securitySchemes).toEqual({
    depotKey: { type: "apiKey", in: "header", name: "X-Depot-Key" },
  });
  const schema = {
    type: "object",
    required: ["name"],
    properties: { name: { type: "string" } },
  };
  expect(spec.paths["/depots/{id}"].patch).toEqual({
    parameters: [
      { name: "id", in: "path", required: true, schema: { type: "string" } },
      {
        name: "mode",
        in: "query",
        schema: { type: "string", enum: ["soft", "hard"] },
      },
    ],
    requestBody: {
      required: true,
      content: { "application/json": { schema } },
    },
    responses: { 204: { description: "Renamed" } },
  });
});

test("Fern's fence takes its server from the request line", async () => {
  const { spec } = await imported(
    '# Ping\n\nGET https://api.test/v2/ping\n\n## OpenAPI Specification\n\n```yaml\nopenapi: 3.1.1\npaths:\n  /ping:\n    get:\n      responses:\n        "204": { description: Up }\n```\n',
  );
  expect(spec.servers).toEqual([{ url: "https://api.test/v2" }]);
  expect(Object.keys(spec.paths)).toEqual(["/ping"]);
});

test("a reference that the page does not hold is left out", async () => {
  const { schemas, warnings } = await imported(
    fencePage({
      components: {
        schemas: {
          A: { items: { $ref: "./b.yaml" }, example: { $ref: "data" } },
        },
      },
    }),
  );
  expect(schemas.A).toEqual({ items: {}, example: { $ref: "data" } });
  expect(warnings).toContain("9 incomplete-page");
});

test.each([
  ["broken YAML", "```yaml\nopenapi: 3.1.0\npaths: a: b\n```", "3 unread-text"],
  [
    "JSON that is cut short",
    '```json\n{\n"openapi": "3.1.0",',
    "3 unread-text",
  ],
  ["Swagger", '```yaml\nswagger: "2.0"\n```', "1 unread-text"],
  ["a guide", "# Start\n\n```json\n{}\n```", "1 no-endpoint"],
])(
  "%s is a warning, and the other pages are read",
  async (_, text, warning) => {
    const { spec, warnings } = await imported(text, page("readme"));
    expect(warnings).toEqual([warning]);
    expect(Object.keys(spec.paths)).toEqual(["/couriers/{id}"]);
  },
);
