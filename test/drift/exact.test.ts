import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { object } from "../schemas/support.js";
import { clientFor } from "../support/client.js";
import { load, openapi } from "../support/project.js";
import { collect, typed } from "./support.js";

const BIG = "1234567890123456789";
const PRICE = "0.12345678901234567891";
const integer = { type: "integer" };
const text = { type: "string" };
const time = { ...text, format: "date-time" };
const row = object(
  {
    id: integer,
    price: { type: "number", format: "decimal" },
    ratio: { type: "number" },
    long: { type: "number", format: "int64" },
    key: { anyOf: [text, integer] },
    ids: { type: "array", items: integer },
    name: text,
    at: time,
    span: { type: "array", items: time, minItems: 2, maxItems: 2 },
    then: text,
    toJSON: text,
  },
  [],
);
const content = (type, schema = row) => ({ content: { [type]: { schema } } });
const get = (operationId, answer, rest) => ({
  get: {
    operationId,
    responses: { 200: { description: "", ...answer } },
    ...rest,
  },
});
const put = (operationId, type) => ({
  put: {
    operationId,
    requestBody: content(type),
    responses: { 204: { description: "" } },
  },
});
const JSON_TYPE = "application/json";
const query = (name) => ({ name, in: "query", schema: row.properties[name] });
const SPEC = openapi({
  components: { schemas: { Row: row, Huge: { ...integer, minimum: 1e17 } } },
  paths: {
    "/row": {
      ...get("getRow", {
        ...content(JSON_TYPE),
        headers: {
          "x-id": { schema: integer },
          "x-price": { schema: row.properties.price },
        },
      }),
      ...put("putRow", JSON_TYPE),
    },
    "/form": put("putForm", "application/x-www-form-urlencoded"),
    "/rows/{id}": get(
      "findRow",
      {},
      {
        parameters: [
          { name: "id", in: "path", required: true, schema: integer },
          query("price"),
          query("ids"),
          query("at"),
        ],
      },
    ),
    "/lines": get("getLines", content("application/x-ndjson")),
    "/events": get("getEvents", content("text/event-stream")),
    "/text": get("getText", content("text/plain", text)),
    "/pages": get(
      "listRows",
      content(
        JSON_TYPE,
        object({ items: { type: "array", items: text }, next: integer }, [
          "items",
        ]),
      ),
      {
        parameters: [{ name: "after", in: "query", schema: integer }],
        "x-pagination": {
          style: "cursor",
          parameter: "after",
          next: "next",
          items: "items",
        },
      },
    ),
  },
});
const { api } = await clientFor(SPEC, { dates: true, validateRequests: true });
const { api: unchecked, root } = await clientFor(SPEC, {
  dates: true,
  mocks: true,
});

function serving(...answers) {
  const sent = [];
  const fetch = async (url, { body }) => {
    sent.push(body ?? url.slice("http://127.0.0.1".length));
    const next = answers.shift() ?? new Response(null, { status: 204 });
    return typeof next === "string" ? typed(JSON_TYPE, next) : next;
  };
  return {
    client: api.createClient({ baseUrl: "http://127.0.0.1", fetch }),
    sent,
  };
}

const rowOf = (answer) => api.getRow(serving(answer).client);

async function sentBy(operation, options) {
  const { client, sent } = serving();
  await api[operation](client, options);
  return sent[0];
}

describe("a number that has lost digits", () => {
  test.each([
    ["id", BIG, 'format: int64 and generate with int64: "bigint"'],
    ["id", "-9007199254740993", "int64"],
    ["key", BIG, "int64"],
    ["price", PRICE, "scalars"],
    ["price", "1e-400", "scalars"],
  ])(
    "as %s, %s throws when it is read, and is sent back whole",
    async (key, digits, advice) => {
      const json = `{"${key}":${digits},"name":"a"}`;
      const body = await rowOf(json);
      expect(() => body[key]).toThrow(advice);
      expect(body.name).toBe("a");
      expect(await sentBy("putRow", { body })).toBe(json);
      expect(await sentBy("putForm", { body })).toBe(`${key}=${digits}&name=a`);
    },
  );

  test.each([
    ["id", "1000000000000000000"],
    ["id", "1e21"],
    ["price", "19.990000000000000000"],
    ["price", "0.30000000000000004"],
    ["ratio", PRICE],
  ])("is not %s as %s", async (key, digits) => {
    expect(await rowOf(`{"${key}":${digits}}`)).toStrictEqual({
      [key]: Number(digits),
    });
  });

  test("is sent back whole in a path and a query", async () => {
    const path = await rowOf(`{"id":${BIG}}`);
    const query = await rowOf(`{"price":${PRICE},"ids":[1,${BIG}]}`);
    expect(await sentBy("findRow", { path, query })).toBe(
      `/rows/${BIG}?price=${PRICE}&ids=1&ids=${BIG}`,
    );
  });

  test("leads to the next page", async () => {
    const { client, sent } = serving(
      `{"items":["a"],"next":${BIG}}`,
      '{"items":["b"],"next":1234567890123456790}',
      '{"items":["c"]}',
    );
    expect(await collect(api.listRowsItems(client))).toEqual(["a", "b", "c"]);
    expect(sent).toEqual([
      "/pages",
      `/pages?after=${BIG}`,
      "/pages?after=1234567890123456790",
    ]);
  });

  test.each([
    ["getLines", "application/x-ndjson", `{"price":${PRICE}}\n`],
    ["getEvents", "text/event-stream", `data: {"price":${PRICE}}\n\n`],
  ])("is deferred by %s", async (operation, type, stream) => {
    const { client } = serving(typed(type, stream));
    const [body] = await collect(await api[operation](client));
    expect(() => body.price).toThrow("scalars");
    expect(await sentBy("putRow", { body })).toBe(`{"price":${PRICE}}`);
  });

  test("is no header's value", async () => {
    const headers = { "x-id": BIG, "x-price": PRICE };
    const { client } = serving(Response.json({}, { headers }));
    expect((await api.getRow(client).result()).declaredHeaders).toEqual({});
  });

  test("is not one that a mock makes up", () => {
    const { mockHuge } = load(join(root, "client/mocks.ts"));
    expect(mockHuge()).toBeGreaterThanOrEqual(1e17);
  });

  test("passes its guard", () => {
    expect(api.isRow({ id: Number(BIG), key: Number(BIG) })).toBe(true);
  });
});

describe("is sent back as it came:", () => {
  test.each([
    ["a long number for a string", `{"name":${BIG}}`],
    ["a date in a deferred value", '{"span":["2031-02-03T04:05:06+02:00"]}'],
    ["a date with microseconds", '{"at":"2031-02-03T04:05:06.123456+02:00"}'],
    ["a deferred then", '{"then":1}'],
    ["a deferred toJSON", '{"toJSON":1,"name":null}'],
    ["what is deferred beside a key toJSON", '{"toJSON":"a","name":null}'],
  ])("%s", async (_, json) => {
    const { client, sent } = serving(json);
    await unchecked.putRow(client, { body: await unchecked.getRow(client) });
    expect(sent[1]).toBe(json);
  });
});

test("a date with microseconds keeps them in a query, until it is changed", async () => {
  const { at } = await rowOf('{"at":"2031-02-03T04:05:06.123456Z"}');
  expect(await sentBy("findRow", { path: { id: 1 }, query: { at } })).toContain(
    "06.123456Z",
  );
  at.setUTCMilliseconds(0);
  expect(JSON.stringify(at)).toBe('"2031-02-03T04:05:06.000Z"');
});

test("a deferred then fails its use, and not the call", async () => {
  const body = await rowOf('{"then":1,"name":"a"}');
  expect([body.name, api.driftOf(body).length]).toEqual(["a", 1]);
  expect(() => `${body.then}`).toThrow("then: Expected a string");
});

describe("bytes that are no text", () => {
  const latin1 = (type, body) =>
    serving(typed(type, Buffer.from(body, "latin1"))).client;

  test.each([
    ["getRow", JSON_TYPE],
    ["getRow", `${JSON_TYPE}; charset=utf-8`],
    ["getRow", `${JSON_TYPE}; charset=nonsense`],
    ["getText", "text/plain"],
    ["getLines", "application/x-ndjson"],
  ])("fail %s, in every mode", async (operation, type) => {
    for (const drift of ["defer", "pass"]) {
      const call = api[operation](latin1(type, '{"name":"café"}'), { drift });
      await expect(call.then(collect)).rejects.toThrow("UTF-8");
    }
  });

  test("are not a text in the charset that it names", async () => {
    const client = latin1("text/plain; charset=windows-1252", "\x80é");
    expect(await api.getText(client)).toBe("€é");
  });

  test.each(["latin1", "utf8"])(
    "are not JSON in %s that is labelled Latin-1",
    async (encoding) => {
      const body = Buffer.from('{"name":"café"}', encoding);
      const under = (type) =>
        serving(typed(`${type}; charset=ISO-8859-1`, body)).client;
      expect(await api.getRow(under(JSON_TYPE))).toEqual({ name: "café" });
      expect(
        await api.getLines(under("application/x-ndjson")).then(collect),
      ).toEqual([{ name: "café" }]);
    },
  );

  test("are not a U+FFFD that the server sent", async () => {
    expect(await rowOf('{"name":"\uFFFD"}')).toEqual({ name: "\uFFFD" });
  });
});

test("a cursor keeps its digits where its schema is no integer", async () => {
  const listing = (operationId, next) => ({
    get: {
      operationId,
      parameters: [{ name: "cursor", in: "query", schema: { type: "number" } }],
      responses: {
        200: {
          description: "A page",
          content: {
            [JSON_TYPE]: {
              schema: {
                type: "object",
                properties: {
                  items: { type: "array", items: {} },
                  next_cursor: next,
                },
              },
            },
          },
        },
      },
      "x-pagination": {
        style: "cursor",
        parameter: "cursor",
        items: "items",
        next: "next_cursor",
      },
    },
  });
  const { api: loose } = await clientFor(
    {
      ...SPEC,
      components: {},
      paths: {
        "/a": listing("listA", { type: "number" }),
        "/b": listing("listB", {}),
      },
    },
    { fieldNames: "camelCase", validateRequests: true },
  );
  for (const list of [loose.listAItems, loose.listBItems]) {
    const cursors = ["1234567890123456789", "1712345678.123456789"];
    const { client, sent } = serving(
      ...cursors.map(
        (next, item) => `{"items":[${item}],"next_cursor":${next}}`,
      ),
      '{"items":[]}',
    );
    for await (const item of list(client)) expect(item).toBeLessThan(2);
    expect(sent.map((url) => url.split("=")[1])).toEqual([
      undefined,
      ...cursors,
    ]);
  }
});

test("an int64 of type number is not rounded either", async () => {
  const value = await rowOf(`{"long":${BIG}}`);
  expect(() => value.long).toThrow("type: integer");
  expect((await rowOf('{"long":1.5}')).long).toBe(1.5);
});
