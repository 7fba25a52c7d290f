import { expect, test } from "vitest";
import {
  changesOf,
  integer,
  json,
  linesOf,
  list,
  object,
  reads,
  ref,
  string,
  tagged,
  through,
  writes,
} from "./support.js";

const a = { a: string };

test("members are matched by their tag, and each changed field is named", async () => {
  const text = { type: ["string", "null"] };
  const count = { type: ["integer", "null"] };
  const before = {
    oneOf: [tagged("cat", { a: text, b: text }), tagged("dog", { a: text })],
  };
  const after = {
    oneOf: [tagged("dog", { a: text }), tagged("cat", { a: count, b: count })],
  };
  expect(
    await linesOf(
      through(reads, { Thing: before }),
      through(reads, { Thing: after }),
    ),
  ).toEqual([
    'breaking: Thing ({ kind: "cat" }).a changed from string | null to integer | null',
    'breaking: Thing ({ kind: "cat" }).b changed from string | null to integer | null',
  ]);
});

test("a shared, recursive schema is reported once, with what it touches", async () => {
  const spec = (name) => ({
    paths: {
      "/a": {
        ...reads("getNode", ref("Node")),
        ...writes("putLeaf", ref("Leaf")),
      },
      "/b": reads(
        "listNodes",
        list({ anyOf: [ref("Node"), { type: "null" }] }),
      ),
      "/c": reads("ping", string),
    },
    webhooks: { grown: { post: { requestBody: json(ref("Leaf")) } } },
    components: {
      schemas: {
        Node: object({ ...name, "children?": list(ref("Leaf")) }),
        Leaf: { allOf: [ref("Node"), object({ size: integer })] },
      },
    },
  });
  const changes = await changesOf(
    spec({ name: string }),
    spec({ "name?": string }),
  );
  expect(changes).toEqual([
    {
      verdict: "breaking",
      kind: "type",
      name: "Node",
      field: "name",
      message: "is now optional",
      directions: ["request", "response"],
      operations: ["getNode", "listNodes", "putLeaf"],
      webhooks: [expect.stringContaining("grown")],
    },
  ]);
});

test("recursion that is unrolled differently is no change", async () => {
  const next = (schema) => object({ "next?": schema });
  const loop = { Loop: next(next(ref("Loop"))) };
  const before = through(reads, { ...loop, Thing: next(next(ref("Thing"))) });
  const after = through(reads, { ...loop, Thing: next(ref("Loop")) });
  expect(await linesOf(before, after)).toEqual([]);
});

test("inlining, and moving fields to a new base, break nothing", async () => {
  const Tag = { enum: ["a", "b"] };
  const before = { Tag, Thing: object({ id: string, tag: ref("Tag") }) };
  const after = {
    Tag,
    Base: object({ id: string }),
    Thing: { allOf: [ref("Base"), object({ tag: Tag })] },
  };
  expect(
    await linesOf(through(writes, before), through(writes, after)),
  ).toEqual(["compatible: Base was added"]);
});

test("a renamed type is one change, and is still compared", async () => {
  const before = { Thing: object({ pet: ref("Pet") }), Pet: object(a) };
  const after = {
    Thing: object({ pet: ref("Animal") }),
    Animal: object({ "a?": string }),
  };
  expect(await linesOf(through(reads, before), through(reads, after))).toEqual([
    "breaking: Animal a is now optional",
    "breaking: Pet was renamed to Animal",
  ]);
});

test("a type that no operation uses may travel either way", async () => {
  const spec = (schemas) => ({ components: { schemas } });
  const before = { A: object(a), B: object(a), C: object(a), D: integer };
  const after = {
    A: object({ ...a, b: string }),
    B: object({ "a?": string }),
    C: object({ ...a, "b?": string }),
  };
  expect(await linesOf(spec(before), spec(after))).toEqual([
    "breaking: A b was added, and is required",
    "breaking: B a is now optional",
    "breaking: D was removed",
    "compatible: C b was added, and is optional",
  ]);
});

test("a new read-only field is not asked of requests", async () => {
  const spec = (members) => ({
    paths: {
      "/a": { ...reads("get", ref("Pet")), ...writes("put", ref("Pet")) },
    },
    components: { schemas: { Pet: object(members) } },
  });
  expect(
    await linesOf(spec(a), spec({ ...a, id: { ...string, readOnly: true } })),
  ).toEqual([
    "caution: PetInput takes the place of Pet in requests",
    "compatible: Pet id was added, and is required",
  ]);
});
