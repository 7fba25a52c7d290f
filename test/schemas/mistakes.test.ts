import { expect, test } from "vitest";
import { typeErrors } from "../support/project.js";
import { clientOf, object, ref } from "./support.js";

const text = { type: "string" };

test.each([
  [
    "a misspelt keyword",
    { type: "object", requierd: ["a"] },
    "unknown-keyword",
    {},
    1,
  ],
  [
    "a boolean exclusiveMinimum",
    { type: "number", minimum: 0, exclusiveMinimum: true },
    "invalid-keyword",
    1,
    0,
  ],
  [
    "nullable in 3.1",
    { type: "string", nullable: true },
    "invalid-keyword",
    null,
    1,
  ],
  ["a quoted bound", { type: "number", maximum: "5" }, "invalid-keyword", 5, 6],
  ["a type of another language", { type: "bool" }, "invalid-keyword", true, 1],
  [
    "required on a property",
    object({ a: { ...text, required: true } }, []),
    "invalid-keyword",
    { a: "" },
    {},
  ],
  [
    "numbers in an enum of strings",
    { type: "string", enum: [1, 2] },
    "invalid-keyword",
    "1",
    1,
  ],
  [
    "an enum on an array",
    { type: "array", enum: ["a"] },
    "invalid-keyword",
    ["a"],
    ["b"],
  ],
  [
    "a tuple in items",
    { type: "array", items: [text], additionalItems: false },
    "invalid-keyword",
    [""],
    ["", ""],
  ],
  [
    "a pattern of another dialect",
    { type: "string", pattern: "a++" },
    "invalid-pattern",
    "b",
    1,
  ],
  [
    "a default of the wrong type",
    { type: "integer", default: "5" },
    "invalid-default",
    5,
    "5",
  ],
  [
    "a union that lists itself",
    { anyOf: [ref("Subject"), text] },
    "self-reference",
    "",
    1,
  ],
])("%s is a warning", async (_, schema, code, valid, invalid) => {
  const { api, diagnostics } = await clientOf({ Subject: schema });
  expect(diagnostics.map((diagnostic) => diagnostic.code)).toEqual([code]);
  expect([api.isSubject(valid), api.isSubject(invalid)]).toEqual([true, false]);
});

test("names the nearest keyword", async () => {
  const { diagnostics } = await clientOf({ Subject: { requierd: [] } });
  expect(diagnostics[0].mend).toContain("`required`");
});

test.each([
  ["types", { allOf: [text, { type: "number" }] }],
  ["bounds", { type: "integer", minimum: 1.2, maximum: 1.8 }],
  ["a required item", { type: "array", minItems: 1, items: false }],
  [
    "too many required names",
    { ...object({ a: text, b: text }), maxProperties: 1 },
  ],
  [
    "too few names",
    { ...object({ a: text }), additionalProperties: false, minProperties: 2 },
  ],
  ["a repeated member", { oneOf: [ref("Closed"), ref("Closed")] }],
  ["a recursion without end", object({ parent: ref("Subject") })],
  ["lengths", { allOf: [{ ...text, minLength: 3 }, { maxLength: 2 }] }],
  ["a closed base", { allOf: [ref("Closed"), { required: ["other"] }] }],
  [
    "a required name",
    { type: "object", required: ["a"], additionalProperties: false },
  ],
])("warns of a schema that nothing satisfies: %s", async (_, schema) => {
  const { diagnostics } = await clientOf({
    Subject: schema,
    Closed: { ...object({ a: text }), additionalProperties: false },
  });
  expect(diagnostics.map(({ code }) => code)).toEqual(["unsatisfiable-schema"]);
});

test.each([
  ["a property", object({ email: text }, ["emial"]), "`email`"],
  [
    "a base's property",
    { allOf: [ref("Base"), { required: ["created_at"] }] },
    "`createdAt`",
  ],
  [
    "a property beside a union",
    {
      ...object({ email: text, phone: text }, []),
      anyOf: [{ required: ["emails"] }, { required: ["phone"] }],
    },
    "`email`",
  ],
  ["a short name in other case", object({ id: text }, ["ID"]), "`id`"],
  ["no property", object({ email: text }, ["token"]), false],
  ["another short name", object({ to: text }, ["id"]), false],
  [
    "one that a base declares too",
    { allOf: [ref("Base"), object({ createdBy: text }, ["createdAt"])] },
  ],
])("a required name near %s", async (_, schema, meant) => {
  const { diagnostics } = await clientOf({
    Subject: schema,
    Base: object({ createdAt: text }, []),
  });
  const advice = meant
    ? `Did you mean ${meant}?`
    : "Declare it in `properties`, or take it out of `required`.";
  expect(diagnostics.map(({ code, mend }) => `${code} ${mend}`)).toEqual(
    meant === undefined ? [] : [`misspelt-required ${advice}`],
  );
});

test("references that lead only to each other are an error", async () => {
  await expect(clientOf({ A: ref("B"), B: ref("A") })).rejects.toThrow(
    /circular-schema.*A -> B -> A/,
  );
});

test("properties without a type mean an object only where an operation uses them", async () => {
  const loose = { properties: { a: text } };
  const { api, diagnostics } = await clientOf(
    { Sent: loose, Spare: loose },
    {},
    ["Sent"],
  );
  expect([api.isSent(1), api.isSpare(1)]).toEqual([false, true]);
  expect(diagnostics.map(({ code }) => code)).toEqual(["implied-type"]);
});

test("a property that extends its own schema ends, and compiles", async () => {
  const { api, root } = await clientOf({
    Link: object(
      { next: { allOf: [ref("Link"), { required: ["next"] }] } },
      [],
    ),
  });
  expect([api.isLink({}), api.isLink({ next: {} })]).toEqual([true, false]);
  expect(typeErrors(root)).toEqual([]);
});
