import { beforeAll, expect, test } from "vitest";
import { openapi, typeErrors, writeFiles } from "../support/project.js";
import { read } from "../support/read.js";
import { clientOf, object, receive, ref } from "./support.js";

const text = { type: "string" };
const id = { ...text, readOnly: true };
const listOf = (name) => ({ type: "array", items: ref(name) });
let api, root;

beforeAll(async () => {
  ({ api, root } = await clientOf(
    {
      Entity: object({ id }),
      Pet: { allOf: [ref("Entity"), object({ name: text })] },
      Toy: object({ id, colour: text }),
      Thing: { oneOf: [ref("Pet"), ref("Toy")] },
      Stored: {
        type: "object",
        required: ["id"],
        anyOf: [ref("Pet"), ref("Toy")],
      },
      Node: object({ children: listOf("Node") }, []),
      Folder: {
        allOf: [
          ref("Node"),
          object({ name: text, children: listOf("Folder") }),
        ],
      },
      Envelope: object({ data: { type: "object" } }),
      ToyEnvelope: { allOf: [ref("Envelope"), object({ data: ref("Toy") })] },
      Size: { enum: ["s", "m"] },
      Fit: ref("Size"),
      Stock: {
        type: "object",
        propertyNames: ref("Size"),
        additionalProperties: text,
      },
      Single: { type: "array", prefixItems: [text], unevaluatedItems: false },
      Labels: { type: "object", unevaluatedProperties: text },
      Counts: {
        ...object({ meta: object({ note: text }) }, []),
        additionalProperties: { type: "integer" },
      },
      Sealed: { type: "object", additionalProperties: "false" },
      Serial: {
        type: "integer",
        format: "int64",
        anyOf: [{ minimum: 5 }, { maximum: 1 }],
        not: { const: 7 },
      },
    },
    { int64: "bigint" },
    ["Serial"],
  ));
});

test("oneOf stays exact in both shapes where other properties tell its members apart", () => {
  const both = { id: "1", name: "Rex", colour: "red" };
  expect([api.isThing(both), api.isThingInput(both)]).toEqual([false, false]);
  expect(api.isThingInput({ name: "Rex" })).toBe(true);
});

test("a request need not have what every branch calls read-only", () => {
  expect(api.isStoredInput({ name: "Rex" })).toBe(true);
  expect(api.isStored({ name: "Rex" })).toBe(false);
});

test("a recursive schema may narrow the items of its recursive base", () => {
  const holding = (child) => ({ name: "a", children: [child] });
  expect(api.isFolder(holding(holding({ name: "c", children: [] })))).toBe(
    true,
  );
  expect(api.isFolder(holding(holding({ children: [] })))).toBe(false);
});

test("an alias of an enum lists its values", () => {
  expect(api.fitValues).toEqual(["s", "m"]);
});

test("a quoted boolean is read as a schema", () => {
  expect([{}, { a: 1 }].map((value) => api.isSealed(value))).toEqual([
    true,
    false,
  ]);
});

test("anyOf and not apply to a bigint", async () => {
  const results = await Promise.all(
    ["6", "3", "7"].map((body) => receive(api, "getSerial", body)),
  );
  expect(results.map(({ ok }) => ok)).toEqual([true, false, false]);
});

test("types are narrow, and take the values of other types", () => {
  writeFiles(root, {
    "usage.ts": `import type * as api from "./client/index.js";
      export const names = (folder: api.Folder): string[] => folder.children.map(({ name }) => name);
      export const wrap = (data: api.Toy): api.ToyEnvelope => ({ data });
      export const stock: api.Stock = { s: "few" };
      // @ts-expect-error
      export const oversize: api.Stock = { xl: "few" };
      // @ts-expect-error
      export const pet: api.PetInput = { id: "1", name: "Rex" };
      // @ts-expect-error
      export const pair: api.Single = ["a", "b"];
      // @ts-expect-error
      export const labels: api.Labels = { a: 1 };
      // @ts-expect-error
      export const counts: api.Counts = { a: "one" };`,
  });
  expect(typeErrors(root)).toEqual([]);
});

test("a base that is reached by very many ways is read once", async () => {
  const levels = Array.from({ length: 40 }, (_, level) =>
    ["A", "B"].map((side) => [
      `${side}${level}`,
      level === 0
        ? object({ name: text })
        : { allOf: [ref(`A${level - 1}`), ref(`B${level - 1}`)] },
    ]),
  );
  const schemas = {
    ...Object.fromEntries(levels.flat()),
    Top: {
      ...object({ inner: ref("A39") }),
      ...ref("B39"),
      unevaluatedProperties: false,
    },
  };
  const reading = await read(openapi({ components: { schemas } }));
  expect(reading.codes).toEqual([]);
  expect(reading.api.definitions.size).toBe(81);
});
