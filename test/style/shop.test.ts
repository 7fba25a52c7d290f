// `fieldNames` and `scalars` together, through every output.
import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { between, randomFrom } from "../../generator/runtime/mock/random.js";
import { filesIn, typeErrors } from "../support/project.js";
import { shop } from "./support.js";

const { root, diagnostics, api } = await shop();
const decimal = (digits) => new api.Decimal(digits);
const path = { orderId: "ord_1" };

/** A client whose every call gets this text. `sent` holds the requests. */
function answering(text, options = {}, init = {}) {
  const sent = [];
  const fetch = async (url, request) => {
    sent.push({
      url: new URL(url),
      headers: new Headers(request.headers),
      body: request.body,
    });
    return new Response(text, {
      headers: { "content-type": "application/json" },
      ...init,
    });
  };
  return { sent, client: api.createClient({ fetch, ...options }) };
}

async function all(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

const read = (text, options) =>
  api.getOrder(answering(text, options).client, { path });

async function written(body) {
  const { client, sent } = answering('{"order_id":"ord_1"}');
  await api.putOrder(client, { path, body });
  return sent[0].body;
}

const WIRE =
  '{"order_id":"ord_1","order_state":"on_hold","placed_at":"2030-01-31T12:00:00.000Z","serial_no":9007199254740993,' +
  '"tip_amount":250,"tax_rate":"0.080","order_lines":[{"unit_price":12345678901234567890.10,"sub_lines":[{"unit_price":1.50}]}],' +
  '"by_depot":{"north_end":{"post_code":"N1"}},"free_form":{"post_code":1},"paid_by":{"pay_kind":"Transfer","lastFour":1,"bank_fee":0.30},' +
  '"sent_by":{"van_no":"a map"},"gift_note":{"from_name":"Ada"},"audit_trail":{"changed_by":"Bo","fee":1.0},"not_declared":{"order_id":1}}';

const ORDER = {
  orderId: "ord_1",
  orderState: "on_hold",
  placedAt: new Date("2030-01-31T12:00:00Z"),
  serialNo: 9007199254740993n,
  tipAmount: 2.5,
  taxRate: decimal("0.080"),
  orderLines: [
    {
      unitPrice: decimal("12345678901234567890.10"),
      subLines: [{ unitPrice: decimal("1.50") }],
    },
  ],
  byDepot: { north_end: { postCode: "N1" } },
  freeForm: { post_code: 1 },
  paidBy: { payKind: "Transfer", lastFour: 1, bankFee: decimal("0.30") },
  sentBy: { van_no: "a map" },
  giftNote: { fromName: "Ada" },
  auditTrail: { changedBy: "Bo", fee: decimal("1.0") },
  not_declared: { order_id: 1 },
};

test("every output compiles, and there is no warning", () => {
  expect(diagnostics).toEqual([]);
  expect(typeErrors(root)).toEqual([]);
});

describe("a client", () => {
  test("maps by schema, and writes back what it read", async () => {
    const order = await read(WIRE);
    expect(order).toStrictEqual(ORDER);
    expect(await written(order)).toBe(WIRE);
    expect(order).toStrictEqual(ORDER);
  });

  test("keeps an undeclared key apart from the declared one that has its name", async () => {
    const text =
      '{"order_id":"ord_1","orderId":2,"taxRate":3,"wire:taxRate":4,"__proto__":{"a":1}}';
    const order = await read(text);
    expect([
      order.orderId,
      order.taxRate,
      order["wire:orderId"],
      order.a,
    ]).toEqual(["ord_1", undefined, 2, undefined]);
    expect(await written(order)).toBe(text);
  });

  test("loses nothing of any answer, however it drifts", async () => {
    const random = randomFrom(24);
    const keys = [
      ...new Set(WIRE.match(/\w+(?=":)/g)),
      "orderId",
      "postCode",
      "last_four",
      "payKind",
      "toJSON",
    ];
    const leaves = [
      "1",
      "-5",
      "2.5",
      '"1.5"',
      '"x"',
      '"Card"',
      "null",
      "true",
      "[]",
      "{}",
      "12345678901234567890",
    ];
    const pick = (list) => list[between(random, 0, list.length - 1)];
    const member = (depth) =>
      `"${pick(keys.filter((key) => key !== "order_id"))}":${value(depth)}`;
    const members = (depth) => [
      ...new Map(
        Array.from({ length: 5 }, () => member(depth)).map((one) => [
          one.split(":")[0],
          one,
        ]),
      ).values(),
    ];
    const value = (depth) => {
      const kind = depth > 2 ? 0 : between(random, 0, 3);
      if (kind < 2) return pick(leaves);
      return kind === 2 ? `{${members(depth + 1)}}` : `[${value(depth + 1)}]`;
    };
    for (let round = 0; round < 300; round++) {
      const text = `{"order_id":"ord_1",${members(0)}}`;
      expect(JSON.parse(await written(await read(text))), text).toEqual(
        JSON.parse(text),
      );
    }
  });

  test("writes back every mock as it reads it", async () => {
    for (let seed = 0; seed < 50; seed++) {
      const order = api.mockOrder({}, { seed });
      expect(await read(await written(order))).toEqual(order);
    }
  });

  test("defers under the program's names, and reports under the wire's", async () => {
    const reports = [];
    const text =
      '{"order_id":"ord_1","tax_rate":"a.b","tip_amount":-5,"paid_by":{"pay_kind":"Card","last_four":{"a_b":1}}}';
    const order = await read(text, {
      onDrift: (report) => reports.push(report),
    });
    expect(() => order.taxRate).toThrow(/taxRate.*a valid decimal/s);
    expect(() => order.tipAmount).toThrow(/a valid Cents/);
    expect(() => order.paidBy.lastFour).toThrow(/paidBy\.lastFour/);
    expect(api.driftOf(order).map(({ path }) => path.join("."))).toEqual([
      "taxRate",
      "tipAmount",
      "paidBy.lastFour",
    ]);
    expect(reports[0].issues).toMatchObject([
      { path: ["tip_amount"], keyword: "scalar", received: "number" },
      { path: ["tax_rate"], keyword: "scalar", received: "string" },
      {
        path: ["paid_by", "last_four"],
        members: [{ property: "pay_kind", tag: "Card" }],
      },
    ]);
    expect(await written(order)).toBe(text);
    await expect(read(text, { drift: "reject" })).rejects.toThrow(/tipAmount/);
  });

  test("delivers a scalar that only breaks a rule", async () => {
    const reports = [];
    const order = await read('{"order_id":"ord_1","tax_rate":"8"}', {
      onDrift: (report) => reports.push(report),
    });
    expect(order.taxRate).toStrictEqual(decimal("8"));
    expect(reports[0].issues).toMatchObject([
      { path: ["tax_rate"], keyword: "pattern", received: "string" },
    ]);
  });

  test("refuses under the program's names", async () => {
    const { client } = answering("{}");
    await expect(api.getOrder(client, { path: {} })).rejects.toMatchObject({
      issues: [{ path: ["path", "orderId"] }],
    });
    await expect(written({ orderId: "ord_1", taxRate: 1.5 })).rejects.toThrow(
      /a valid decimal.*taxRate/,
    );
  });

  test("maps the body of a failure", async () => {
    const { client } = answering('{"error_code":"gone"}', {}, { status: 404 });
    await expect(api.getOrder(client, { path })).rejects.toMatchObject({
      body: { errorCode: "gone" },
    });
  });
});

const PARAMETERS = {
  query: {
    minTotal: decimal("0.10"),
    orderFilter: { placedAfter: new Date(0), maxTotal: decimal("9.90") },
    sortBy: { fieldName: "net_total" },
  },
  headers: { xTraceId: "t" },
  cookies: { cartId: "c" },
};

test("parameters are sent under the wire's names", async () => {
  const { client, sent } = answering('{"order_list":[]}');
  await api.listOrders(client, PARAMETERS);
  expect(Object.fromEntries(sent[0].url.searchParams)).toEqual({
    min_total: "0.10",
    "order_filter[placed_after]": "1970-01-01T00:00:00.000Z",
    "order_filter[max_total]": "9.90",
    sort_by: '{"field_name":"net_total"}',
  });
  expect([
    sent[0].headers.get("x-trace-id"),
    sent[0].headers.get("cookie"),
  ]).toEqual(["t", "cart_id=c"]);
});

describe("a handler", () => {
  const lines = [
    { unitPrice: decimal("1.10") },
    { unitPrice: decimal("2.20"), subLines: [] },
  ];
  const headers = {
    "x-balance": decimal("1.10"),
    "x-last-order": "ord_9",
    "x-rates": [decimal("0.10"), decimal("2")],
  };
  let given;
  const wire = [];
  const noting = (reply) => (input) => reply((given = input));
  const handler = api.createHandler({
    operations: {
      listOrders: noting(({ query }) => ({
        status: 200,
        headers,
        body: query.pageToken
          ? { orderList: [{ orderId: "ord_2" }] }
          : { orderList: [{ orderId: "ord_1" }], nextPageToken: "2" },
      })),
      getOrder: noting(() => ({ status: 200, body: ORDER })),
      putOrder: noting(({ body }) => ({ status: 200, body })),
      refund: noting(() => ({ status: 204 })),
      echoLines: noting(({ body }) => ({ status: 200, body })),
      watchLines: noting(() => ({
        status: 200,
        body: lines.map((data) => ({ data })),
      })),
    },
  });
  const client = api.createClient({
    async fetch(url, init) {
      const request = new Request(url, init);
      wire.push(await request.clone().text());
      return handler(request);
    },
  });

  test("gets parameters, and sends headers", async () => {
    const result = await api.listOrders(client, PARAMETERS).result();
    expect(given.query).toEqual({ ...PARAMETERS.query, pageSize: 7 });
    expect(given).toMatchObject({
      headers: { xTraceId: "t" },
      cookies: { cartId: "c" },
    });
    expect(result.headers.get("x-balance")).toBe("1.10");
    expect(result.declaredHeaders).toStrictEqual(headers);
  });

  test("gets and sends what the schema declares, with defaults", async () => {
    const expected = { ...ORDER, billTo: { postCode: "N1" } };
    delete expected.not_declared;
    delete expected.auditTrail;
    expect(await api.putOrder(client, { path, body: ORDER })).toEqual(expected);
    expect([given.path, given.body]).toEqual([path, expected]);
  });

  test("refuses a request under the wire's names", async () => {
    const response = await handler("http://localhost/orders/ord_1", {
      method: "PUT",
      headers: { "content-type": "application/json" },
      body: '{"orderId":"ord_1","order_lines":[{"unit_price":"1"}]}',
    });
    const text = await response.text();
    expect(response.status).toBe(400);
    expect(text).toMatch(/order_id.*order_lines.*unit_price/s);
  });

  test.each([
    [
      "application/x-www-form-urlencoded",
      /^refund_total=1\.10&ship_to%5Bpost_code%5D=N1$/,
    ],
    [
      "multipart/form-data",
      /"refund_total"\s+1\.10\s.*"ship_to".*\{"post_code":"N1"\}/s,
    ],
  ])("reads %s", async (contentType, sent) => {
    const body = { refundTotal: decimal("1.10"), shipTo: { postCode: "N1" } };
    await api.refund(client, { body, contentType });
    expect(wire.at(-1)).toMatch(sent);
    expect(given.body).toStrictEqual(body);
  });

  test("streams", async () => {
    const produce = async function* () {
      yield* lines;
    };
    for (const body of [lines, produce()]) {
      expect(await all(await api.echoLines(client, { body }))).toStrictEqual(
        lines,
      );
      expect(wire.at(-1)).toBe(
        '{"unit_price":1.10}\n{"unit_price":2.20,"sub_lines":[]}\n',
      );
    }
    const events = await all(await api.watchLines(client));
    expect(events.map(({ data }) => data)).toStrictEqual(lines);
  });

  test("pages", async () => {
    expect(await all(api.listOrdersItems(client))).toEqual([
      { orderId: "ord_1" },
      { orderId: "ord_2" },
    ]);
  });
});

test("a webhook is told by the wire's tag, and keeps what it defers", async () => {
  const body =
    '{"event_kind":"paid","paid_order":{"order_id":"ord_1","tax_rate":"0.10","order_state":7}}';
  const timestamp = `${Math.floor(Date.now() / 1000)}`;
  const key = Buffer.from("a secret of some length, for tests");
  const signature = createHmac("sha256", key)
    .update(`m.${timestamp}.${body}`)
    .digest("base64");
  const headers = {
    "content-type": "application/json",
    "webhook-id": "m",
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${signature}`,
  };
  const request = new Request("http://localhost", {
    method: "POST",
    headers,
    body,
  });
  const webhook = await api.readWebhook(request, {
    secrets: [`whsec_${key.toString("base64")}`],
  });
  const { paidOrder } = webhook.body;
  expect([webhook.name, paidOrder.taxRate]).toEqual(["paid", decimal("0.10")]);
  expect(() => paidOrder.orderState).toThrow();
  expect(await written(paidOrder)).toBe(
    '{"order_id":"ord_1","tax_rate":"0.10","order_state":7}',
  );
});

test("a mock takes the program's values, and sends the wire's", async () => {
  expect(api.mockRate(decimal("0.5"))).toStrictEqual(decimal("0.5"));
  expect(api.mockLine().unitPrice).toStrictEqual(decimal("2.5"));
  const fetch = api.createMockFetch().on("getOrder", { body: ORDER });
  expect(await (await fetch("http://localhost/orders/ord_1")).text()).toBe(
    WIRE,
  );
  const client = api.createClient({ fetch, drift: "reject" });
  const { declaredHeaders } = await api.listOrders(client).result();
  expect(declaredHeaders["x-balance"]).toBeInstanceOf(api.Decimal);
  expect(await all(api.listOrdersPages(client))).toHaveLength(1);
  expect(
    (await api.listOrders(client, { query: { pageToken: "2" } })).orderList,
  ).toEqual([]);
  expect(await all(await api.watchLines(client))).toHaveLength(3);
});

test("a mock records a call under the program's names", async () => {
  const fetch = api.createMockFetch().on("putOrder", ({ path, body }) => ({
    body: { orderId: path.orderId, billTo: body.billTo },
  }));
  const body = { orderId: "ord_1", billTo: { postCode: "N2" } };
  const client = api.createClient({ fetch });
  expect(await api.putOrder(client, { path, body })).toEqual(body);
  expect(await fetch.calls[0].request.text()).toContain('"post_code"');
});

test("a resource's filter tells apart scalars that are objects", () => {
  const client = api.createClient();
  const { predicate } = api.resourceFilter(
    client,
    "/orders/{order_id}",
    decimal("1"),
  );
  const matches = (digits) =>
    predicate({
      queryKey: api.getOrderQueryKey(client, {
        path: { orderId: decimal(digits) },
      }),
    });
  expect([matches("1"), matches("2")]).toEqual([true, false]);
});

test("a tool takes and gives JSON under the program's names", async () => {
  const { client, sent } = answering(
    '{"order_id":"ord_1","serial_no":9007199254740993}',
  );
  const tool = api.putOrderTool(client, {
    fixed: { body: { taxRate: decimal("0.10") } },
  });
  const result = await tool.execute({
    path,
    body: { orderId: "ord_1", tipAmount: 250, tax_rate: undefined },
  });
  expect(result.isError).toBe(true);
  const { content } = await tool.execute({
    path,
    body: { orderId: "ord_1", tipAmount: 250 },
  });
  expect(sent.map(({ body }) => body)).toEqual([
    '{"order_id":"ord_1","tip_amount":250,"tax_rate":"0.10"}',
  ]);
  expect(content[0].text).toBe(
    '{"orderId":"ord_1","serialNo":9007199254740993}',
  );
});

test("guards, Zod and JSON Schemas speak of the program's shape", () => {
  const verdicts = (value) => [
    api.isOrder(value),
    api.zOrder.safeParse(value).success,
  ];
  expect(verdicts(ORDER)).toEqual([true, true]);
  expect(verdicts({ order_id: "ord_1" })).toEqual([false, false]);
  expect(verdicts({ ...ORDER, taxRate: "0.1" })).toEqual([false, false]);
  expect(verdicts({ ...ORDER, taxRate: { digits: "0.1" } })).toEqual([
    false,
    false,
  ]);
  const { validate, jsonSchema } = api.lineSchema["~standard"];
  expect(jsonSchema.input({ target: "draft-2020-12" }).required).toEqual([
    "unitPrice",
  ]);
  expect(validate({ unitPrice: 1.5 }).value).toStrictEqual({
    unitPrice: decimal("1.5"),
  });
  expect(api.parseJson(api.isLine, '{"unitPrice":1.50}').value).toStrictEqual({
    unitPrice: decimal("1.50"),
  });
});

test("a query's key tells scalars apart, also where they hide their content", () => {
  class Hidden {
    #text;
    constructor(text) {
      this.#text = text;
    }
    toString() {
      return this.#text;
    }
  }
  const { client } = answering("{}");
  const keyOf = (minTotal) =>
    JSON.stringify(api.listOrdersQueryKey(client, { query: { minTotal } }));
  const values = [
    new Hidden("1"),
    new Hidden("1"),
    new Hidden("2"),
    decimal("1"),
    decimal("2"),
  ];
  expect(new Set(values.map(keyOf)).size).toBe(4);
});

test("the reference shows calls that a program can make", () => {
  const client = join(root, "client");
  const text = filesIn(client)
    .filter((name) => name.endsWith(".md"))
    .map((name) => readFileSync(join(client, name), "utf8"))
    .join("");
  expect(text).toMatch(/import \{ decimal \} from "[./]+\/scalars\.js"/);
  expect(text).toMatch(/refundTotal: decimal\.decode\(/);
});
