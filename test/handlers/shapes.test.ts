import { describe, expect, test } from "vitest";
import { openapi, typeErrors, writeFiles } from "../support/project.js";
import {
  integer,
  listOf,
  object,
  ref,
  reply,
  serverFor,
  string,
} from "./support.js";

const ORIGIN = "http://127.0.0.1";
const optional = (properties, rest = {}) => ({
  type: "object",
  properties,
  ...rest,
});
const user = { name: "u" };
const row = { ...user, passwordHash: "x" };

class Row {
  passwordHash = "x";
  get name() {
    return "u";
  }
}

/** By name: a schema, and a value that it cannot cut down. */
const MISSHAPEN = {
  rowAsText: [string, row],
  rowAsProperty: [ref("User"), { name: row }],
  rowsAsProperty: [ref("User"), { name: [row] }],
  rowsAsRow: [ref("User"), [row]],
  rowAsRows: [listOf(ref("User")), row],
  rowAsItem: [listOf(string), [...Array(200).fill(1), row]],
  rowAsEnum: [object({ role: { enum: ["a"] } }), { role: row }],
  rowAsNullable: [object({ id: { type: ["integer", "null"] } }), { id: row }],
  rowInMap: [{ type: "object", additionalProperties: string }, { a: row }],
  rowBesideFault: [
    object({ a: string, b: string, c: string }),
    { b: 1, c: row },
  ],
  rowInOtherMember: [
    {
      anyOf: [
        object({ a: string, b: string, c: string }),
        object({ d: string }),
      ],
    },
    { a: "", b: "", d: row },
  ],
  rowUnderNewTag: [
    {
      oneOf: [
        object({ kind: { const: "a" } }),
        object({ kind: { const: "b" }, d: string, e: string }),
      ],
    },
    { kind: "c", d: row },
  ],
  rowBesideNewTag: [
    {
      oneOf: [
        object({ kind: { const: "a" }, a: string, b: string }),
        object({ kind: { const: "b" }, d: string }),
      ],
    },
    { kind: "c", a: "", b: "", d: row },
  ],
  rowBesideUnmappedTag: [
    {
      oneOf: [ref("Card"), ref("Cash")],
      discriminator: { propertyName: "kind" },
    },
    { kind: "c", a: "", b: "", d: row },
  ],
  rowBesideNewTagOrList: [
    {
      oneOf: [
        object({ kind: { enum: ["a", "z"] }, a: string, b: string }),
        object({ kind: { const: "b" }, d: string }),
        listOf(string),
      ],
    },
    { kind: "c", a: "", b: "", d: row },
  ],
  rowBesideBrokenRule: [
    {
      anyOf: [
        object({ a: string, b: string }, { minProperties: 4 }),
        object({ d: string }),
      ],
    },
    { a: "", b: "", d: row },
  ],
};

/** By name: a schema, what a handler returns, and what is sent. */
const ANSWERS = {
  plain: [ref("User"), row, user],
  closed: [
    object({ name: string }, { additionalProperties: false }),
    row,
    user,
  ],
  getters: [ref("User"), new Row(), user],
  toJson: [listOf(ref("User")), [{ toJSON: () => row }], [user]],
  recursive: [ref("User"), { ...row, boss: row }, { ...user, boss: user }],
  map: [
    { type: "object", additionalProperties: ref("User") },
    { a: row },
    { a: user },
  ],
  tuple: [
    { type: "array", prefixItems: [ref("User")] },
    [row, row],
    [user, row],
  ],
  extended: [
    { allOf: [ref("User"), object({ age: integer })] },
    { ...row, age: 1 },
    { ...user, age: 1 },
  ],
  nullable: [{ anyOf: [ref("User"), { type: "null" }] }, row, user],
  orAnything: [{ anyOf: [ref("User"), {}] }, row, user],
  orObject: [{ anyOf: [{ type: "object" }, ref("User")] }, row, user],
  orAnythingDrifted: [
    { anyOf: [ref("User"), {}] },
    { ...row, name: null },
    { name: null },
  ],
  orAnythingElse: [{ anyOf: [ref("User"), {}] }, { other: 1 }, { other: 1 }],
  orEmpty: [
    { anyOf: [ref("User"), { type: "object", additionalProperties: false }] },
    row,
    user,
  ],
  orMap: [
    { anyOf: [object({ user: ref("User") }), { additionalProperties: true }] },
    { user: { name: 1, password: "secret" } },
    { user: { name: 1 } },
  ],
  tagged: [
    ref("Pet"),
    { kind: "cat", lives: 9, tricks: 1 },
    { kind: "cat", lives: 9 },
  ],
  untagged: [
    { oneOf: [ref("User"), object({ id: integer, passwordHash: string })] },
    row,
    user,
  ],
  conditional: [
    {
      ...ref("User"),
      if: { required: ["boss"] },
      then: optional({ passwordHash: string }),
      else: optional({ age: integer }),
    },
    { ...row, age: 1 },
    { ...user, age: 1 },
  ],
  dependent: [
    {
      ...object({ name: string }),
      dependentSchemas: { name: optional({ age: integer }) },
    },
    { ...row, age: 1 },
    { ...user, age: 1 },
  ],
  open: [object({ name: string }, { additionalProperties: true }), row, row],
  unevaluated: [
    { allOf: [ref("User")], unevaluatedProperties: true },
    row,
    row,
  ],
  pattern: [
    object({ name: string }, { patternProperties: { "^x-": true } }),
    { ...row, "x-a": 1 },
    { ...user, "x-a": 1 },
  ],
  freeForm: [
    object({ data: { type: "object" } }),
    { data: row },
    { data: row },
  ],
  onlyRequired: [{ type: "object", required: ["name"] }, row, row],
};

const post = (operationId, schema, rest = {}) => ({
  post: {
    operationId,
    requestBody: { required: true, ...reply(schema) },
    responses: { 200: reply({}) },
    ...rest,
  },
});

const { root, api } = await serverFor(
  openapi({
    paths: {
      ...Object.fromEntries(
        Object.entries({ ...ANSWERS, ...MISSHAPEN }).map(([name, [schema]]) => [
          `/${name}`,
          { get: { operationId: name, responses: { 200: reply(schema) } } },
        ]),
      ),
      "/items": {
        get: {
          operationId: "items",
          responses: { 200: reply(ref("User"), "application/jsonl") },
        },
      },
      "/chain": {
        get: { operationId: "chain", responses: { 200: reply(ref("Chain")) } },
      },
      "/order": post("order", ref("Order"), {
        parameters: [
          { name: "limit", in: "query", schema: { ...integer, default: 20 } },
          {
            name: "wrong",
            in: "query",
            schema: { ...integer, default: "ten" },
          },
          { name: "by", in: "query", style: "deepObject", schema: ref("User") },
          { name: "X-Mode", in: "header", schema: ref("Mode") },
        ],
        responses: { 200: reply({}), 201: reply(ref("Order")) },
      }),
      "/pet": post("pet", ref("Pet")),
      "/whole": post(
        "whole",
        {},
        {
          requestBody: reply({ ...ref("Pet"), default: { kind: "cat" } }),
        },
      ),
      "/strict": post(
        "strict",
        optional(
          { id: { ...integer, readOnly: true }, a: string },
          { additionalProperties: false },
        ),
      ),
      "/loose": post(
        "loose",
        optional(
          { id: { ...integer, readOnly: true } },
          { additionalProperties: true },
        ),
      ),
      "/narrow": post("narrow", {
        allOf: [ref("Base"), optional({ kind: { enum: ["b"] } })],
      }),
      "/lines": post(
        "lines",
        {},
        { requestBody: reply(ref("Pet"), "application/jsonl") },
      ),
    },
    components: {
      schemas: {
        User: optional(
          {
            name: string,
            boss: ref("User"),
            password: { ...string, writeOnly: true },
          },
          { required: ["name"] },
        ),
        Mode: { enum: ["fast", "slow"], default: "slow" },
        Base: optional({ kind: { ...string, default: "a" } }),
        Pet: {
          oneOf: [
            optional(
              { kind: { const: "cat" }, lives: { ...integer, default: 9 } },
              { required: ["kind"] },
            ),
            optional(
              { kind: { const: "dog" }, tricks: { ...integer, default: 0 } },
              { required: ["kind"] },
            ),
          ],
        },
        Card: object({ kind: string, a: string, b: string }),
        Cash: object({ kind: string, d: string }),
        Chain: {
          anyOf: [
            optional({ next: ref("Chain"), a: integer }),
            optional({ next: ref("Chain"), b: integer }),
          ],
        },
        Order: optional({
          id: { ...integer, readOnly: true, default: 1 },
          mode: ref("Mode"),
          note: { type: ["string", "null"], default: "none" },
          tags: { ...listOf(string), default: [] },
          due: {
            ...string,
            format: "date-time",
            default: "2030-01-01T00:00:00Z",
          },
          gift: optional(
            { wrap: { type: "boolean", default: true } },
            { default: {} },
          ),
          next: { ...ref("Order"), default: {} },
        }),
      },
    },
  }),
  { dates: true, enums: "open", unions: "open" },
);

const serving = (operations, options = {}) =>
  api.createHandler({
    operations,
    fallback: () => Response.error(),
    ...options,
  });

describe("a response holds only what its schema declares", () => {
  test.each(Object.entries(ANSWERS))("%s", async (name, [, body, sent]) => {
    for (const validateResponses of [true, false]) {
      const handler = serving(
        { [name]: () => ({ status: 200, body }) },
        { validateResponses },
      );
      expect(await (await handler(`${ORIGIN}/${name}`)).json()).toEqual(sent);
    }
  });

  test.each(Object.entries(MISSHAPEN))(
    "so even unchecked, %s is a 500",
    async (name, [, body]) => {
      const handler = serving(
        { [name]: () => ({ status: 200, body }) },
        { validateResponses: false, onError() {} },
      );
      expect((await handler(`${ORIGIN}/${name}`)).status).toBe(500);
    },
  );

  test("while other faults pass unchecked", async () => {
    const handler = serving(
      { nullable: () => ({ status: 200, body: { ...row, name: 1 } }) },
      { validateResponses: false },
    );
    expect(await (await handler(`${ORIGIN}/nullable`)).json()).toEqual({
      name: 1,
    });
  });

  test("in each item of a stream", async () => {
    const handler = serving({ items: () => ({ status: 200, body: [row] }) });
    expect(await (await handler(`${ORIGIN}/items`)).text()).toBe(
      '{"name":"u"}\n',
    );
  });

  test("through unions that nest deeply", async () => {
    const chain = (extra) =>
      Array(50)
        .fill(0)
        .reduce((next) => ({ next, a: 1, b: 2, ...extra }), {});
    const handler = serving({
      chain: () => ({ status: 200, body: chain(row) }),
    });
    expect(await (await handler(`${ORIGIN}/chain`)).json()).toEqual(chain({}));
  });
});

describe("a handler's input", () => {
  async function inputOf(name, body, query = "", type = "application/json") {
    let given;
    const handler = serving({
      [name]: (input) => ((given = input), new Response()),
    });
    const init = {
      method: "POST",
      headers: { "content-type": type },
      body: JSON.stringify(body),
    };
    const { status } = await handler(`${ORIGIN}/${name}${query}`, init);
    return given ?? { body: status };
  }
  const filled = {
    mode: "slow",
    note: "none",
    tags: [],
    due: new Date("2030-01-01"),
    gift: { wrap: true },
  };

  test.each([
    ["order", { id: 7, isAdmin: true }, filled],
    [
      "order",
      { note: null, next: { id: 7 } },
      { ...filled, note: null, next: filled },
    ],
    ["pet", { kind: "dog", lives: 1 }, { kind: "dog", tricks: 0 }],
    ["strict", { id: 7, a: "a" }, { a: "a" }],
    ["strict", { stray: 1 }, 400],
    ["loose", { id: 7, other: 1 }, { other: 1 }],
    ["narrow", {}, {}],
  ])("to %s for %j is %j", async (name, body, expected) => {
    expect((await inputOf(name, body)).body).toStrictEqual(expected);
  });

  test("is filled in for each line", async () => {
    const { body } = await inputOf(
      "lines",
      { kind: "cat", a: 1 },
      "",
      "application/jsonl",
    );
    expect(body).toEqual([{ kind: "cat", lives: 9 }]);
  });

  test("has the defaults of its parameters, and only their declared properties", async () => {
    const { query, headers } = await inputOf(
      "order",
      {},
      "?by[name]=u&by[isAdmin]=1",
    );
    expect([query, headers]).toEqual([
      { limit: 20, by: user },
      { "X-Mode": "slow" },
    ]);
    expect((await inputOf("order", {}, "?limit=0")).query).toEqual({
      limit: 0,
    });
  });

  test("is the body's own default where none was sent", async () => {
    expect(await inputOf("whole", undefined)).toMatchObject({
      body: { kind: "cat", lives: 9 },
      contentType: "application/json",
    });
    expect((await inputOf("whole", { kind: "dog" })).body.kind).toBe("dog");
  });

  test("shares no default with another request", async () => {
    (await inputOf("order", {})).body.tags.push("mine");
    expect((await inputOf("order", {})).body.tags).toEqual([]);
  });

  test("is typed as it is", () => {
    writeFiles(root, {
      "use.ts": `
        import type { OrderInput } from "./client/index.js";
        import type { Handlers } from "./client/handlers.js";
        type Input<Name extends keyof Handlers> = Parameters<Handlers[Name]>[0];
        declare const order: Input<"order">;
        declare const pet: Input<"pet">["body"];
        declare const narrow: Input<"narrow">["body"];
        declare const whole: Input<"whole">;
        whole.body.kind satisfies string;
        order.body satisfies OrderInput;
        order.query.limit satisfies number;
        order.headers["X-Mode"] satisfies "fast" | "slow";
        order.body.gift.wrap satisfies boolean;
        order.body.next?.due.getTime();
        (pet.kind === "cat" ? pet.lives : pet.tricks) satisfies number;
        // @ts-expect-error Its default is no integer.
        order.query.wrong satisfies number;
        // @ts-expect-error The default of its base is not among its values.
        narrow.kind satisfies string;`,
    });
    expect(typeErrors(root)).toEqual([]);
  });
});
