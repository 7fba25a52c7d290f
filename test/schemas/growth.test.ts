// Each of these specs would outlast the test's time limit by years if the work doubled at each level.
import { beforeAll, expect, test } from "vitest";
import { changesOf, reads, through } from "../diff/support.js";
import { clientFor } from "../support/client.js";
import { openapi, typeErrors, writeFiles } from "../support/project.js";
import { object, ref } from "./support.js";

const text = { type: "string" };
const LEVELS = 40;
const upTo = (length) => Array.from({ length }, (_, index) => index);
const nested = (wrap, levels = LEVELS) => upTo(levels).reduce(wrap, text);

/** Each level has two schemas that both extend the level below. */
function diamonds(leaf) {
  const levels = upTo(LEVELS).flatMap((level) => [
    ...["Left", "Right"].map((side) => [
      `${side}${level}`,
      {
        allOf: [
          ref(`Level${level}`),
          object({ [`${side}${level}`]: text }, []),
        ],
      },
    ]),
    [
      `Level${level + 1}`,
      { allOf: [ref(`Left${level}`), ref(`Right${level}`)] },
    ],
  ]);
  return {
    Level0: object({ leaf }),
    ...Object.fromEntries(levels),
    Thing: ref(`Level${LEVELS}`),
  };
}

const unions = upTo(5).map((union) => ({
  oneOf: upTo(10).map((member) =>
    object({
      [`tag${union}`]: { const: member },
      [`only${union}${member}`]: text,
    }),
  ),
}));
const wideValue = Object.fromEntries(
  upTo(5).flatMap((union) => [
    [`tag${union}`, 1],
    [`only${union}1`, ""],
  ]),
);

let client;
beforeAll(async () => {
  const schemas = {
    ...diamonds(text),
    ...Object.fromEntries(
      unions.map((union, index) => [`Union${index}`, union]),
    ),
    Wide: { allOf: unions },
    WideByName: { allOf: unions.map((_, index) => ref(`Union${index}`)) },
    Maps: nested((inner) => ({
      ...object({ inner }, []),
      additionalProperties: text,
    })),
    RequiredKeys: nested((inner) => ({
      type: "object",
      required: ["a"],
      additionalProperties: inner,
    })),
    ManyProperties: object(
      Object.fromEntries(upTo(1_000).map((index) => [`p${index}`, text])),
      [],
    ),
    ManyRules: {
      allOf: upTo(1_000).map((index) => ({ not: { const: index } })),
    },
    Pairs: nested((items) => ({
      type: "array",
      items,
      minItems: 2,
      maxItems: 2,
    })),
  };
  client = await clientFor(openapi({ components: { schemas } }), {
    mocks: true,
    formatter: "none",
  });
});

test("deep and wide schemas compile", () => {
  const value = JSON.stringify(wideValue);
  writeFiles(client.root, {
    "usage.ts": `import type { Wide, WideByName } from "./client/index.js";
      export const values: [Wide, WideByName] = [${value}, ${value}];`,
  });
  expect(typeErrors(client.root)).toEqual([]);
});

test("a wide schema compiles in openapi.ts too", async () => {
  const schemas = { Wide: { allOf: unions } };
  const { root } = await clientFor(openapi({ components: { schemas } }), {
    openapiTypes: true,
    formatter: "none",
  });
  expect(typeErrors(root)).toEqual([]);
});

test("a union of 1,200 members compiles in guards, mocks and handlers", async () => {
  const names = upTo(1_200).map((index) => `M_${index}`);
  const schemas = {
    ...Object.fromEntries(
      names.map((name) => [name, object({ kind: { const: name } })]),
    ),
    Any: { oneOf: names.map(ref) },
  };
  const parameters = [
    { name: "any", in: "query", style: "deepObject", schema: ref("Any") },
  ];
  const responses = { 204: { description: "Fine" } };
  const paths = {
    "/": { get: { operationId: "find", parameters, responses } },
  };
  const { root, api } = await clientFor(
    openapi({ paths, components: { schemas } }),
    {
      mocks: true,
      handlers: true,
      formatter: "none",
    },
  );
  expect(typeErrors(root)).toEqual([]);
  expect([{ kind: "M_1199" }, { kind: "M_1200" }].map(api.isAny)).toEqual([
    true,
    false,
  ]);
}, 120_000);

test("a type that is too wide has a warning, and its guard still checks every union", () => {
  expect(client.diagnostics.map(({ code }) => code)).toEqual([
    "widened-type",
    "widened-type",
  ]);
  for (const guard of [client.api.isWide, client.api.isWideByName]) {
    expect([guard(wideValue), guard({ ...wideValue, only41: 1 })]).toEqual([
      true,
      false,
    ]);
  }
});

test("a guard that is split into several functions checks all of them", () => {
  const { isManyProperties, isManyRules } = client.api;
  expect([{ p999: "" }, { p0: 1 }, { p999: 1 }].map(isManyProperties)).toEqual([
    true,
    false,
    false,
  ]);
  expect([1_000, 0, 999].map(isManyRules)).toEqual([true, false, false]);
});

test("diamonds and wide types are checked and mocked", async () => {
  const mocks = await import(`${client.root}/client/mocks.ts`);
  expect(client.api.isThing(mocks.mockThing())).toBe(true);
  expect(client.api.isThing({ leaf: "", Left0: 1 })).toBe(false);
  expect(client.api.isWide(mocks.mockWide())).toBe(true);
});

test("diff finds a change at the foot of many diamonds", async () => {
  const changes = await changesOf(
    through(reads, diamonds(text)),
    through(reads, diamonds({ type: "integer" })),
  );
  expect(
    new Set(changes.map(({ field, message }) => `${field} ${message}`)),
  ).toEqual(new Set(["leaf changed from string to integer"]));
  expect(changes.flatMap(({ operations }) => operations)).toEqual(["call"]);
});

test("diff charges a change to every operation on its cycle, and to no other", async () => {
  const length = 50;
  const ring = (leaf) => ({
    paths: {
      ...Object.fromEntries(
        upTo(length).map((index) => [
          `/${index}`,
          reads(`get${index}`, ref(`Link${index}`)),
        ]),
      ),
      "/apart": reads("getApart", text),
    },
    components: {
      schemas: Object.fromEntries(
        upTo(length).map((index) => [
          `Link${index}`,
          object(
            {
              next: ref(`Link${(index + 1) % length}`),
              leaf: index === 0 ? leaf : text,
            },
            [],
          ),
        ]),
      ),
    },
  });
  const changes = await changesOf(ring(text), ring({ type: "integer" }));
  expect(
    changes.map(({ name, operations }) => [name, operations.length]),
  ).toEqual([["Link0", length]]);
});
