// What becomes of a mend when the spec changes under it.
import { join } from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_OPTIONS } from "../../generator/project/options.js";
import { readApi } from "../../generator/project/read.js";
import { writeFiles } from "../support/project.js";
import { logOf, mend, object, ref, reportOf, specOf } from "./support.js";

const [string, number] = [{ type: "string" }, { type: "number" }];
const NULL = { keyword: "type", received: "null" };
const newValue = (value) => ({ keyword: "enum", received: "string", value });
const tagged = (kind, more) => object({ kind: { const: kind }, ...more });

/** Mends `before` at the property `it`, and applies that overlay to `after`. A twin of each stands beside it. */
async function mendThenChange(version, before, issue, after) {
  const specWith = (it) =>
    specOf(
      ref("Pet"),
      {
        Pet: object({ it, twin: before }),
        A: object({ a: string }),
        B: object({ b: string }),
      },
      version,
    );
  const path = ["it", ...(issue.path ?? [])];
  const { root, actions } = await mend({
    "openapi.yaml": specWith(before),
    "drift.jsonl": logOf(reportOf([{ ...issue, path }])),
  });
  expect(actions).not.toEqual([]);
  writeFiles(root, { "openapi.yaml": specWith(after) });
  const { spec, codes } = await readMended(root);
  const { it, twin } = spec.root.value.components.schemas.Pet.properties;
  expect(twin).toEqual(before);
  return { it, codes };
}

async function readMended(root) {
  const { plan, diagnostics } = await readApi({
    ...DEFAULT_OPTIONS,
    input: join(root, "openapi.yaml"),
    overlays: [join(root, "overlay.yaml")],
  });
  return { spec: plan.spec, codes: diagnostics.map(({ code }) => code) };
}

test.each([
  ["another type", "3.1.0", number, NULL, string],
  ["another type", "3.0.3", number, NULL, string],
  ["no type", "3.1.0", number, NULL, {}],
  ["a reference", "3.1.0", number, NULL, ref("A")],
  ["the same mend", "3.1.0", number, NULL, { type: ["number", "null"] }],
  ["another reference", "3.1.0", ref("A"), NULL, ref("B")],
  ["another reference", "3.0.3", ref("A"), NULL, ref("B")],
  [
    "other items",
    "3.0.3",
    { type: "array", items: string },
    { ...NULL, received: "number" },
    { type: "array", items: number },
  ],
  [
    "another bound",
    "3.1.0",
    { ...number, maximum: 5 },
    { keyword: "maximum", limit: 5, received: "number" },
    { ...number, maximum: 9 },
  ],
  [
    "the new value",
    "3.1.0",
    { enum: ["a"] },
    newValue("b"),
    { enum: ["a", "b"] },
  ],
  ["another constant", "3.1.0", { const: "a" }, newValue("b"), { const: "c" }],
  [
    "the new member",
    "3.1.0",
    { oneOf: [tagged("a"), tagged("b")] },
    { ...newValue("c"), path: ["kind"] },
    { oneOf: [tagged("a"), tagged("b"), tagged("c", { n: number })] },
  ],
  [
    "the new property",
    "3.1.0",
    object({ a: string }, { additionalProperties: false }),
    { path: ["b"], keyword: "additionalProperties", received: "string" },
    object({ a: string, b: number }, { additionalProperties: false }),
  ],
])(
  "a spec that now has %s (%s) is left as it is, with a warning",
  async (_, version, before, issue, after) => {
    const { it, codes } = await mendThenChange(version, before, issue, after);
    expect(it).toEqual(after);
    expect([...new Set(codes)]).toEqual(["unmatched-action"]);
  },
);

test("a mend outlasts changes that do not concern it", async () => {
  const more = { description: "New", minimum: 1 };
  expect(
    await mendThenChange("3.1.0", number, NULL, { ...number, ...more }),
  ).toEqual({ it: { type: ["number", "null"], ...more }, codes: [] });
  expect(
    await mendThenChange("3.1.0", { enum: ["a"] }, newValue("b"), {
      enum: ["c", "a"],
    }),
  ).toEqual({ it: { enum: ["c", "a", "b"] }, codes: [] });
});

test.each([
  ["a tag", (size) => tagged("b", { size }), tagged("a", { size: number })],
  [
    "its properties",
    (size) => object({ size, b: string }),
    object({ size: number, a: string }),
  ],
  [
    "what it lacks",
    (size) => object({ size }),
    object({ size: number, a: string }),
  ],
])(
  "a member that is known by %s keeps its mend when the union is reordered",
  async (_, member, other) => {
    const issue = {
      ...NULL,
      path: ["size"],
      members: [{ depth: 1, index: 1 }],
    };
    expect(
      await mendThenChange("3.1.0", { anyOf: [other, member(number)] }, issue, {
        anyOf: [member(number), other],
      }),
    ).toEqual({
      it: { anyOf: [member({ type: ["number", "null"] }), other] },
      codes: [],
    });
  },
);

test("the top of a file is held to a condition too", async () => {
  const { root } = await mend({
    "openapi.yaml": specOf({ $ref: "age.yaml" }),
    "age.yaml": { ...number, maximum: 5 },
    "drift.jsonl": logOf(
      reportOf([{ keyword: "maximum", limit: 5, received: "number" }]),
    ),
  });
  expect((await readMended(root)).codes).toEqual([]);
  writeFiles(root, { "age.yaml": { ...number, maximum: 9 } });
  expect((await readMended(root)).codes).toEqual(["unmatched-action"]);
});
