import fc from "fast-check";
import { expect, test } from "vitest";
import { alternativesOf } from "../../generator/model/alternatives.js";
import { wireCheck } from "../../generator/model/checks/evaluate.js";
import { factsOf } from "../../generator/model/facts.js";
import { OF_TYPE } from "../../generator/model/schema.js";
import { jsonTypeOf } from "../../generator/support/json.js";

const SCALARS = ["a", "bb", 1, 2, true, false, null];
const VALUES = [...SCALARS, "unlisted", 3, [], {}];
const IDS = ["A", "B"];

const atom = fc.oneof(
  fc.constantFrom(
    ...Object.values(OF_TYPE),
    { kind: "unknown" },
    { kind: "never" },
    { kind: "string", minLength: 2 },
    { kind: "typeless", members: [{ kind: "string", maxLength: 1 }] },
    { kind: "not", schema: { kind: "enum", values: ["a", true] } },
  ),
  fc.record({
    kind: fc.constant("enum"),
    values: fc.shuffledSubarray(SCALARS, { minLength: 1, maxLength: 4 }),
    open: fc.boolean(),
  }),
);

function composed(leaf, depth) {
  if (depth === 0) return leaf;
  return fc.oneof(
    leaf,
    fc.record({
      kind: fc.constantFrom("union", "intersection"),
      members: fc.array(composed(leaf, depth - 1), {
        minLength: 2,
        maxLength: 3,
      }),
    }),
  );
}

const reference = fc.constantFrom(...IDS.map((id) => ({ kind: "ref", id })));

function assertAgreement(schema, ...targets) {
  const definitions = new Map(
    IDS.map((id, index) => [id, { id, name: id, schema: targets[index] }]),
  );
  const types = factsOf(definitions).types(schema);
  const values = factsOf(definitions).values(schema);
  const alternatives = alternativesOf(schema, definitions);

  for (const { kind, value } of alternatives) {
    if (kind === "unknown") expect(types).toHaveLength(6);
    else expect(types).toContain(kind === "literal" ? jsonTypeOf(value) : kind);
    if (values) expect(values).toContain(value);
  }
  // Both must cover whatever the guard lets pass.
  for (const value of VALUES.filter(wireCheck(schema, definitions))) {
    const type = jsonTypeOf(value);
    expect(types).toContain(type);
    if (values) expect(values).toContain(value);
    expect(alternatives).toSatisfy((all) =>
      all.some((one) =>
        one.kind === "literal"
          ? one.value === value
          : ["unknown", type].includes(one.kind),
      ),
    );
  }
}

test("a schema's facts, its alternatives and its guard agree on types and values", () => {
  fc.assert(
    fc.property(
      composed(fc.oneof(atom, atom, reference), 2),
      composed(atom, 1),
      composed(atom, 1),
      assertAgreement,
    ),
    { seed: 1, numRuns: 1000 },
  );
});

test("an open enum stays open where another rule refuses all that it lists", () => {
  const members = [
    { kind: "enum", values: ["a"], open: true },
    { kind: "string", minLength: 2 },
  ];
  expect(
    alternativesOf({ kind: "intersection", members }, new Map()),
  ).toMatchObject([{ kind: "string", open: true }]);
});
