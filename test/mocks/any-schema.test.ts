import fc from "fast-check";
import { expect, test } from "vitest";
import { factoriesOf } from "./factories.js";

const small = fc.integer({ min: 0, max: 4 });
const key = fc.constantFrom("a", "b", "c");
const keywords = (type, shape) =>
  fc.record(
    { type: fc.constant(type), ...shape },
    { requiredKeys: ["type"], noNullPrototype: true },
  );
const { schema: anySchema } = fc.letrec((tie) => {
  const members = fc.array(tie("schema"), { minLength: 1, maxLength: 3 });
  return {
    schema: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(
        {},
        { type: "boolean" },
        { type: "null" },
        { enum: [1, "a", null] },
      ),
      keywords("integer", {
        minimum: small,
        exclusiveMaximum: small.map((n) => n * 5),
        multipleOf: small.map((n) => n + 1),
      }),
      keywords("number", {
        exclusiveMinimum: small,
        maximum: small,
        multipleOf: fc.constant(0.5),
      }),
      keywords("string", {
        minLength: small,
        maxLength: small,
        pattern: fc.constantFrom("^a+$", "\\d", "^(x|yy)*$"),
      }),
      keywords("array", {
        items: tie("schema"),
        prefixItems: members,
        minItems: small,
        maxItems: small,
        uniqueItems: fc.boolean(),
      }),
      keywords("object", {
        properties: fc.dictionary(key, tie("schema"), {
          noNullPrototype: true,
        }),
        required: fc.uniqueArray(key),
        additionalProperties: fc.oneof(fc.constant(false), tie("schema")),
        minProperties: small,
      }),
      ...["allOf", "anyOf", "oneOf"].map((name) =>
        members.map((list) => ({ [name]: list })),
      ),
      tie("schema").map((not) => ({ not })),
      fc
        .tuple(tie("schema"), tie("schema"), tie("schema"))
        .map(([a, b, c]) => ({ if: a, then: b, else: c })),
    ),
  };
});

test("for any schema, a value passes the guard and Ajv, and is found wherever chance finds one", async () => {
  const samples = fc.sample(anySchema, { seed: 7, numRuns: 400 });
  const witnesses = fc.sample(fc.jsonValue({ maxDepth: 2 }), {
    seed: 7,
    numRuns: 100,
  });
  const factory = await factoriesOf(
    Object.fromEntries(samples.map((schema, index) => [`S${index}`, schema])),
  );
  let built = 0;
  for (const [index, schema] of samples.entries()) {
    const { make, accepts, guard } = factory(`S${index}`);
    let value;
    try {
      value = make(undefined, { seed: index % 5 });
    } catch (error) {
      expect(error.message).toContain("needs an example");
      expect(witnesses.filter(guard), JSON.stringify(schema)).toEqual([]);
      continue;
    }
    expect(
      [guard(value), accepts(value)],
      JSON.stringify({ schema, value }),
    ).toEqual([true, true]);
    built++;
  }
  expect(built).toBeGreaterThan(250);
});
