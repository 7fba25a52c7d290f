import fc from "fast-check";
import Ajv from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import {
  changesOf,
  integer,
  list,
  object,
  reads,
  string,
  tagged,
  through,
  writes,
} from "./support.js";

/** The worst verdict for a request, and for a response. */
async function verdicts(before, after, options = {}) {
  const worst = async (use) => {
    const [old, now] = [before, after].map((value) =>
      through(use, { Thing: object({ value }) }),
    );
    return (await changesOf(old, now, options))[0]?.verdict ?? "same";
  };
  return `${await worst(writes)} ${await worst(reads)}`;
}

const NARROWER = "breaking compatible";
const WIDER = "compatible breaking";
const BOTH = "breaking breaking";
const HARMLESS = "compatible compatible";
const SAME = "same same";

const map = (values) => ({ type: "object", additionalProperties: values });
const a = { a: string };

describe("a narrower schema breaks requests, and a wider one responses", () => {
  test.each([
    ["nullability", { type: ["string", "null"] }, string],
    ["requiredness", object({ "a?": string }), object(a)],
    ["any value", {}, string],
    ["integer", { type: "number" }, integer],
    ["minimum", { ...integer, minimum: 1 }, { ...integer, minimum: 2 }],
    ["maximum", integer, { ...integer, maximum: 9 }],
    [
      "exclusive bound",
      { type: "number", maximum: 1 },
      { type: "number", exclusiveMaximum: 1 },
    ],
    [
      "multipleOf",
      { type: "number", multipleOf: 0.1 },
      { type: "number", multipleOf: 0.3 },
    ],
    ["maxLength", { ...string, maxLength: 9 }, { ...string, maxLength: 8 }],
    ["pattern", string, { ...string, pattern: "^a" }],
    ["minItems", list(string), list(string, { minItems: 1 })],
    ["uniqueItems", list(string), list(string, { uniqueItems: true })],
    ["contains", list(string), list(string, { contains: { const: "a" } })],
    ["items", list({ type: "number" }), list(integer)],
    [
      "tuple",
      list(false, { prefixItems: [{}] }),
      list(false, { prefixItems: [string] }),
    ],
    ["map values", map({ type: "number" }), map(integer)],
    ["maxProperties", map(string), { ...map(string), maxProperties: 3 }],
    [
      "propertyNames",
      map(string),
      { ...map(string), propertyNames: { maxLength: 3 } },
    ],
    [
      "dependentRequired",
      { type: "object", dependentRequired: { a: ["b"] } },
      { type: "object", dependentRequired: { a: ["b", "c"] } },
    ],
    [
      "not",
      { ...string, not: { enum: ["a"] } },
      { ...string, not: { enum: ["a", "b"] } },
    ],
    [
      "then",
      { ...string, if: { pattern: "^a" }, then: { maxLength: 5 } },
      { ...string, if: { pattern: "^a" }, then: { maxLength: 4 } },
    ],
    ["keywords without a type", { minLength: 1 }, { minLength: 2 }],
    [
      "one member of a union",
      { anyOf: [integer, string] },
      { anyOf: [{ ...string, minLength: 1 }, integer] },
    ],
  ])("%s", async (_, wide, narrow) => {
    expect(await verdicts(wide, narrow)).toBe(NARROWER);
    expect(await verdicts(narrow, wide)).toBe(WIDER);
  });
});

test.each([
  ["a new optional field", object(a), object({ ...a, "b?": string }), HARMLESS],
  ["a new required field", object(a), object({ ...a, b: string }), NARROWER],
  ["a removed field", object({ ...a, "b?": string }), object(a), BOTH],
  ["another type", string, integer, BOTH],
  [
    "another pattern",
    { ...string, pattern: "a" },
    { ...string, pattern: "b" },
    BOTH,
  ],
  [
    "another condition",
    { ...string, if: { minLength: 1 }, then: { pattern: "a" } },
    { ...string, if: { minLength: 2 }, then: { pattern: "a" } },
    BOTH,
  ],
  ["a new enum value", { enum: ["a"] }, { enum: ["a", "b"] }, WIDER],
  [
    "a removed enum value",
    { enum: ["a", "b"] },
    { enum: ["a"] },
    "breaking caution",
  ],
  ["an enum that becomes a string", { enum: ["a"] }, string, WIDER],
  [
    "a new member",
    { oneOf: [tagged("a"), tagged("b")] },
    { oneOf: [tagged("c"), tagged("a"), tagged("b")] },
    WIDER,
  ],
  [
    "a replaced member",
    { oneOf: [tagged("a"), tagged("b")] },
    { oneOf: [tagged("a"), tagged("c")] },
    BOTH,
  ],
  [
    "a closed object",
    object(a),
    object(a, { additionalProperties: false }),
    NARROWER,
  ],
  [
    "an opened object",
    object(a, { additionalProperties: false }),
    object(a),
    HARMLESS,
  ],
  [
    "anyOf to oneOf",
    { anyOf: [object(a), object({ b: string })] },
    { oneOf: [object(a), object({ b: string })] },
    NARROWER,
  ],
  [
    "another default",
    { ...integer, default: 1 },
    { ...integer, default: 2 },
    "caution compatible",
  ],
  [
    "another format",
    { ...string, format: "date" },
    { ...string, format: "uuid" },
    "caution caution",
  ],
  [
    "a lost index signature",
    object(a, { additionalProperties: true }),
    object(a),
    "caution caution",
  ],
  ["a deprecation", string, { ...string, deprecated: true }, "caution caution"],
  [
    "prose",
    string,
    { ...string, title: "T", description: "D", examples: ["x"] },
    SAME,
  ],
  ["the order of an enum", { enum: ["a", "b"] }, { enum: ["b", "a"] }, SAME],
  [
    "an enum as constants",
    { enum: ["a", "b"] },
    { oneOf: [{ const: "b" }, { const: "a" }] },
    SAME,
  ],
  [
    "the spelling of null",
    { type: ["string", "null"] },
    { anyOf: [{ type: "null" }, string] },
    SAME,
  ],
  [
    "the spelling of a bound",
    { ...integer, minimum: 1 },
    { ...integer, exclusiveMinimum: 0 },
    SAME,
  ],
  [
    "a split into allOf",
    object({ ...a, b: string }),
    { allOf: [object({ b: string }), object(a)] },
    SAME,
  ],
  [
    "a field moved out of each member",
    { oneOf: [tagged("x", a), tagged("y", a)] },
    { ...object(a), oneOf: [tagged("y"), tagged("x")] },
    SAME,
  ],
])("%s", async (_, before, after, expected) => {
  expect(await verdicts(before, after)).toBe(expected);
});

test("options decide what a change means", async () => {
  const [one, two] = [{ enum: ["a", "b"] }, { enum: ["a", "b", "c"] }];
  expect(await verdicts(one, two, { enums: "open" })).toBe(HARMLESS);
  expect(await verdicts(two, one, { enums: "open" })).toBe("breaking caution");
  const time = { ...string, format: "date-time" };
  expect(await verdicts(string, time, { dates: true })).toBe(BOTH);
  expect(await verdicts(string, time, { formats: true })).toBe(NARROWER);
  const long = { ...integer, format: "int64" };
  expect(await verdicts(integer, long, { int64: "bigint" })).toBe(BOTH);
});

test("a request that was valid and no longer is, is always called breaking", async () => {
  const small = fc.integer({ min: 0, max: 2 });
  const some = (fixed, optional) =>
    fc
      .record(optional, { requiredKeys: [] })
      .map((rest) => ({ ...fixed, ...rest }));
  const { schema } = fc.letrec((tie) => ({
    schema: fc.oneof(
      { maxDepth: 2 },
      some(string, { minLength: small, maxLength: small }),
      some(integer, { minimum: small, exclusiveMaximum: small }),
      fc
        .subarray(["a", "", 1, null], { minLength: 1 })
        .map((values) => ({ enum: values })),
      some({ type: "array" }, { items: tie("schema"), maxItems: small }),
      fc
        .tuple(tie("schema"), fc.constantFrom("a", "a?"))
        .map(([value, key]) => object({ [key]: value })),
      fc
        .tuple(fc.constantFrom("anyOf", "allOf"), tie("schema"), tie("schema"))
        .map(([key, ...members]) => ({ [key]: members })),
      tie("schema").map((not) => ({ not })),
    ),
  }));
  const scalars = ["", "a", "ab", "abc", -1, 0, 1, 2, 1.5, null, true];
  const values = [
    ...scalars,
    [],
    {},
    ...scalars.flatMap((one) => [[one], [one, one], { a: one }]),
  ];
  const ajv = new Ajv({ strict: false });
  await fc.assert(
    fc.asyncProperty(
      schema,
      schema,
      schema,
      fc.constantFrom("anyOf", "allOf"),
      async (common, one, other, key) => {
        const [before, after] = [one, other].map((part) => ({
          [key]: [common, part],
        }));
        const [old, now] = [before, after].map((each) => ajv.compile(each));
        fc.pre(values.some((value) => old(value) && !now(value)));
        expect(await verdicts(before, after)).toMatch(/^breaking/);
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});
