import { expect, test } from "vitest";
import { readOperation } from "../support/read.js";

const answering = (headers) => ({
  responses: { 200: { description: "", headers } },
});
const headersOf = ({ operation }) => operation.responses[0].headers;
const ref = (path) => ({ $ref: `#/components/${path}` });

test("a response header has its schema, with references written out", async () => {
  const reading = await readOperation(
    answering({
      "X-Total": {
        required: true,
        description: "All",
        schema: ref("schemas/N"),
      },
      "X-Rate": ref("headers/Rate"),
      "Content-Type": { schema: { type: "string" } },
    }),
    {
      components: {
        schemas: { N: { type: "integer", minimum: 0 } },
        headers: { Rate: { explode: true, schema: { type: "object" } } },
      },
    },
  );
  expect(reading.codes).toEqual([]);
  expect(headersOf(reading)).toMatchObject([
    { name: "x-rate", required: false, style: "simple", explode: true },
    {
      name: "x-total",
      required: true,
      description: "All",
      schema: { kind: "number", integer: true, minimum: 0 },
    },
  ]);
});

test("a Swagger 2.0 header is its own schema", async () => {
  const list = { type: "array", items: { type: "integer" } };
  const reading = await readOperation(
    answering({ "X-Ids": { ...list, collectionFormat: "pipes" } }),
    { swagger: "2.0" },
  );
  expect(headersOf(reading)).toMatchObject([
    { style: "pipeDelimited", schema: { items: { kind: "number" } } },
  ]);
});

test("headers add no definition, and their faults stop nothing", async () => {
  const node = { type: "object", properties: { next: ref("schemas/Node") } };
  const reading = await readOperation(
    answering({
      a: { schema: ref("schemas/Node/properties/next") },
      b: { schema: ref("schemas/Gone") },
      c: ref("headers/Gone"),
      d: ["text"],
      e: { schema: { type: "object", properties: { id: { type: "string" } } } },
    }),
    { components: { schemas: { Node: node } } },
  );
  expect(reading.codes).toEqual(["unused-broken-ref", "unused-broken-ref"]);
  expect(reading.plan.definitions.map(({ name }) => name)).toEqual(["Node"]);
  expect(
    headersOf(reading).map(({ name, schema }) => [name, schema.kind]),
  ).toEqual([
    ["a", "unknown"],
    ["b", "unknown"],
    ["e", "object"],
  ]);
});
