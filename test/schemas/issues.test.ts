import { beforeAll, expect, test } from "vitest";
import { clientOf, issuesIn, object, ref } from "./support.js";

const text = { type: "string" };
let api;

beforeAll(async () => {
  ({ api } = await clientOf({
    Order: object({
      id: text,
      lines: {
        type: "array",
        items: object({ count: { type: "integer", minimum: 1 } }),
      },
    }),
    Closed: { ...object({ a: text }), additionalProperties: false },
    Amount: { anyOf: [{ type: "number" }, { type: "string", minLength: 3 }] },
    Login: {
      oneOf: [
        object({ email: text, code: text }),
        object({ phone: text, pin: text }),
      ],
    },
    Nest: {
      anyOf: [
        object({ inner: ref("Nest"), a: text }, ["inner"]),
        object({ inner: ref("Nest"), b: text }, ["inner"]),
        text,
      ],
    },
    ...Object.fromEntries(
      Array.from({ length: 40 }, (_, level) => {
        const inner = level === 0 ? text : ref(`Level${level}`);
        return [
          `Level${level + 1}`,
          {
            oneOf: [
              object({ inner, a: text }, ["inner"]),
              object({ inner, b: text }),
            ],
          },
        ];
      }),
    ),
    Chain: object({ next: ref("Chain") }, []),
  }));
});

test("gives every issue, with its path and what was expected", () => {
  expect(
    issuesIn(api.orderSchema, {
      lines: [{ count: 1 }, { count: 0 }, { count: "2" }],
    }),
  ).toEqual([
    "id: Expected a required property",
    "lines.1.count: Expected a number of at least 1",
    "lines.2.count: Expected an integer",
  ]);
});

test("points at a property that a closed object forbids", () => {
  expect(issuesIn(api.closedSchema, { a: "", b: 1 })).toEqual([
    "b: Expected no property of this name",
  ]);
});

test("lists what the members of a union expect, where the value resembles none", () => {
  expect(issuesIn(api.amountSchema, "a")).toEqual([
    ": Expected a number or a string of length 3 or more",
  ]);
});

test("explains the nearest member of a union without a tag", () => {
  expect(issuesIn(api.loginSchema, { phone: "1", pin: 2 })).toEqual([
    "pin: Expected a string",
  ]);
});

test("says when several members of a oneOf match", () => {
  expect(
    issuesIn(api.loginSchema, { email: "", code: "", phone: "", pin: "" })[0],
  ).toContain("exactly one");
});

test.each([
  ["isNest", "nestSchema"],
  ["isLevel40", "level40Schema"],
])(
  "%s reads a value in nested unions a polynomial number of times",
  (guard, schema) => {
    const depth = 40;
    let reads = 0;
    let value = 1;
    for (let level = 0; level < depth; level++) {
      const inner = value;
      value = {
        get inner() {
          if (++reads > depth ** 3) throw new Error("Too many reads");
          return inner;
        },
      };
    }
    expect(api[guard](value)).toBe(false);
    expect(
      api[schema]["~standard"].validate(value).issues[0].path,
    ).toHaveLength(depth);
  },
);

test("gives an issue for a value that is too deep, and works afterwards", () => {
  const loop = {};
  loop.next = loop;
  expect(issuesIn(api.chainSchema, loop)).toEqual([
    ": Expected less deep nesting",
  ]);
  expect(api.isChain({ next: 1 })).toBe(false);
});

test("stops at a hundred issues", () => {
  expect(
    issuesIn(api.orderSchema, { id: "", lines: Array(5000).fill(null) }),
  ).toHaveLength(100);
});

test("a guard can be passed to filter", () => {
  expect([1, "abc", null].filter(api.isAmount)).toEqual([1, "abc"]);
});
