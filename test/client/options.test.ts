import { describe, expect, it } from "vitest";
import { clientFor } from "../support/client.js";
import {
  NODE_PROJECT,
  openapi,
  typeErrors,
  writeFiles,
} from "../support/project.js";
import {
  collect,
  connect,
  failure,
  recording,
  send,
  serve,
} from "./support.js";

const INT64 = { type: "integer", format: "int64" };
const DATE = { type: "string", format: "date-time" };
const BIG = 9007199254740993n;

const object = (properties) => ({
  type: "object",
  required: Object.keys(properties),
  properties,
});
const content = (schema, type = "application/json") => ({
  description: "Body",
  content: { [type]: { schema } },
});
const query = (name, schema) => ({ name, in: "query", schema });

describe("int64, dates and validateRequests", async () => {
  const entry = object({ id: INT64, at: DATE });
  const spec = openapi({
    paths: {
      "/entries/{id}": {
        put: {
          operationId: "putEntry",
          parameters: [
            { name: "id", in: "path", required: true, schema: INT64 },
            query("since", DATE),
            query("limit", { type: "integer", maximum: 10 }),
          ],
          requestBody: { required: true, ...content(entry) },
          responses: { 200: content(entry) },
        },
      },
      "/entries": {
        get: {
          operationId: "watch",
          responses: { 200: content(entry, "text/event-stream") },
        },
      },
    },
  });
  const { api, root } = await clientFor(spec, {
    int64: "bigint",
    dates: true,
    validateRequests: true,
  });
  const body = { id: BIG, at: new Date(0) };
  const text = `{"id":${BIG},"at":"1970-01-01T00:00:00.000Z"}`;
  const answer = (data, type) => () =>
    new Response(data, { headers: { "content-type": type } });

  it("are exact in both directions", async () => {
    const { client, sent } = recording(
      api,
      {},
      answer(text, "application/json"),
    );
    expect(
      await api.putEntry(client, {
        path: { id: BIG },
        query: { since: new Date(0) },
        body,
      }),
    ).toEqual(body);
    expect(sent[0].url).toBe(
      `http://shop.test/entries/${BIG}?since=1970-01-01T00%3A00%3A00.000Z`,
    );
    expect(await sent[0].text()).toBe(text);
  });

  it("reach the items of a stream", async () => {
    const { client } = recording(
      api,
      {},
      answer(`data: ${text}\n\n`, "text/event-stream"),
    );
    expect(await collect(await api.watch(client))).toEqual([body]);
  });

  it.each([
    [{ query: { limit: 11 } }, ["query", "limit"]],
    [{ path: { id: "x" } }, ["path", "id"]],
    [{ body: { id: BIG } }, ["body", "at"]],
    [{ body: undefined }, ["body"]],
  ])("refuse %o before sending", async (options, path) => {
    const { client, sent } = recording(api);
    const error = await failure(
      api.putEntry(client, { path: { id: 1n }, body, ...options }),
    );
    expect([error.kind, error.issues[0].path, sent]).toEqual([
      "invalid-request",
      path,
      [],
    ]);
  });

  it("compile", () => {
    expect(typeErrors(root)).toEqual([]);
  });

  it("refuse, when off, an int64 that would be rounded", async () => {
    const plain = (await clientFor(spec)).api;
    const { client } = recording(plain, {}, answer(text, "application/json"));
    const error = await failure(
      plain.putEntry(client, { path: { id: 1 }, body: {}, drift: "reject" }),
    );
    expect([error.kind, error.message]).toEqual([
      "invalid-response",
      expect.stringContaining("int64"),
    ]);
  });
});

describe("pagination", async () => {
  const list = { type: "array", items: object({ n: { type: "integer" } }) };
  const listing = (operationId, parameter, schema) => ({
    get: {
      operationId,
      parameters: [parameter],
      responses: { 200: content(schema) },
    },
  });
  const page = object({
    data: list,
    meta: object({ next: { type: ["string", "null"] } }),
  });
  const { api, root } = await clientFor(
    openapi({
      security: [{ header: [], query: [] }],
      components: {
        securitySchemes: {
          header: { type: "apiKey", in: "header", name: "x-key" },
          query: { type: "apiKey", in: "query", name: "key" },
        },
      },
      paths: {
        "/cursor": listing(
          "byCursor",
          query("after", { type: "string" }),
          page,
        ),
        "/offset": listing(
          "byOffset",
          query("skip", { type: "integer" }),
          list,
        ),
        "/page": listing(
          "page",
          query("page", { type: "integer", default: 0 }),
          list,
        ),
        "/link": listing("client", query("q", { type: "string" }), list),
      },
    }),
    {
      pagination: {
        byCursor: {
          style: "cursor",
          parameter: "after",
          items: "data",
          next: "meta.next",
        },
        byOffset: { style: "offset", parameter: "skip" },
        page: { style: "page", parameter: "page" },
        client: { style: "link" },
      },
    },
  );
  const items = (...numbers) => numbers.map((n) => ({ n }));
  const serving = (...pages) =>
    connect(api, (response, _, index) =>
      send(response, 200, pages[index] ?? pages.at(-1)),
    );
  const urls = (seen) => seen.map(({ url }) => url);

  it("follows a cursor across an empty page, and no further than is read", async () => {
    const { client, seen } = await serving(
      { data: items(1), meta: { next: "a" } },
      { data: [], meta: { next: "b" } },
      { data: items(2), meta: { next: null } },
    );
    const iterator = api.byCursorItems(client);
    expect([(await iterator.next()).value, seen.length]).toEqual([{ n: 1 }, 1]);
    expect(await collect(iterator)).toEqual(items(2));
    expect(urls(seen)).toEqual([
      "/cursor",
      "/cursor?after=a",
      "/cursor?after=b",
    ]);
  });

  it("counts offsets and pages until one is empty", async () => {
    const offsets = await serving(items(1, 2), items(3), []);
    expect(
      await collect(api.byOffsetItems(offsets.client, { query: { skip: 5 } })),
    ).toEqual(items(1, 2, 3));
    expect(urls(offsets.seen)).toEqual([
      "/offset?skip=5",
      "/offset?skip=7",
      "/offset?skip=8",
    ]);
    const pages = await serving(items(1), []);
    await collect(api.pageItems(pages.client));
    expect(urls(pages.seen)).toEqual(["/page", "/page?page=1"]);
  });

  it("follows links, with credentials only to the API's origin", async () => {
    const other = await serve((response) => send(response, 200, items(3)));
    const links = [
      '</first>; title="a, rel=next"; rel="first", <?q=a,b>; rel="last next"',
      `<${other.baseUrl}/more?key=k&p=3>; rel=next`,
    ];
    const { client, seen } = await connect(
      api,
      (response, _, index) =>
        send(response, 200, items(index + 1), { link: links[index] }),
      { auth: { header: "h", query: "k" } },
    );
    expect(await collect(api.clientItems(client))).toEqual(items(1, 2, 3));
    expect([seen[1].url, seen[1].headers["x-key"]]).toEqual([
      "/link?q=a,b&key=k",
      "h",
    ]);
    expect([other.seen[0].url, other.seen[0].headers["x-key"]]).toEqual([
      "/more?p=3",
      undefined,
    ]);
  });

  it.each([
    ["byCursorItems", { data: items(1), meta: { next: "a" } }, {}],
    ["pageItems", items(1), {}],
    ["clientItems", items(1), { link: "</link?q=2>; rel=next" }],
  ])("%s fails where a page repeats", async (iterator, body, headers) => {
    const { client, seen } = await connect(api, (response) =>
      send(response, 200, body, headers),
    );
    const error = await failure(collect(api[iterator](client)));
    expect([error.kind, seen.length]).toEqual(["invalid-response", 2]);
  });

  it("throws the failure of a page", async () => {
    const { client } = await connect(api, (response) => send(response, 500));
    expect((await failure(collect(api.pageItems(client)))).status).toBe(500);
  });

  it("types the items", () => {
    writeFiles(root, {
      "usage.ts": `import { byCursorItems, createClient } from "./client/index.js";
        for await (const item of byCursorItems(createClient())) {
          item.n satisfies number;
          // @ts-expect-error An item is not a page.
          item.data;
        }`,
    });
    expect(typeErrors(root, NODE_PROJECT)).toEqual([]);
  });
});
