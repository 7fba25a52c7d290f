import { join } from "node:path";
import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inLinearTime } from "../../generator/runtime/checks/linear-time.js";
import { paceOf } from "../../generator/spec/schema/slow-patterns.js";
import { clientFor } from "../support/client.js";
import { load, openapi } from "../support/project.js";
import { read } from "../support/read.js";

const EMAIL = /^\S+@\S+\.\S+$/u;
const SLUG = /^([a-z0-9]+-?)+$/u;

test.each([
  ["linear", EMAIL],
  ["linear", SLUG],
  ["linear", /[a-z]+$/u],
  ["linear", /^(ab)*(ab)*$/u],
  ["linear", /^(a?){25}a{25}$/u],
  ["linear", /^((?!.*x).)*$/u],
  ["linear", /^(?!-)([a-z-]{1,63}\.?)+(?<!-)$/u],
  ["quick", /^[a-z]+(-[a-z]+)*$/u],
  ["quick", /^.{0,262144}$/u],
  ["quick", /^(?=.*[a-z])(?=.*\d).{8,}$/u],
  [
    "quick",
    /^((\d|[1-9]\d|1\d\d|2[0-4]\d|25[0-5])\.){3}(\d|[1-9]\d|1\d\d|2[0-4]\d|25[0-5])$/u,
  ],
  ["quick", /^(['"]).*\1$/u],
  ["slow", /^(a+)+\1$/u],
  ["slow", /^((ab?){1,5000})+$/u],
])("%s: %s", (pace, pattern) => {
  expect(paceOf(pattern)).toBe(pace);
});

test("a match in linear time gives the engine's verdict", () => {
  const atoms =
    String.raw`a b . [ab] [^a] \w \S \x61 \u0062 😀 \uD83D\uDE00 \p{L} \. [\]a] [^]`.split(
      " ",
    );
  const quantifier = fc.constantFrom(
    "",
    "",
    "*",
    "+",
    "?",
    "+?",
    "{2}",
    "{0,3}",
    "{1,4}",
    "{2,}",
  );
  const { source } = fc.letrec((tie) => ({
    source: fc
      .array(fc.array(tie("term"), { maxLength: 3 }), {
        minLength: 1,
        maxLength: 2,
      })
      .map((options) => options.map((terms) => terms.join("")).join("|")),
    term: fc.oneof(
      { maxDepth: 2 },
      {
        weight: 4,
        arbitrary: fc
          .tuple(fc.constantFrom(...atoms), quantifier)
          .map((parts) => parts.join("")),
      },
      fc.constantFrom("^", "$", "\\b"),
      fc
        .tuple(
          fc.constantFrom("(", "(?:"),
          tie("source"),
          fc.constant(")"),
          quantifier,
        )
        .map((parts) => parts.join("")),
      fc
        .tuple(
          fc.constantFrom("(?=", "(?!", "(?<=", "(?<!"),
          tie("source"),
          fc.constant(")"),
        )
        .map((parts) => parts.join("")),
    ),
  }));
  const text = fc.string({
    unit: fc.constantFrom(..."aaabb. \né😀"),
    maxLength: 7,
  });
  fc.assert(
    fc.property(
      source,
      fc.constantFrom("", "u"),
      fc.array(text, { minLength: 10 }),
      (source, flags, texts) => {
        for (const pattern of [
          new RegExp(`^(?:${source})$`, flags),
          new RegExp(`a(?:${source})b`, flags),
        ]) {
          expect(texts.map(inLinearTime(pattern).test)).toEqual(
            texts.map((one) => pattern.test(one)),
          );
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

const content = (schema) => ({ content: { "application/json": { schema } } });
const taking = (schema) =>
  openapi({
    paths: {
      "/a": {
        post: {
          operationId: "add",
          requestBody: content(schema),
          responses: { 204: { description: "" } },
        },
      },
    },
  });
const matching = ({ source }) => ({ type: "string", pattern: source });

test("a handler answers what an engine would never finish", async () => {
  const properties = {
    email: matching(EMAIL),
    slugs: { type: "array", items: matching(SLUG) },
    byPattern: {
      type: "object",
      patternProperties: { [SLUG.source]: { type: "integer" } },
      additionalProperties: false,
    },
    byName: { type: "object", propertyNames: matching(SLUG) },
  };
  const { root } = await clientFor(taking({ type: "object", properties }), {
    handlers: true,
  });
  const handler = load(join(root, "client/handlers.ts")).createHandler({
    operations: { add: () => ({ status: 204 }) },
  });
  const statusOf = async (body) => {
    const init = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    };
    return (await handler(new Request("http://localhost/a", init))).status;
  };
  const long = "a".repeat(200);
  expect(
    await statusOf({
      email: `${long}@b.c`,
      slugs: [long],
      byPattern: { [long]: 1 },
      byName: { [long]: 1 },
    }),
  ).toBe(204);
  expect(await statusOf({ email: `${"@.".repeat(50_000)} ` })).toBe(400);
  expect(await statusOf({ slugs: Array(50).fill(`${long}!`) })).toBe(400);
  expect(await statusOf({ byPattern: { [`${long}!`]: 1 } })).toBe(400);
  expect(await statusOf({ byName: { [`${long}!`]: 1 } })).toBe(400);
});

test("a client with no slow pattern has no matcher", async () => {
  const { root } = await clientFor(taking(matching(/^[a-z]+$/)));
  const files = readdirSync(root, { recursive: true }).filter((name) =>
    name.endsWith(".ts"),
  );
  expect(
    files.filter((name) =>
      readFileSync(join(root, name), "utf8").includes("inLinearTime"),
    ),
  ).toEqual([]);
});

test("a pattern with no linear form is an error only where a handler's request reaches it", async () => {
  const slow = matching(/^(a+)+\1$/);
  const giving = openapi({
    paths: { "/a": { get: { responses: { 200: content(slow) } } } },
  });
  const found = async (spec, handlers) =>
    (await read(spec, { handlers })).diagnostics.map(
      ({ severity, code, pointer }) => [
        severity,
        code,
        pointer.split("/").at(-1),
      ],
    );
  expect(await found(taking(slow), true)).toEqual([
    ["error", "slow-pattern", "pattern"],
  ]);
  expect(await found(taking(slow), false)).toEqual([
    ["warning", "slow-pattern", "pattern"],
  ]);
  expect(await found(giving, true)).toEqual([
    ["warning", "slow-pattern", "pattern"],
  ]);
});
