import { expect, test } from "vitest";
import { HEAD, lint, read, readOperation } from "../support/read.js";
import { MISTAKES, RIGHT } from "./mistakes.js";

test("the spec without a mistake gets no diagnostic", async () => {
  expect((await lint(RIGHT)).faults).toEqual([]);
});

test.each(MISTAKES)("%s gets one diagnostic", async (_, spec, kind, mend) => {
  const { diagnostics } = await lint(spec);
  expect(diagnostics.map((one) => `${one.severity} ${one.code}`)).toEqual([
    kind,
  ]);
  expect(diagnostics[0].mend).toContain(mend);
  expect(diagnostics[0].line).toBeGreaterThan(2);
});

test.each([
  "{ type: string, format: url }",
  "{ type: string, format: ulid }",
  "{ type: integer, format: uint32 }",
  "{ type: string, format: int64 }",
  "{ type: [string, integer], maximum: 5, maxLength: 1 }",
  "{ type: array, prefixItems: [{}] }",
  '{ enum: [1, "1"] }',
  "{ type: object, required: [a] }",
  "{ type: object, properties: { a: {} }, not: { required: [legacy] } }",
  "{ type: object, properties: { a: {} }, required: [en], additionalProperties: { type: string } }",
  "{ type: object, properties: { a: {} }, required: [kind] }, B: { allOf: [$ref: '#/components/schemas/A', properties: { kind: {} }] }",
])("%s is no mistake", async (schema) => {
  const { faults } = await lint(
    `${HEAD}components: { schemas: { A: ${schema} } }`,
  );
  expect(faults).toEqual([]);
});

test("a $ref with no schema above it is read, and reported at its own line", async () => {
  const { faults, api } = await read(`${HEAD}paths:
  /a:
    get:
      responses:
        200:
          content:
            application/json:
              $ref: "#/components/schemas/Pet"
components:
  schemas:
    Pet: { type: object, required: [a], properties: { a: {} } }`);
  expect(faults).toEqual(["openapi.yaml:10:15 missing-schema"]);
  expect(api.operations[0].responses[0].contents[0].schema.kind).toBe("ref");
});

test("a router's variable and a parameter's bare type are read as they are meant", async () => {
  const parameters = [{ name: "id", in: "path", type: "integer" }];
  const { operation } = await readOperation({ parameters }, {}, "/a/:id/b:go");
  expect(operation.path).toBe("/a/{id}/b:go");
  expect(operation.parameters[0].schema).toMatchObject({ integer: true });
});
