import { expect, test } from "vitest";
import { fencePage, imported, page, ref } from "./support.js";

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
    operationId: "renameADepot",
    summary: "Rename a depot",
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

test("Fern's fence becomes plain OpenAPI", async () => {
  const { spec, schemas, warnings } = await imported(page("fern-fence"));
  expect(warnings).toEqual([]);
  expect(spec.paths["/depots/{id}/seal"].post).toEqual({
    operationId: "seal",
    tags: ["depots/seals"],
    parameters: [
      { name: "id", in: "path", required: true, schema: { type: "string" } },
    ],
    responses: {
      200: {
        description: "Sealed",
        content: { "application/json": { schema: ref("Seal") } },
      },
      202: { description: "Queued" },
    },
  });
  expect(spec.security).toEqual([{ bearerAuth: [] }]);
  expect(schemas).toEqual({
    Seal: {
      type: "object",
      properties: {
        done: { type: "boolean", enum: [true] },
        kind: ref("Kind"),
        depot: ref("DepotsKind"),
      },
    },
    Kind: { type: "string", enum: ["wax", "wire"] },
    DepotsKind: { type: "string", enum: ["hub"] },
  });
});

test("an Authorization header of no known scheme is a key", async () => {
  const parameters = [{ name: "authorization", in: "header", schema: {} }];
  const get = { parameters, responses: { 204: { description: "Up" } } };
  const { spec, warnings } = await imported(
    fencePage({ security: [{}], paths: { "/ping": { get } } }),
  );
  expect(warnings).toEqual([]);
  expect(spec.security).toEqual([{ apiKey: [] }, {}]);
  expect(spec.components.securitySchemes).toEqual({
    apiKey: { type: "apiKey", in: "header", name: "authorization" },
  });
});

test("a digest may have an optional body, and schemas of OpenAPI 3.0", async () => {
  const text = page("mintlify-digest")
    .replace("            required: true\n", "")
    .replace("- type: string\n", "- { type: string, nullable: true }\n");
  const { spec, warnings } = await imported(text);
  expect(warnings).toEqual([]);
  const { required, content } = spec.paths["/depots/{id}"].patch.requestBody;
  expect(required).toBeUndefined();
  expect(content["application/json"].schema.properties.name).toEqual({
    type: ["string", "null"],
  });
});
