import fc from "fast-check";
import { expect, test } from "vitest";
import { lint } from "../support/read.js";

const schema = { $ref: "#/components/schemas/Pet" };
const Pet = {
  type: "object",
  required: ["data"],
  properties: { data: { type: "array", items: schema } },
  example: {},
};
const content = {
  "application/json": { schema, examples: { a: { value: {} } } },
  "multipart/form-data": { schema, encoding: { data: { style: "form" } } },
  "text/event-stream": {
    itemSchema: { properties: { data: { contentSchema: schema } } },
  },
};

const OPENAPI = {
  openapi: "3.2.0",
  info: { title: "Pets" },
  servers: [
    {
      url: "https://{a}.test",
      variables: { a: { default: "a", enum: ["a"] } },
    },
  ],
  security: [{ key: [] }],
  webhooks: { born: { post: { requestBody: { content } } } },
  paths: {
    "/pets/{id}": {
      parameters: [{ name: "id", in: "path", schema: { type: "string" } }],
      additionalOperations: { COPY: {} },
      post: {
        operationId: "add",
        tags: ["pets"],
        "x-pagination": { style: "link", items: "data" },
        requestBody: { content },
        responses: { 200: { $ref: "#/components/responses/Fine" } },
        callbacks: { done: { "{$url}": { post: {} } } },
      },
    },
  },
  components: {
    schemas: { Pet },
    responses: { Fine: { content } },
    securitySchemes: { key: { type: "apiKey", in: "header", name: "key" } },
  },
};

const SWAGGER = {
  swagger: "2.0",
  host: "a.test",
  schemes: ["https"],
  produces: ["application/json"],
  definitions: { Pet: { type: "object" } },
  paths: {
    "/pets": {
      put: {
        parameters: [
          {
            name: "a",
            in: "formData",
            type: "array",
            items: { type: "string" },
          },
        ],
      },
      post: {
        parameters: [
          { name: "b", in: "body", schema: { $ref: "#/definitions/Pet" } },
        ],
        responses: {
          200: { schema: { type: "file" }, examples: { "text/plain": "a" } },
        },
      },
    },
  },
};

const WRONG_VALUES = [
  ...[undefined, null, true, 0, "", "#", "constructor", [], [null], [[]], {}],
  ...[
    { $ref: "#" },
    { $ref: "#/paths" },
    { $ref: "#/info/title" },
    { $ref: 1 },
    { toString: 1 },
  ],
];

function slotsOf(holder) {
  if (typeof holder !== "object" || holder === null) return [];
  return Object.keys(holder).flatMap((key) => [
    [holder, key],
    ...slotsOf(holder[key]),
  ]);
}

test("a spec with any value in any place gives located diagnostics, and never a throw", async () => {
  const damage = fc.tuple(
    fc.noBias(fc.nat()),
    fc.constantFrom(...WRONG_VALUES),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(OPENAPI, SWAGGER),
      fc.array(damage, { minLength: 1, maxLength: 3 }),
      async (original, damages) => {
        const spec = JSON.parse(JSON.stringify(original));
        const slots = slotsOf(spec);
        for (const [index, value] of damages) {
          const [holder, key] = slots[index % slots.length];
          holder[key] = value;
        }
        const { diagnostics } = await lint(spec);
        expect(diagnostics.filter(({ line }) => !line)).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
