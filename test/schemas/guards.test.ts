import { beforeAll, expect, test } from "vitest";
import { typeErrors } from "../support/project.js";
import { clientOf, object, receive, ref } from "./support.js";

const text = { type: "string" };
const map = (keywords) => ({ type: "object", ...keywords });
const numbered = (count, make) =>
  Array.from({ length: count }, (_, index) => make(`p${index}`));
const either = { oneOf: [object({ a: text }), object({ b: text })] };

/** Each keyword, with a schema, a value that breaks it and the limit that its issue gives. */
const KEYWORDS = {
  type: [text, 1],
  enum: [{ enum: ["a", "b"] }, "c"],
  const: [{ const: "a" }, "c"],
  required: [object({ a: text }), {}],
  minimum: [{ minimum: 1 }, 0, 1],
  maximum: [{ maximum: 1 }, 2, 1],
  exclusiveMinimum: [{ exclusiveMinimum: 1 }, 1, 1],
  exclusiveMaximum: [{ exclusiveMaximum: 1 }, 1, 1],
  multipleOf: [{ multipleOf: 2 }, 3, 2],
  minLength: [{ minLength: 2 }, "a", 2],
  maxLength: [{ maxLength: 0 }, "a", 0],
  pattern: [{ pattern: "^a" }, "b", "^a"],
  format: [{ ...text, format: "uuid" }, "b", "uuid"],
  minItems: [{ minItems: 1 }, [], 1],
  maxItems: [{ maxItems: 1 }, [1, 2], 1],
  uniqueItems: [{ uniqueItems: true }, [1, 1]],
  items: [{ prefixItems: [text], items: false }, ["a", "b"]],
  contains: [{ contains: text }, [1]],
  minContains: [{ contains: text, minContains: 2 }, ["a"], 2],
  maxContains: [{ contains: text, maxContains: 1 }, ["a", "b"], 1],
  minProperties: [{ minProperties: 1 }, {}, 1],
  maxProperties: [{ maxProperties: 0 }, { a: 1 }, 0],
  additionalProperties: [map({ additionalProperties: false }), { a: 1 }],
  propertyNames: [{ propertyNames: { maxLength: 1 } }, { ab: 1 }],
  unevaluatedProperties: [
    { ...either, unevaluatedProperties: false },
    { a: "", c: 1 },
  ],
  not: [{ not: { pattern: "a" } }, "a"],
  anyOf: [{ anyOf: [{ type: "number" }, { ...text, minLength: 2 }] }, "a"],
  oneOf: [either, { a: "", b: "" }],
};

const ABSENT = {
  TypedMap: map({ additionalProperties: text }),
  Patterned: map({ patternProperties: { "^x": text } }),
  Named: map({ propertyNames: { enum: ["a"] } }),
  Constant: { const: { a: "" } },
  Counted: map({ maxProperties: 1 }),
  Evaluated: { ...either, unevaluatedProperties: false },
};

let client;
let api;
beforeAll(async () => {
  const schemas = {
    ...Object.fromEntries(
      Object.entries(KEYWORDS).map(([name, [schema]]) => [
        `Breaks-${name}`,
        schema,
      ]),
    ),
    ...ABSENT,
    Filled: map({ minProperties: 1 }),
    Either: either,
    NotEither: { not: ref("Either") },
    Long: { enum: numbered(5000, (name) => name) },
    Wide: {
      ...object(Object.fromEntries(numbered(1000, (name) => [name, text]))),
      additionalProperties: false,
    },
  };
  client = await clientOf(schemas, { formats: true }, ["Either", "NotEither"]);
  ({ api } = client);
});

const issuesOf = (schema, value) =>
  api[`${schema}Schema`]["~standard"].validate(value).issues;

test.each(Object.keys(KEYWORDS))("an issue names the keyword %s", (keyword) => {
  const [, value, limit] = KEYWORDS[keyword];
  const name = `breaks${keyword[0].toUpperCase()}${keyword.slice(1)}`;
  const issues = issuesOf(name, value);
  expect(issues.map((issue) => [issue.keyword, issue.limit])).toEqual([
    [keyword, limit],
  ]);
});

test.each(Object.keys(ABSENT))("undefined counts as absent in %s", (name) => {
  expect(api[`is${name}`]({ a: "", x: undefined })).toBe(true);
  expect(api[`is${name}`]({ a: "", x: 1 })).toBe(false);
});

test("undefined does not make up a count", () => {
  expect(api.isFilled({ a: undefined })).toBe(false);
});

test("in a response oneOf means at least one, except within a condition", async () => {
  const both = '{"a":"","b":""}';
  expect(api.isEither(JSON.parse(both))).toBe(false);
  expect((await receive(api, "getEither", both)).ok).toBe(true);
  expect((await receive(api, "getEither", "{}")).ok).toBe(false);
  expect((await receive(api, "getNotEither", both)).ok).toBe(true);
});

test("a miss on a long enum names only its first values", () => {
  const [{ message }] = issuesOf("long", "other");
  expect(message).toMatch(/^Expected "p0" or .* or "p19" or one of 4980 more$/);
});

test("an object of 1,000 properties is checked whole, and compiles", () => {
  const value = Object.fromEntries(numbered(1000, (name) => [name, ""]));
  expect(api.isWide(value)).toBe(true);
  const issues = issuesOf("wide", { ...value, p0: 1, p999: 1, more: 1 });
  expect(issues.map(({ path }) => path)).toEqual([["p0"], ["p999"], ["more"]]);
  expect(typeErrors(client.root)).toEqual([]);
});
