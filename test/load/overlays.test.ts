import { expect, test } from "vitest";
import { HEAD, read } from "../support/read.js";

const SPEC = `${HEAD}x-one: &shared { list: [a], text: old }
x-two: *shared
x-it's "odd": 1
paths:
  /a:
    get:
      parameters:
        - { name: a, in: query }
        - { name: b, in: query }
        - { name: c, in: query, requierd: true }
`;

/** Each action is one line, from line 3. */
function overlaid(...actions) {
  const overlay = `overlay: 1.1.0\nactions:\n${actions.map((action) => `  - ${action}\n`).join("")}`;
  return read(
    SPEC,
    { overlays: ["overlay.yaml"] },
    { "overlay.yaml": overlay },
  );
}

test("an update merges, and does not reach another alias", async () => {
  const { value } = await overlaid(
    "{ target: \"$['x-one']\", update: { list: [b], text: new, more: 1 } }",
  );
  expect(value["x-one"]).toEqual({ list: ["a", "b"], text: "new", more: 1 });
  expect(value["x-two"]).toEqual({ list: ["a"], text: "old" });
});

test("each target gets its own copy of an update", async () => {
  const { value } = await overlaid(
    "{ target: '$[?@.list]', update: { inner: { n: 1 } } }",
    "{ target: \"$['x-one'].inner.n\", update: 2 }",
  );
  expect([value["x-one"].inner.n, value["x-two"].inner.n]).toEqual([2, 1]);
});

test("appends to lists, copies, and handles keys with quotes", async () => {
  const { value } = await overlaid(
    "{ target: \"$['x-one'].list\", update: b }",
    "{ target: \"$['x-one'].list\", copy: \"$['x-one'].list\" }",
    "{ target: '$[?@ == 1]', remove: true }",
  );
  expect(value["x-one"].list).toEqual(["a", "b", "a", "b"]);
  expect(Object.keys(value)).not.toContain(`x-it's "odd"`);
});

test("faults keep their places after removals, and added text points at the overlay", async () => {
  const { api, faults } = await overlaid(
    "{ target: \"$..parameters[?@.name != 'c']\", remove: true }",
    "{ target: $..parameters, update: { name: d, in: query, stlye: form } }",
  );
  expect(api.operations[0].parameters.map(({ name }) => name)).toEqual([
    "c",
    "d",
  ]);
  expect(faults).toEqual([
    "openapi.yaml:12:11 missing-schema",
    "openapi.yaml:12:33 unknown-field",
    "overlay.yaml:4:30 missing-schema",
    "overlay.yaml:4:60 unknown-field",
  ]);
});

test.each([
  ["{ target: $.nothing, remove: true }", "3:7 unmatched-action"],
  ["{ target: $.paths./a, remove: true }", "3:7 invalid-overlay"],
  ["{ target: $, remove: true }", "3:7 invalid-overlay"],
  ["{ target: $.info }", "3:5 invalid-overlay"],
  ["{ target: $.info, copy: $.* }", "3:23 invalid-overlay"],
  ["{ target: $, update: { info: [1] } }", "3:28 invalid-overlay"],
  ["text", "1:1 invalid-overlay"],
])("%s is reported", async (action, fault) => {
  expect((await overlaid(action)).faults).toContain(`overlay.yaml:${fault}`);
});

test("a missing overlay is an error, and is still watched", async () => {
  const { faults, files } = await read(HEAD, { overlays: ["none.yaml"] });
  expect(faults).toEqual(["none.yaml unreadable-file"]);
  expect(files).toEqual(["none.yaml", "openapi.yaml"]);
});

test("a filter of three conditions selects only what meets them all", async () => {
  const { value } = await overlaid(
    "{ target: \"$..parameters[?@.in == 'query' && @.name != 'a' && @.requierd == true]\", remove: true }",
  );
  expect(value.paths["/a"].get.parameters.map(({ name }) => name)).toEqual([
    "a",
    "b",
  ]);
});

test("x-file aims an action at a file that the spec refers to", async () => {
  const { api, faults } = await read(
    `${HEAD}components: { schemas: { Pet: { $ref: "models/pet.yaml" } } }`,
    { overlays: ["mends/overlay.yaml"] },
    {
      "models/pet.yaml": "type: string\n",
      "mends/overlay.yaml": `overlay: 1.1.0\nactions:\n  - { x-file: models/pet.yaml, target: $, update: { maxLength: 3, maxLenght: 4 } }`,
    },
  );
  expect([...api.definitions.values()][0].schema.maxLength).toBe(3);
  expect(faults).toEqual(["mends/overlay.yaml:3:67 unknown-keyword"]);
});

test.each(["none.yaml", "http://127.0.0.1:9/pet.yaml"])(
  "x-file: %s is an error",
  async (file) => {
    const { faults } = await overlaid(
      `{ x-file: "${file}", target: $, update: {} }`,
    );
    expect(faults).toContain("overlay.yaml:3:7 invalid-overlay");
  },
);
