import { join } from "node:path";
import { inspect } from "node:util";
import { InfiniteQueryObserver, QueryClient } from "@tanstack/query-core";
import { beforeAll, describe, expect, test } from "vitest";
import { load } from "../support/project.js";
import {
  answering,
  collect,
  lines,
  ORDER,
  ordersClient,
  typed,
} from "./support.js";

let api;
let queries;
/** Generated with dates and bigint. */
let rich;

beforeAll(async () => {
  const plain = await ordersClient({ tanstackQuery: true });
  api = plain.api;
  queries = load(join(plain.root, "client/queries.ts"));
  rich = (await ordersClient({ dates: true, int64: "bigint" })).api;
});

const receive = (drift, body, operation = "getOrder") =>
  api[operation](answering(api, { drift }, body));
const deferred = (body, operation) => receive(undefined, body, operation);

function thrownBy(read) {
  try {
    read();
  } catch (error) {
    return error;
  }
  throw new Error("The read did not throw.");
}

describe("reject", () => {
  test("says what came, and points to the option", async () => {
    const { error } = await receive("reject", { id: 1, name: null }).result();
    expect(error.message).toMatch(
      /^getOrder .*name: Expected a string, got null\..* drift/,
    );
    expect(error.issues).toEqual([
      { message: "Expected a string", path: ["name"], keyword: "type" },
    ]);
  });

  test("gives way to a call's own mode", async () => {
    const client = answering(api, { drift: "reject" }, { id: 1 });
    expect((await api.getOrder(client, { drift: "defer" })).id).toBe(1);
  });

  test("may be the API's option, which gives way to a client's", async () => {
    const strict = (await ordersClient({ drift: "reject" })).api;
    const call = (options) =>
      strict.getOrder(answering(strict, options, { id: 1 }));
    await expect(call({})).rejects.toThrow("required");
    expect((await call({ drift: "defer" })).id).toBe(1);
  });
});

describe("defer", () => {
  test("leaves an answer that fits untouched", async () => {
    expect(await deferred(ORDER)).toStrictEqual(ORDER);
  });

  test("delivers what breaks only a rule that no type states", async () => {
    const body = { id: 0.5, name: "TOO LONG", owner: { login: "a", more: 1 } };
    expect(await deferred(body)).toStrictEqual(body);
  });

  test("reads an optional null as absent", async () => {
    const order = await deferred({ ...ORDER, note: null });
    expect(order.note).toBeUndefined();
    expect({ ...order }).toStrictEqual(ORDER);
    expect(api.driftOf(order)).toEqual([]);
  });

  test("throws at a null that another part of the schema requires", async () => {
    const order = await deferred({ ...ORDER, note: null }, "getNoted");
    expect(() => order.note).toThrow("got null");
  });

  test.each([
    ["missing", { name: undefined }, (order) => order.name, ["name"]],
    ["null", { name: null }, (order) => order.name, ["name"]],
    ["of another type", { note: 1 }, (order) => order.note, ["note"]],
    ["not in its enum", { state: "lost" }, (order) => order.state, ["state"]],
    ["nested", { owner: {} }, (order) => order.owner.login, ["owner", "login"]],
    ["an item", { tags: ["a", 1] }, (order) => order.tags[1], ["tags", 1]],
    [
      "in a map",
      { prices: { a: null } },
      (order) => order.prices.a,
      ["prices", "a"],
    ],
    ["a short tuple", { point: [1] }, (order) => order.point, ["point"]],
  ])("throws at the read of what is %s", async (_, change, read, path) => {
    const body = { ...ORDER, ...change };
    const order = await deferred(body);
    const error = thrownBy(() => read(order));
    expect(error).toBeInstanceOf(api.CallError);
    expect(error).toMatchObject({
      kind: "invalid-response",
      operation: "getOrder",
      status: 200,
      issues: [{ path }],
    });
    expect(order.id).toBe(1);
    expect(api.driftOf(order)).toEqual(error.issues);
    expect(JSON.stringify(order)).toBe(JSON.stringify(body));
    expect(inspect(order, { depth: null })).toContain("id: 1");
  });

  test("lets a program skip the rows that are wrong, however many", async () => {
    const body = [...Array(500).fill({ id: 1, name: null }), ORDER];
    const rows = await deferred(body, "listOrders");
    expect(rows.filter((row) => api.driftOf(row).length === 0)).toEqual([
      ORDER,
    ]);
    expect(thrownBy(() => rows[499].name).issues[0].path).toEqual([
      499,
      "name",
    ]);
  });

  test("keeps the other rows of a list with a null in it", async () => {
    const body = [null, ...Array(9).fill(ORDER)];
    const rows = await deferred(body, "listOrders");
    expect([rows.length, rows[1]]).toEqual([10, ORDER]);
    expect(() => [...rows]).toThrow("got null");
    expect(inspect(rows)).toContain("null");
    expect(JSON.stringify(rows)).toBe(JSON.stringify(body));
  });

  test("lets no copy lose data in silence", async () => {
    expect({ ...(await deferred({ id: 1 })) }).toStrictEqual({ id: 1 });
    const wrong = await deferred({ id: 1, name: 2 });
    expect(() => ({ ...wrong })).toThrow(api.CallError);
    expect(() => structuredClone(wrong)).toThrow(api.CallError);
    expect(api.orderSchema["~standard"].validate(wrong).issues).toMatchObject([
      { path: ["name"] },
    ]);
  });

  test("takes a new value for a deferred property", async () => {
    const order = await deferred({ id: 1, name: 2 });
    order.name = "tea";
    expect([{ ...order }, api.driftOf(order)]).toEqual([ORDER, []]);
    expect(JSON.stringify(order)).toBe(JSON.stringify(ORDER));
  });

  test("takes a value for the member that its tag names, or the nearest", async () => {
    const { payment, contact } = await deferred({
      ...ORDER,
      payment: { kind: "cash", amount: "1", last4: "4242" },
      contact: { phone: "too long", since: 1 },
    });
    expect([payment.kind, contact.phone]).toEqual(["cash", "too long"]);
    expect(api.driftOf([payment, contact]).map(({ path }) => path)).toEqual([
      [0, "till"],
      [1, "since"],
    ]);
  });

  test("holds a value with a new tag to the nearest member", async () => {
    const { payment } = await deferred({
      ...ORDER,
      payment: { kind: "gift", amount: 1, till: "a" },
    });
    expect(payment.till).toBe("a");
    expect(api.driftOf(payment).map(({ path }) => path)).toEqual([
      ["kind"],
      ["amount"],
    ]);
  });

  test("throws at a rounded integer, whose digits JSON never changes", async () => {
    const text =
      '[{"id":1,"name":"a","serial":9007199254740993},{"id":2,"name":"a","serial":9007199254740992}]';
    const rows = await deferred(typed("application/json", text), "listOrders");
    expect(() => rows[0].serial).toThrow("bigint");
    if (JSON.rawJSON) expect(JSON.stringify(rows)).toBe(text);
    else expect(() => JSON.stringify(rows)).toThrow("bigint");
  });

  test("revives dates and bigints beside a fault, and never gives a string for a Date", async () => {
    const since = "2031-02-03T04:05:06.000Z";
    const body = {
      id: 0,
      placed: "soon",
      serial: 7,
      contact: { phone: null, since },
    };
    const order = await rich.getOrder(answering(rich, {}, body));
    expect([order.serial, order.contact.since]).toEqual([7n, new Date(since)]);
    expect(thrownBy(() => order.placed).issues).toMatchObject([
      { keyword: "format", limit: "date-time" },
    ]);
  });

  test("covers each item of a stream, with that item's text in its error", async () => {
    const items = await collect(
      await deferred(lines({ id: 2 }, ORDER), "watchOrders"),
    );
    expect(items[1]).toEqual(ORDER);
    expect(thrownBy(() => items[0].name).text).toBe('{"id":2}');
  });

  test("covers pages, and ends at a cursor that is null", async () => {
    const pages = [
      { items: [{ id: 2 }], next: "b" },
      { items: [ORDER], next: null },
    ];
    const rows = await collect(
      api.pageOrdersItems(answering(api, { drift: "defer" }, ...pages)),
    );
    expect(rows.map(({ id }) => id)).toEqual([2, 1]);
    expect(() => rows[0].name).toThrow("required");
  });

  test("covers a status that is not declared", async () => {
    const created = Response.json({ ...ORDER, note: null }, { status: 201 });
    expect({ ...(await deferred(created)) }).toEqual(ORDER);
  });

  test("covers a declared failure, which keeps its kind and body", async () => {
    const gone = Response.json({ more: 1 }, { status: 404 });
    const { error } = await deferred(gone).result();
    expect([error.kind, error.body.more]).toEqual(["api", 1]);
    const [{ path }] = api.driftOf(error.body);
    expect(thrownBy(() => error.body[path[0]])).toMatchObject({
      kind: "invalid-response",
      status: 404,
    });
  });
});

describe("an answer that is wrong as a whole", () => {
  test.each([
    ["another type", () => [1], [1]],
    ["an undeclared 204", () => new Response(null, { status: 204 }), undefined],
    [
      "an undeclared status with another body",
      () => Response.json({ job: 7 }, { status: 202 }),
      { job: 7 },
    ],
    ["an undeclared media type", () => typed("text/html", "<p>"), "<p>"],
    ["JSON under another type", () => typed("text/plain", "{}"), {}],
    ["malformed JSON", () => typed("application/json", "{"), "{"],
  ])("%s fails unless it is passed", async (_, answer, value) => {
    for (const mode of ["reject", "defer"]) {
      const { error } = await receive(mode, answer()).result();
      expect(error.kind).toBe("invalid-response");
    }
    expect(await receive("pass", answer())).toEqual(value);
  });

  test("is delivered where only its status is undeclared", async () => {
    const created = Response.json(ORDER, { status: 201 });
    expect(await receive("reject", created)).toEqual(ORDER);
  });

  test("is not passed as text where it is bytes", async () => {
    const bytes = typed("image/png", new Uint8Array([0x89, 0xff]));
    await expect(receive("pass", bytes)).rejects.toThrow("content-type");
  });

  test("passes a stream's malformed line, and goes on", async () => {
    const feed = typed("application/x-ndjson", "{\n1\n");
    expect(await collect(await receive("pass", feed, "watchOrders"))).toEqual([
      "{",
      1,
    ]);
  });

  test.each([
    ["reject", {}],
    ["defer", []],
    ["pass", []],
  ])("makes an undeclared failure under %s of %j", async (mode, body) => {
    const gone = Response.json(body, { status: 404 });
    expect((await receive(mode, gone).result()).error.kind).toBe("http");
  });
});

describe("TanStack Query", () => {
  test("refetches without reading or losing what is deferred", async () => {
    const rows = (id) => [ORDER, { id }, { id: 3, name: 4, tags: [null] }];
    const client = answering(api, { drift: "defer" }, rows(2), rows(5), [
      ORDER,
      ORDER,
    ]);
    const cache = new QueryClient();
    const options = queries.listOrdersQuery(client);
    const refetch = async () => {
      await cache.fetchQuery(options);
      return cache.getQueryData(options.queryKey);
    };
    const first = await refetch();
    const second = await refetch();
    expect(second[0]).toBe(first[0]);
    expect(JSON.stringify(second)).toBe(JSON.stringify(rows(5)));
    expect(api.driftOf(second)).toHaveLength(3);
    expect(await refetch()).toStrictEqual([ORDER, ORDER]);
  });

  test("refetches an infinite query whose list holds a null", async () => {
    const page = { items: [ORDER, null], next: null };
    const client = answering(api, { drift: "defer" }, page, page);
    const observer = new InfiniteQueryObserver(
      new QueryClient(),
      queries.pageOrdersInfiniteQuery(client),
    );
    await observer.refetch();
    const { data, error, hasNextPage } = await observer.refetch();
    expect([error, hasNextPage]).toEqual([null, false]);
    expect(() => data.pages[0].data.items[1]).toThrow("got null");
  });
});
