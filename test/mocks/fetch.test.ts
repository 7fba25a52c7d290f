import { createServer } from "node:http";
import { once } from "node:events";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { http } from "msw";
import { setupServer } from "msw/node";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { MockService } from "../../generator/cli/commands/mock/service.js";
import { clientFor } from "../support/client.js";
import { load, NODE_PROJECT, openapi, typeErrors } from "../support/project.js";
import { PAGINATION, SHOP } from "./shop.js";
import { object, read, reply } from "./support.js";

async function shopWith(options) {
  const { root } = await clientFor(SHOP, {
    mocks: true,
    pagination: PAGINATION,
    ...options,
  });
  return {
    root,
    api: load(join(root, "client/index.ts")),
    mocks: load(join(root, "client/mocks.ts")),
  };
}

const { api, mocks } = await shopWith({});

function setUp(options = {}, mockOptions = {}) {
  const fetch = mocks.createMockFetch(mockOptions);
  return { fetch, client: api.createClient({ fetch, retries: 0, ...options }) };
}

async function all(items) {
  const list = [];
  for await (const item of await items) list.push(item);
  return list;
}

const one = { path: { id: "1" } };

describe("without help", () => {
  const { client } = setUp();

  test("every kind of body passes the client", async () => {
    expect(await api.getPet(client, one)).toEqual(mocks.mockPet());
    expect(await api.myPet(client)).toEqual({ id: 1, name: "Rex" });
    expect(await api.removePet(client, one)).toBeUndefined();
    expect(await api.motto(client)).toMatch(/^w(oo)+f$/);
    expect((await api.photo(client, one)).type).toBe("image/png");
    expect(await api.json(client)).toEqual(mocks.mockPet_());
    expect(await api.mockLock(client)).toBeUndefined();
    expect((await all(api.log(client))).map(api.isPet)).toEqual([
      true,
      true,
      true,
    ]);
    expect((await all(api.ticks(client)))[0]).toMatchObject({
      event: "tick",
      data: { name: expect.any(String) },
    });
    expect(await all(api.notes(client))).toHaveLength(3);
    expect(await all(api.raw(client))).toHaveLength(3);
  });

  test("a request for a stream gets one", async () => {
    expect(await api.chat(client, { body: {} })).toHaveProperty("whole");
    expect(
      (await all(api.chat(client, { body: { stream: true } })))[0],
    ).toHaveProperty("delta");
  });

  test.each(Object.keys(PAGINATION))(
    "the iterator of %s ends",
    async (name) => {
      expect(await all(api[`${name}Items`](client))).toHaveLength(2);
    },
  );

  test("a body that cannot be built names its schema", async () => {
    const { error } = await api.door(client).result();
    expect(error.cause.message).toContain(
      "GET /door: code in Lock needs an example",
    );
  });
});

test("the most specific path wins, under any base URL", async () => {
  for (const options of [
    {},
    { serverVariables: { version: "v2" } },
    { baseUrl: "http://127.0.0.1:9/a/pets" },
  ]) {
    const { fetch, client } = setUp(options);
    await api.myPet(client);
    await api.photo(client, { path: { id: "a/b 100%" } });
    await api.getPet(client, { path: { id: "motto" } });
    expect(fetch.calls.map(({ operation, path }) => [operation, path])).toEqual(
      [
        ["myPet", {}],
        ["photo", { id: "a/b 100%" }],
        ["getPet", { id: "motto" }],
      ],
    );
  }
  await expect(setUp().fetch("/nowhere")).rejects.toThrow(
    "No operation answers GET /nowhere",
  );
});

test("a path of its own is no value of a variable, for any method", async () => {
  const remove = (id) => setUp().fetch(`/pets/${id}`, { method: "DELETE" });
  expect((await remove("1")).status).toBe(204);
  await expect(remove("mine")).rejects.toThrow(
    "No operation answers DELETE /pets/mine",
  );
});

test("`baseUrl` settles a path that could be read in two ways", async () => {
  const baseUrl = "http://127.0.0.1:9/pets";
  const { fetch, client } = setUp({ baseUrl }, { baseUrl });
  await api.json(client);
  expect(fetch.calls[0].operation).toBe("json");
});

test("operations that share a URL are told apart, or else get an answer that suits them all", async () => {
  const { fetch, client } = setUp();
  expect(await api.twin(client)).toBeUndefined();
  expect(await api.twinA(client)).toHaveProperty("a");
  expect(await api.twinB(client)).toHaveProperty("b");
  expect(fetch.calls.map(({ operation }) => operation)).toEqual([
    "twin",
    "twinA",
    "twinB",
  ]);
  expect(Object.keys(await (await fetch("/twin")).json())).toEqual(["a", "b"]);
  fetch.on("twinB", { status: 201, body: { b: 7 } });
  expect(await api.twinB(client)).toEqual({ b: 7 });
});

test("a body is recorded where a Request has no `body`, as in Firefox", async () => {
  const hidden = vi
    .spyOn(Request.prototype, "body", "get")
    .mockReturnValue(undefined);
  onTestFinished(() => hidden.mockRestore());
  const { fetch, client } = setUp();
  const body = { id: 1, name: "Tom" };
  await api.addPet(client, { body });
  await api.getPet(client, one);
  expect(fetch.calls.map((call) => call.body)).toEqual([body, undefined]);
});

test("calls are recorded until a reset", async () => {
  const { fetch, client } = setUp({ headers: { "x-trace": "t" } });
  await api.addPet(client, { body: { id: 1, name: "Tom" } });
  await api.byPage(client, { query: { page: 1 } });
  const [added] = fetch.callsTo("addPet");
  expect([added.body, added.headers.get("x-trace")]).toEqual([
    { id: 1, name: "Tom" },
    "t",
  ]);
  expect(await added.request.json()).toEqual(added.body);
  expect(fetch.calls[1].query.get("page")).toBe("1");
  fetch.on("getPet", { status: 404 }).reset();
  expect(fetch.calls).toEqual([]);
  expect(await api.getPet(client, one)).toSatisfy(api.isPet);
});

test("a body is recorded from its bytes, and decompressed", async () => {
  const { fetch, client } = setUp();
  await api.addPet(client, { body: { id: 1, name: "Tom" } });
  const form = [
    '--b\r\nContent-Disposition: form-data; name="file"\r\n\r\n\x89\xff',
    '--b\r\nContent-Disposition: form-data; name="text"\r\nContent-Type: text/plain; charset=latin1\r\n\r\ncaf\xe9',
    "--b--",
  ].join("\r\n");
  await fetch(fetch.calls[0].request.url, {
    method: "POST",
    headers: {
      "content-type": "multipart/form-data; boundary=b",
      "content-encoding": "gzip",
    },
    body: gzipSync(Buffer.from(form, "latin1")),
  });
  const { body } = fetch.calls[1];
  const file = Buffer.from(await body.get("file").arrayBuffer());
  expect([file.toString("hex"), body.get("text")]).toEqual(["89ff", "café"]);
});

test("an override gives a status, a range, the default or a function's answer", async () => {
  const { fetch, client } = setUp();
  fetch
    .on("getPet", ({ path }) => ({
      status: 200,
      body: mocks.mockPet({ name: path.id }),
    }))
    .once("getPet", {
      status: 404,
      body: { missing: "m" },
      headers: { "x-why": "gone" },
    })
    .once("getPet", { status: 418 })
    .once("getPet", { status: 500, body: { trace: 1 } })
    .once("getPet", new Response("<html>", { status: 502 }));
  const errors = [];
  for (let turn = 0; turn < 4; turn++)
    errors.push((await api.getPet(client, one).result()).error);
  expect(errors).toMatchObject([
    { kind: "api", status: 404, body: { missing: "m" } },
    { kind: "api", status: 418, body: { reason: expect.any(String) } },
    { kind: "api", status: 500, body: { trace: 1 } },
    { kind: "http", status: 502, text: "<html>" },
  ]);
  expect(errors[0].headers.get("x-why")).toBe("gone");
  expect(await api.getPet(client, one)).toMatchObject({ name: "1" });

  fetch.on("notes", { status: 200, body: ["a\nb", " c"] });
  expect(await all(api.notes(client))).toEqual(["a\nb", " c"]);
  fetch.on("chat", { status: 200, body: [{ delta: "d" }] });
  expect(await all(api.chat(client, { body: { stream: true } }))).toEqual([
    { delta: "d" },
  ]);
});

test("a wrong override is refused", async () => {
  const { fetch, client } = setUp();
  const invalid = { status: 200, body: { id: 0, name: "Tom" } };
  expect(() => fetch.on("getPet", invalid)).toThrow(
    "id: Expected a number of at least 1",
  );
  expect(() => fetch.on("removePet", { status: 404 })).toThrow(
    "It declares 204",
  );
  expect(() => fetch.on("getPat", invalid)).toThrow(mocks.MockError);
  fetch.on("getPet", () => invalid);
  expect((await api.getPet(client, one).result()).error.cause).toBeInstanceOf(
    mocks.MockError,
  );
});

test("an abort or a deadline ends a call, and a stream", async () => {
  const { fetch, client } = setUp();
  const reason = new Error("stop");
  await expect(
    fetch("/pets/1", { signal: AbortSignal.abort(reason) }),
  ).rejects.toBe(reason);
  expect(fetch.calls).toEqual([]);
  fetch.on("getPet", () => new Promise(() => {}));
  expect(
    (await api.getPet(client, { ...one, timeoutMs: 5 }).result()).error.kind,
  ).toBe("timeout");

  const controller = new AbortController();
  const reader = (
    await fetch("/log", { signal: controller.signal })
  ).body.getReader();
  await reader.read();
  controller.abort(reason);
  await expect(reader.read()).rejects.toBe(reason);
});

test("dates and bigints are made, and sent exactly", async () => {
  const { api, mocks, root } = await shopWith({
    dates: true,
    int64: "bigint",
    formats: true,
  });
  const fetch = mocks.createMockFetch();
  const client = api.createClient({ fetch });
  expect(mocks.mockPet()).toMatchObject({
    id: expect.any(BigInt),
    born: expect.any(Date),
  });
  expect(await api.getPet(client, one)).toEqual(mocks.mockPet());
  expect(await api.route(client)).toEqual({
    at: new Date("2020-01-02T03:04:05Z"),
  });
  const body = mocks.mockPet({ id: 2n ** 63n - 1n, born: new Date(0) });
  fetch.on("getPet", { status: 200, body });
  expect(await api.getPet(client, one)).toEqual(body);
  expect(typeErrors(root, NODE_PROJECT)).toEqual([]);
});

test("pages end where the cursor is required, and dates suit their pattern", async () => {
  const at = {
    type: "string",
    format: "date-time",
    pattern: "^[0-9-]+T[0-9:]+Z$",
    examples: ["2020-01-02T03:04:05Z"],
  };
  const page = object({
    items: { type: "array", items: object({ at }) },
    next: { type: "string", minLength: 1 },
  });
  const get = {
    operationId: "log",
    parameters: [{ name: "after", in: "query", schema: { type: "string" } }],
    responses: { 200: reply(page) },
  };
  const rule = {
    style: "cursor",
    parameter: "after",
    next: "next",
    items: "items",
  };
  const { api, root } = await clientFor(
    openapi({ paths: { "/log": { get } } }),
    {
      mocks: true,
      dates: true,
      pagination: { log: rule },
    },
  );
  const fetch = load(join(root, "client/mocks.ts")).createMockFetch();
  const client = api.createClient({ fetch, baseUrl: "http://localhost" });
  const items = [];
  for await (const item of api.logItems(client)) items.push(item);
  expect(items).toEqual([{ at: expect.any(Date) }, { at: expect.any(Date) }]);
  expect(fetch.calls).toHaveLength(2);
});

test("the server gives the same answers", async () => {
  const model = await read(SHOP, { pagination: PAGINATION });
  const paths = Object.keys(SHOP.paths).filter(
    (path) => SHOP.paths[path].get && path !== "/door",
  );
  for (const seed of [0, 9]) {
    const service = new MockService(model, seed);
    const fetch = mocks.createMockFetch({ seed });
    for (const path of paths) {
      const url = new URL(path.replace("{id}", "1"), "http://127.0.0.1");
      const served = await service.respond({
        method: "GET",
        url,
        headers: new Headers(),
        body: new Blob([]),
      });
      expect(await served.text(), path).toBe(await (await fetch(url)).text());
    }
  }
});

test("the mock fetch backs an MSW handler", async () => {
  // Whatever MSW lets through reaches only this server.
  const real = createServer((_, response) => response.writeHead(500).end());
  await once(real.listen(0, "127.0.0.1"), "listening");
  const baseUrl = `http://127.0.0.1:${real.address().port}/api/v1`;
  const fetch = mocks.createMockFetch();
  const msw = setupServer(
    http.all(`${baseUrl}/*`, ({ request }) => fetch(request)),
  );
  msw.listen({ onUnhandledRequest: "error" });
  onTestFinished(() => void (msw.close(), real.close()));

  const client = api.createClient({ baseUrl });
  const body = mocks.mockPet({ name: "Tom" });
  expect(await api.addPet(client, { body })).toSatisfy(api.isPet);
  expect(fetch.callsTo("addPet")[0].body).toEqual(body);
  expect(await all(api.log(client))).toHaveLength(3);
  fetch.on("getPet", { status: 404, body: { missing: "m" } });
  expect((await api.getPet(client, one).result()).error.body).toEqual({
    missing: "m",
  });
});
