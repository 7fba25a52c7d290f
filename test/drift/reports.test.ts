import { beforeAll, expect, test } from "vitest";
import { isPublicValue } from "../../generator/runtime/drift/report-privacy.js";
import {
  answering,
  collect,
  lines,
  ORDER,
  ordersClient,
  typed,
} from "./support.js";

let api;
beforeAll(async () => {
  ({ api } = await ordersClient());
});

async function reportsOf(answer, operation = "getOrder", drift = "defer") {
  const reports = [];
  const onDrift = (report) => reports.push(report);
  const client = answering(api, { drift, onDrift }, answer);
  const { data } = await api[operation](client).result();
  if (data?.[Symbol.asyncIterator]) await collect(data).catch(() => {});
  return reports;
}

/** The issues of the one report, without their messages. */
async function issuesOf(answer, operation) {
  const reports = await reportsOf(answer, operation);
  expect(reports).toHaveLength(1);
  return reports[0].issues.map((issue) => ({ ...issue, message: undefined }));
}

const issue = (path, keyword, received, rest) => ({
  path,
  keyword,
  received,
  count: 1,
  ...rest,
});

test.each(["reject", "defer", "pass"])(
  "has the stored format under %s",
  async (mode) => {
    const answer = typed(
      "Application/JSON; charset=utf-8",
      '{"id":1,"name":null}',
    );
    expect(await reportsOf(answer, "getOrder", mode)).toStrictEqual([
      {
        operation: "getOrder",
        route: "GET /order",
        status: 200,
        contentType: "application/json",
        issues: [
          {
            message: "Expected a string",
            path: ["name"],
            keyword: "type",
            received: "null",
            count: 1,
          },
        ],
      },
    ]);
  },
);

test("is not made of an answer that fits, or of an undeclared failure", async () => {
  expect(await reportsOf(ORDER)).toEqual([]);
  expect(await reportsOf(typed("text/html", "No", 403))).toEqual([]);
});

test("counts equal issues, so that they hide no other", async () => {
  const rows = [...Array(500).fill({ id: 1, name: null }), { name: "tea" }];
  expect(await issuesOf(rows, "listOrders")).toEqual([
    issue(["*", "name"], "type", "null", { count: 500 }),
    issue(["*", "id"], "required", "undefined"),
  ]);
});

test("gives every rule that a value breaks, with its limit", async () => {
  expect(await issuesOf({ id: 0.5, name: "TOO LONG" })).toEqual([
    issue(["id"], "type", "number"),
    issue(["id"], "minimum", "number", { limit: 1 }),
    issue(["name"], "maxLength", "string", { limit: 5 }),
    issue(["name"], "pattern", "string", { limit: "^[a-z]+$" }),
  ]);
});

test("holds no key that may be data", async () => {
  const owner = {
    login: "a",
    nick: "b",
    "ann@example.test": "c",
    key_4eC39Hq: "d",
    sk_live_example: "e",
    ghp_AbCdEfGhIjKl: "f",
    qwzjxkvbnmplrtsd: "g",
    lastSignInAt: "h",
  };
  expect(await issuesOf({ ...ORDER, owner, prices: { secret: "1" } })).toEqual([
    issue(["owner", "nick"], "additionalProperties", "string"),
    issue(["owner", "*"], "additionalProperties", "string", { count: 5 }),
    issue(["owner", "lastSignInAt"], "additionalProperties", "string"),
    issue(["prices", "*"], "type", "string"),
  ]);
});

test("holds a new enum value, unless it is too long or one of too many", async () => {
  const states = [
    "x".repeat(101),
    ...Array.from({ length: 300 }, (_, index) => `s${index}`),
  ];
  const issues = await issuesOf(
    states.map((state) => ({ ...ORDER, state })),
    "listOrders",
  );
  expect(issues.slice(0, 2)).toEqual([
    issue(["*", "state"], "enum", "string", { count: 202 }),
    issue(["*", "state"], "enum", "string", { value: "s0" }),
  ]);
  expect(issues).toHaveLength(100);
});

test("holds no enum value that may be private", async () => {
  const states = [
    "ann@mail.example",
    "Ann Lee",
    "ann.lee",
    "sk_live_4eC39",
    "ghp_16C7e42F292c",
    "eyJhbGciOi.eyJzdWIi.SflKxw",
    "12-34-56",
    "/home/ann",
  ];
  expect(
    await issuesOf(
      states.map((state) => ({ ...ORDER, state })),
      "listOrders",
    ),
  ).toEqual([
    issue(["*", "state"], "enum", "string", { count: states.length }),
  ]);
});

test.each([
  ["invoice.paid", "type", 'Expected "invoice.sent"', true],
  ["In Review", "state", 'Expected "To Do" or "Done"', true],
  ["en-GB", "locale", 'Expected "de"', true],
  ["mac", "token_type", 'Expected "bearer"', true],
  ["tulip", "password", 'Expected "hidden"', false],
  ["tulip", "jwt", 'Expected "hidden"', false],
  ["tulip", "sid", 'Expected "hidden"', false],
  ["tulip", "author", 'Expected "hidden"', false],
  [4915112345678, "line", "Expected 1", false],
])("may name %j as a new %s: %s, %s", (value, field, message, expected) => {
  expect(isPublicValue(value, [field, "*"], message)).toBe(expected);
});

test("holds a value in a union only where an enum has its type", async () => {
  const rows = [3, "private"].map((size) => ({ ...ORDER, size }));
  expect(await issuesOf(rows, "listOrders")).toEqual([
    issue(["*", "size"], "enum", "number", { value: 3 }),
    issue(["*", "size"], "type", "string"),
  ]);
});

test("names the member of each union, and says only the tag of a new one", async () => {
  const rows = [
    { payment: { kind: "cash", amount: "1" } },
    { payment: { kind: "gift" } },
    { payment: { amount: "1", till: "a" } },
    { contact: { phone: "1" } },
  ].map((change) => ({ ...ORDER, ...change }));
  expect(await issuesOf(rows, "listOrders")).toEqual([
    issue(["*", "payment", "till"], "required", "undefined", {
      members: [{ depth: 2, property: "kind", tag: "cash" }],
    }),
    issue(["*", "payment", "kind"], "enum", "string", { value: "gift" }),
    issue(["*", "payment", "kind"], "required", "undefined", {
      members: [{ depth: 2, index: 1 }],
    }),
    issue(["*", "contact", "since"], "required", "undefined", {
      members: [{ depth: 2, index: 1 }],
    }),
  ]);
});

test.each([
  [
    "an undeclared status",
    Response.json(ORDER, { status: 201 }),
    [issue([], "status", "object")],
  ],
  [
    "an undeclared 204",
    new Response(null, { status: 204 }),
    [issue([], "status", "undefined"), issue([], "required", "undefined")],
  ],
  [
    "an undeclared media type",
    typed("text/csv", "a,b"),
    [issue([], "contentType", "string")],
  ],
  [
    "malformed JSON",
    typed("application/json", "{"),
    [issue([], "contentMediaType", "string")],
  ],
  [
    "a declared failure",
    Response.json({}, { status: 404 }),
    [issue(["reason"], "required", "undefined")],
  ],
])("reports %s", async (_, answer, expected) => {
  expect(await issuesOf(answer)).toEqual(expected);
});

test("is made once for a stream, also where an item ends it", async () => {
  expect(
    await issuesOf(lines({ id: 1 }, ORDER, { id: 2 }, 3), "watchOrders"),
  ).toEqual([
    issue(["name"], "required", "undefined", { count: 2 }),
    issue([], "type", "number"),
  ]);
});

test.each([
  ["throws", () => JSON.parse("{")],
  ["rejects", () => Promise.reject(new Error("The disk is full."))],
  ["never ends", () => new Promise(() => {})],
])("a hook that %s does not fail the call", async (_, onDrift) => {
  const client = answering(api, { drift: "defer", onDrift }, { id: 1 });
  expect((await api.getOrder(client)).id).toBe(1);
});
