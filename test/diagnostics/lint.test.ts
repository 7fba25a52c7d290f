import { expect, test } from "vitest";
import { HEAD, lint, read } from "../support/read.js";

const SPEC = `${HEAD}paths:
  /pets:
    post:
      parameters:
        - { name: n, in: query, schema: { type: integer }, example: many }
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Pet" }
            examples:
              withoutId: { value: { name: Rex, secret: s } }
              pasted: { value: '{"name": "Rex", "secret": "s"}' }
              shared: { $ref: "#/components/examples/Wrong" }
      responses:
        200:
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Pet" }
              example: { name: Rex }
            application/xml:
              schema: { $ref: "#/components/schemas/Pet" }
              example: <pet/>
components:
  examples:
    Wrong: { value: { secret: s, name: 1 } }
  schemas:
    Pet:
      type: object
      required: [id, name, secret]
      examples: [{ name: Rex, secret: s }, { id: 1, name: Rex }]
      properties:
        id: { type: integer, format: int64, readOnly: true, examples: [1] }
        name: { type: string, enum: [Rex], examples: [Rex, Tom] }
        secret: { type: string, writeOnly: true }
        born: { type: string, format: date-time, example: 2031-05-06T07:08:09Z }
`;

test.each([{}, { enums: "open", dates: true, int64: "bigint" }])(
  "examples are checked in their direction, with the options %j",
  async (options) => {
    expect((await lint(SPEC, options)).faults).toEqual([
      "openapi.yaml:7:60 invalid-example",
      "openapi.yaml:21:15 invalid-example",
      "openapi.yaml:27:34 invalid-example",
      "openapi.yaml:35:60 invalid-example",
    ]);
  },
);

test("generating does not check examples", async () => {
  expect((await read(SPEC)).faults).toEqual([]);
});
