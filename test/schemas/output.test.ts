import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { clientFor } from "../support/client.js";
import { filesIn, openapi, typeErrors } from "../support/project.js";
import { clientOf, object, ref } from "./support.js";

const text = { type: "string" };

function contentsOf({ root }) {
  const folder = join(root, "client");
  return Object.fromEntries(
    filesIn(folder).map((name) => [
      name,
      readFileSync(join(folder, name), "utf8"),
    ]),
  );
}

test("the order of the spec changes nothing, also where names collide", async () => {
  const schemas = {
    "pet-tag": text,
    pet_tag: { type: "integer" },
    "pet.tag": { type: "boolean" },
    Pet: object({ id: { ...text, readOnly: true } }),
    PetInput: text,
  };
  const reversed = Object.fromEntries(Object.entries(schemas).reverse());
  const [first, second] = [
    await clientOf(schemas, {}, ["Pet", "pet_tag"]),
    await clientOf(reversed, {}, ["pet_tag", "Pet"]),
  ];
  expect(contentsOf(second)).toEqual(contentsOf(first));
  expect(typeErrors(first.root)).toEqual([]);
  expect([first.api.isPetInput(""), first.api.isPetWriteInput({})]).toEqual([
    true,
    true,
  ]);
});

test("a large API is split into files that may refer to each other", async () => {
  const names = ["Apple", "Berry", "Con"].flatMap((fruit) =>
    Array.from({ length: 120 }, (_, index) => `${fruit}Kind${index}`),
  );
  const client = await clientOf(
    Object.fromEntries(
      names.map((name, index) => [
        name,
        object({ id: text, other: ref(names.at(index - 150)) }, ["id"]),
      ]),
    ),
  );
  expect(
    Object.keys(contentsOf(client)).filter((name) => name.startsWith("types")),
  ).toEqual(["types/apple.ts", "types/berry.ts", "types/con-schemas.ts"]);
  expect([
    client.api.isAppleKind0({ id: "", other: { id: "" } }),
    client.api.isAppleKind0({ id: "", other: {} }),
  ]).toEqual([true, false]);
  expect(typeErrors(client.root)).toEqual([]);
});

test("an inline object that several files need has one private guard", async () => {
  const names = ["Apple", "Berry"].flatMap((fruit) =>
    Array.from({ length: 120 }, (_, index) => `${fruit}Kind${index}`),
  );
  const grower = object({ farm: object({ acres: text }) });
  const client = await clientOf(
    Object.fromEntries(names.map((name) => [name, object({ grower })])),
  );
  const holders = Object.entries(contentsOf(client)).filter(([, source]) =>
    source.includes('notString(value, "acres"'),
  );
  expect(holders.map(([file]) => file)).toEqual(["shared-guards.ts"]);
  expect(client.api.isBerryKind0({ grower: { farm: { acres: 1 } } })).toBe(
    false,
  );
  expect(Object.keys(client.api).filter((name) => /Grower/.test(name))).toEqual(
    [],
  );
});

test("a schema pays only for the keywords that it uses", async () => {
  const files = contentsOf(await clientOf({ Name: { ...text, minLength: 1 } }));
  expect(files["runtime/checks.ts"]).toContain("function minLength(");
  expect(files["runtime/checks.ts"]).not.toContain("function maxLength(");
});

test("a type that `unknown` absorbs is not imported", async () => {
  const json = (schema) => ({
    description: "Fine",
    content: { "application/json": { schema } },
  });
  const parameters = [
    { name: "a", in: "query", schema: { oneOf: [{}, ref("A")] } },
    {
      name: "b",
      in: "query",
      schema: { type: "array", items: ref("B"), maxItems: 0 },
    },
  ];
  const get = { parameters, responses: { 200: json(ref("C")), 202: json({}) } };
  const { root } = await clientFor(
    openapi({
      paths: { "/": { get } },
      components: { schemas: { A: text, B: text, C: text } },
    }),
  );
  expect(typeErrors(root)).toEqual([]);
});

test("text that resembles the start of a comment stays text", async () => {
  const { api } = await clientOf({
    A: { enum: ["tray\\", "/*"] },
    B: { ...text, pattern: "^[/*]$" },
    C: text,
  });
  expect([api.isA("/*"), api.isA("tray\\"), api.isB("*"), api.isC(1)]).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

test("a large API tests required plain properties in line, with the issues that a small one gives", async () => {
  const types = ["string", "boolean", "integer", "number"];
  const Plain = object(
    Object.fromEntries(types.map((type) => [type, { type }])),
  );
  const values = Array.from({ length: 1500 }, (_, index) => ({ const: index }));
  const small = await clientOf({ Plain });
  const large = await clientOf({
    Plain,
    Wide: { type: "array", prefixItems: values },
  });
  expect(contentsOf(small)["validators.ts"]).toContain(
    'requiredString("string", value.string)',
  );
  expect(contentsOf(large)["validators/plain.ts"]).toContain(
    'typeof value.string === "string"',
  );
  const valid = { string: "", boolean: true, integer: 2 ** 60, number: 0.5 };
  const wrong = { string: 1, boolean: null, integer: 0.5, number: NaN };
  const results = ({ api }) =>
    [valid, wrong, {}].map(api.plainSchema["~standard"].validate);
  expect(results(large)).toEqual(results(small));
  expect(results(small).map(({ issues }) => issues?.length)).toEqual([
    undefined,
    4,
    4,
  ]);
});
