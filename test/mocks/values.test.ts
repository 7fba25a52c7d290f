import { describe, expect, test } from "vitest";
import { MockError } from "../../generator/runtime/mock/error.js";
import { factoriesOf } from "./factories.js";
import { object, ref } from "./support.js";

const SEEDS = [0, 1, 2, 3, 4, 5, 6, 7];

const text = (pattern, rest = {}) => ({ type: "string", pattern, ...rest });
const string = { type: "string" };
const integer = { type: "integer" };

const HARD = {
  Narrow: { type: "number", exclusiveMinimum: 0, exclusiveMaximum: 0.0001 },
  Point: { type: "number", minimum: 0.1, maximum: 0.1 },
  Negative: { type: "integer", maximum: -5000 },
  Huge: { type: "number", minimum: 1e30 },
  Cents: { type: "number", multipleOf: 0.01, minimum: 0.015, maximum: 0.035 },
  CommonMultiple: {
    type: "integer",
    allOf: [{ multipleOf: 6 }, { multipleOf: 10 }],
    minimum: 1,
    maximum: 40,
  },
  Long: { type: "string", minLength: 300 },
  Empty: { type: "string", maxLength: 0 },
  Digest: text("^[a-f0-9]+$", { minLength: 64, maxLength: 64 }),
  Semver: text(
    "^(0|[1-9]\\d*)\\.(0|[1-9]\\d*)(?:-((?:[a-z]+)(?:\\.[a-z]+)*))?$",
  ),
  Password: text("^(?=.*[A-Z])(?=.*\\d)(?=.*[!@#$%]).{12,}$"),
  Repeated: text("^(?<word>[a-z]{3})-\\k<word>-\\1$"),
  Greek: text("^\\p{Script=Greek}{2}[😀-😎]\\u4e2d\\t$"),
  Unanchored: text("ab", { minLength: 20 }),
  TwoPatterns: { allOf: [text("^a"), text("z$")] },
  Everyone: {
    type: "array",
    items: { enum: [..."abcdefghijkl"] },
    uniqueItems: true,
    minItems: 12,
  },
  Contains: {
    type: "array",
    items: { type: "integer", minimum: 0, maximum: 9 },
    contains: { minimum: 2 },
    minContains: 2,
    maxContains: 2,
    minItems: 9,
  },
  Tuple: {
    type: "array",
    prefixItems: [string, { const: 1 }],
    items: false,
    minItems: 2,
  },
  Fraction: { oneOf: [{ type: "number" }, integer] },
  Overlap: { oneOf: [string, { type: "string", minLength: 2 }] },
  OneOfKeys: {
    type: "object",
    properties: { a: string, b: string },
    oneOf: [{ required: ["a"] }, { required: ["b"] }],
  },
  Lookalikes: {
    oneOf: [
      { type: "object", properties: { a: string } },
      { type: "object", properties: { b: string } },
    ],
  },
  Both: {
    allOf: [
      object({ n: { type: "integer", minimum: 5 } }),
      object({ n: { maximum: 5 }, s: string }),
    ],
  },
  NotText: { not: { type: ["string", "number", "boolean"] } },
  NotListed: { enum: [1, 2, 3], not: { enum: [1, 3] } },
  Conditional: object(
    { kind: { enum: ["a", "b"] } },
    {
      if: { properties: { kind: { const: "a" } } },
      then: object({ a: text("^x$") }),
      else: object({ b: integer }),
    },
  ),
  Dependent: object(
    { card: string },
    {
      dependentRequired: { card: ["cvv"] },
      dependentSchemas: { card: object({ zip: text("^\\d{5}$") }) },
    },
  ),
  Keyed: {
    type: "object",
    propertyNames: { pattern: "^[A-Z]{2}$" },
    additionalProperties: integer,
    minProperties: 4,
  },
  Patterned: {
    type: "object",
    patternProperties: { "^x-": integer },
    additionalProperties: false,
    minProperties: 1,
  },
  Few: {
    type: "object",
    properties: { a: string, b: string, c: string },
    maxProperties: 1,
  },
  Sealed: { allOf: [object({ a: string })], unevaluatedProperties: false },
  Tree: object({ children: { type: "array", items: ref("Tree") } }),
  List: object({ next: { oneOf: [ref("List"), { type: "null" }] } }),
  Sum: object({
    op: { const: "+" },
    left: ref("Expression"),
    right: ref("Expression"),
  }),
  Product: object({
    op: { const: "*" },
    left: ref("Expression"),
    right: ref("Expression"),
  }),
  Expression: {
    oneOf: [ref("Sum"), ref("Product"), object({ op: { const: "n" } })],
  },
  Prototype: JSON.parse(
    '{"type":"object","required":["__proto__"],"properties":{"__proto__":{"const":1}}}',
  ),
};

describe("a value is built", async () => {
  const factory = await factoriesOf(HARD);
  test.each(Object.keys(HARD))("for %s", (name) => {
    const { make, accepts } = factory(name);
    for (const seed of SEEDS)
      expect(make(undefined, { seed })).toSatisfy(accepts);
  });
});

test("every standard format is met", async () => {
  const formats =
    `date-time date time duration email idn-email hostname idn-hostname ipv4 ipv6 uri uri-reference
    iri iri-reference uuid uri-template json-pointer relative-json-pointer regex`.split(
      /\s+/,
    );
  const Formats = object(
    Object.fromEntries(
      formats.map((format) => [format, { type: "string", format }]),
    ),
  );
  const { make, guard } = (await factoriesOf({ Formats }, { formats: true }))(
    "Formats",
  );
  for (const seed of SEEDS) expect(make(undefined, { seed })).toSatisfy(guard);
  const loose = (await factoriesOf({ Formats }))("Formats");
  expect(loose.make()).toSatisfy(guard);
});

test("valid examples are used, and others are passed over", async () => {
  const factory = await factoriesOf({
    Whole: object({ n: integer }, { examples: [{ n: "no" }, { n: 7 }] }),
    Parts: object({
      good: { ...string, examples: ["Rex"] },
      bad: { ...integer, examples: ["x"] },
    }),
  });
  factory("Whole").make().n = 8;
  expect(factory("Whole").make()).toEqual({ n: 7 });
  expect(factory("Parts").make()).toEqual({
    good: "Rex",
    bad: expect.any(Number),
  });
});

test("a seed repeats its value, other seeds vary, and a new field leaves the rest alone", async () => {
  const fields = { id: { ...integer, examples: [1] }, name: string };
  const { make } = (await factoriesOf({ Pet: object(fields) }))("Pet");
  const grown = (
    await factoriesOf({ Pet: object({ age: integer, ...fields }) })
  )("Pet");
  const values = SEEDS.map((seed) => make({}, { seed }));
  expect(SEEDS.map((seed) => make({}, { seed }))).toEqual(values);
  expect(new Set(values.map(({ id }) => id)).size).toBe(SEEDS.length);
  expect(SEEDS.map((seed) => grown.make({}, { seed }))).toMatchObject(values);
});

test("where nothing can be built, the schema is named, and an example or an override mends it", async () => {
  const code = text("^(?=secret-handshake$).*$");
  const factory = await factoriesOf({
    Door: object({ lock: ref("Lock") }),
    Lock: object({ inner: object({ code }) }),
    Mended: object({ code: { ...code, examples: ["secret-handshake"] } }),
    Spare: { type: "object", properties: { code } },
    Endless: object({ again: ref("Endless") }),
  });
  expect(() => factory("Door").make()).toThrow(
    "for Door: inner.code in Lock needs an example",
  );
  expect(() => factory("Endless").make()).toThrow("Endless needs an example");
  expect(factory("Mended").make({}, { seed: 3 })).toEqual({
    code: "secret-handshake",
  });
  expect(factory("Spare").make()).toEqual({});
  const inner = { code: "secret-handshake" };
  expect(factory("Lock").make({ inner })).toEqual({ inner });
});

test("overrides set, remove and choose, and never give an invalid value", async () => {
  const factory = await factoriesOf({
    Cat: object(
      { kind: { const: "cat" }, lives: { ...integer, maximum: 9 } },
      { examples: [{ kind: "cat", lives: 9 }] },
    ),
    Dog: {
      ...object({ kind: { const: "dog" }, barks: { type: "boolean" } }),
      required: ["kind"],
    },
    Pet: { oneOf: [ref("Cat"), ref("Dog")] },
    Size: { enum: ["s", "m"] },
  });
  const pet = factory("Pet").make;
  expect(pet({ lives: 3 })).toEqual({ kind: "cat", lives: 3 });
  expect(pet({ kind: "dog" })).toEqual({
    kind: "dog",
    barks: expect.any(Boolean),
  });
  expect(pet({ barks: true })).toEqual({ kind: "dog", barks: true });
  expect(factory("Dog").make({ barks: undefined })).toStrictEqual({
    kind: "dog",
  });
  expect(() => pet({ lives: 10 })).toThrow(
    "lives: Expected a number of at most 9",
  );
  expect(() => factory("Cat").make({ lives: undefined })).toThrow(
    /breaks its schema. lives/,
  );
  expect(factory("Size").make("m")).toBe("m");
  expect(() => factory("Size").make("xl")).toThrow(MockError);
});
