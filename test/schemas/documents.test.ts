import { expect, test } from "vitest";
import { openapi } from "../support/project.js";
import { HEAD, read, readOperation } from "../support/read.js";
import { object, ref } from "./support.js";

const responses = { 204: { description: "Done" } };
const schemaOf = ({ api }) => [...api.definitions.values()][0].schema;

test("callbacks inside callbacks get payloads, also where they refer to themselves", async () => {
  const callbacks = { again: { $ref: "#/components/callbacks/Ping" } };
  const content = { "application/json": { schema: object({ at: {} }) } };
  const Ping = {
    "{$url}": { post: { requestBody: { content }, responses, callbacks } },
  };
  const { api } = await readOperation(
    { operationId: "watch", responses, callbacks },
    { components: { callbacks: { Ping } } },
  );
  expect(api.payloads.map(({ name }) => name)).toEqual([
    "watch again payload",
    "watch again again payload",
  ]);
});

test.each([
  { prefixEncoding: [{ contentType: "text/plain" }] },
  { itemEncoding: { contentType: "text/plain" } },
  { encoding: { note: { encoding: {} } } },
])("an encoding that is not applied is a warning: %j", async (fields) => {
  const content = {
    "multipart/form-data": { schema: object({ note: {} }), ...fields },
  };
  const { codes } = await readOperation(
    { requestBody: { content }, responses },
    { openapi: "3.2.0" },
  );
  expect(codes).toEqual(["invalid-field"]);
});

test("in 3.0, properties imply an object in other files too", async () => {
  const components = { schemas: { Pet: { $ref: "pet.yaml" } } };
  const reading = await read(
    openapi({ openapi: "3.0.3", components }),
    {},
    { "pet.yaml": "properties: { name: { type: string } }" },
  );
  expect(schemaOf(reading).kind).toBe("object");
});

test("an unquoted null in required names a property", async () => {
  const reading = await read(
    `${HEAD}components: { schemas: { A: { type: object, required: [null] } } }`,
  );
  expect(schemaOf(reading).properties).toMatchObject([
    { name: "null", required: true },
  ]);
});

const numbered = (length, schemaAt) =>
  Object.fromEntries(
    Array.from({ length }, (_, index) => [`S${index}`, schemaAt(index)]),
  );

test("a chain of references past the limit is refused once", async () => {
  const schemas = numbered(5000, (index) =>
    index === 0 ? {} : ref(`S${index - 1}`),
  );
  const { codes } = await read(openapi({ components: { schemas } }));
  expect(codes).toEqual(["limit-exceeded"]);
});

test("schemas that all override each other are not copied without end", async () => {
  const links = numbered(7, (index) => ({
    allOf: [ref(`S${index}`), object({ id: { readOnly: true } })],
  }));
  const schemas = numbered(7, () =>
    object({ ...links, id: { type: "string" } }, []),
  );
  const { api } = await read(openapi({ components: { schemas } }));
  expect(api.definitions.size).toBe(14);
});
