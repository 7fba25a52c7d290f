import { afterEach, describe, expect, it, vi } from "vitest";
import {
  connect,
  failure,
  PET,
  recording,
  REX,
  send,
  shop,
} from "./support.js";

const { api } = await shop();
const ODD = { constructor: "a", tail: "b", label: "c" };

afterEach(() => vi.unstubAllGlobals());

/** The one request that an operation sends. */
async function requestOf(operation, options, clientOptions) {
  const { client, sent } = recording(api, clientOptions);
  await api[operation](client, options);
  return sent[0];
}

async function refusalOf(operation, options, clientOptions) {
  const { client, sent } = recording(api, clientOptions);
  const error = await failure(api[operation](client, options));
  expect([error.kind, sent]).toEqual(["invalid-request", []]);
  return error;
}

describe("servers", () => {
  const named = { baseUrl: undefined };

  it.each([
    [named, "https://eu.shop.test/v1/pets/1"],
    [
      { ...named, serverVariables: { region: "us" } },
      "https://us.shop.test/v1/pets/1",
    ],
    [{ ...named, server: "admin" }, "https://eu.shop.test/v1/pets/1"],
    [{ baseUrl: "http://proxy.test/a/b//" }, "http://proxy.test/a/b/pets/1"],
    [{ baseUrl: "http://proxy.test/a/?v=2" }, "http://proxy.test/a/pets/1?v=2"],
  ])("%j gives %s", async (options, url) => {
    expect((await requestOf("getPet", PET, options)).url).toBe(url);
  });

  it("prefers an operation's own server, unless there is a baseUrl", async () => {
    const own = await requestOf("purgePets", {}, { ...named, server: "main" });
    expect([own.method, own.url]).toEqual([
      "PURGE",
      "https://admin.shop.test/pets",
    ]);
    expect((await requestOf("purgePets")).url).toBe("http://shop.test/pets");
  });

  it("resolves a relative server against the page", async () => {
    vi.stubGlobal("location", { href: "https://app.test/x/y" });
    const { url } = await requestOf("getPet", PET, {
      ...named,
      server: "relative",
    });
    expect(url).toBe("https://app.test/api/pets/1");
  });

  it.each([
    { ...named, server: "relative" },
    { ...named, server: "constructor" },
    { ...named, serverVariables: { region: "other.test/" } },
    { baseUrl: "localhost:3000" },
    { baseUrl: "http://user:password@shop.test" },
  ])("refuses %j", async (options) => {
    const error = await refusalOf("getPet", PET, options);
    expect(error.message).toContain("baseUrl");
    expect(error.cause).toBeUndefined();
  });
});

describe("parameters", () => {
  it.each([undefined, null, "", ".", "..", [], [".."]])(
    "refuses the path value %j",
    async (value) => {
      for (const name of Object.keys(ODD)) {
        const { issues } = await refusalOf("getOdd", {
          path: { ...ODD, [name]: value },
        });
        expect(issues[0].path).toEqual(["path", name]);
      }
    },
  );

  it("takes no inherited member for a value, and does not throw without options", async () => {
    await refusalOf("getOdd", { path: { tail: "b", label: "c" } });
    await refusalOf("getPet");
    expect(await failure(api.getPet(undefined, null))).toBeInstanceOf(Error);
  });

  it("keeps a path value inside its segment", async () => {
    const path = { constructor: "../$&?", tail: "%2e%2E/:#%41", label: "\\" };
    const { url } = await requestOf("getOdd", { path });
    expect(url).toBe(
      "http://shop.test/odd/..%2F%24%26%3F%252e%252E%2F:%23%41/.%5C",
    );
  });

  it("writes nested, reserved and oddly named query values", async () => {
    const query = {
      ["__proto__"]: ["a", "b,c"],
      toString: "x y",
      filter: { at: { gte: new Date(0) }, ids: [1n, { a: false }], none: null },
      next: "/a?b=c&d#e+",
      absent: undefined,
    };
    const { search } = new URL(
      (await requestOf("getOdd", { path: ODD, query })).url,
    );
    expect(
      search.replaceAll("%5B", "[").replaceAll("%5D", "]").split("&"),
    ).toEqual([
      "?__proto__=a,b%2Cc",
      "toString=x%20y",
      "filter[at][gte]=1970-01-01T00%3A00%3A00.000Z",
      "filter[ids][0]=1",
      "filter[ids][1][a]=false",
      "next=/a?b=c%26d%23e%2B",
    ]);
  });

  it("sends a querystring parameter as the whole query", async () => {
    const { method, url } = await requestOf("searchPets", {
      query: { search: { q: "a b", n: [1, 2] } },
    });
    expect([method, url]).toEqual([
      "QUERY",
      "http://shop.test/pets?q=a+b&n=1&n=2",
    ]);
  });

  it("lets a call's headers win over the client's, and joins cookies", async () => {
    const { headers } = await requestOf(
      "getOdd",
      {
        path: ODD,
        headers: { "X-Json": { a: "ж" }, "X-App": "call" },
        cookies: { raw: "a/b=" },
      },
      {
        headers: {
          "x-app": "client",
          "x-more": "1",
          Cookie: "first=1",
          "x-none": undefined,
        },
      },
    );
    expect(Object.fromEntries(headers)).toEqual({
      accept: "*/*",
      cookie: "first=1; raw=a/b=",
      "x-app": "call",
      "x-json": '{"a":"\\u0436"}',
      "x-more": "1",
    });
  });

  it.each([
    { headers: { "X-Trace": "a\r\nInjected: 1" } },
    { headers: { "X-Trace": "a\n" } },
    { headers: { "X-Trace": "ж" } },
    { headers: { "bad name": "a" } },
    { cookies: { raw: "a; admin=1" } },
    { query: { toString: "\ud800" } },
    { query: { toString: new Date(NaN) } },
  ])("refuses %j", async (options) => {
    await refusalOf("getOdd", { path: ODD, ...options });
  });
});

describe("bodies", () => {
  async function bodyOf(operation, options) {
    const request = await requestOf(operation, options);
    return [request.headers.get("content-type"), await request.text()];
  }

  it("sends the first media type unless the call chooses", async () => {
    const form = "application/x-www-form-urlencoded";
    expect(await bodyOf("addPet", { body: REX })).toEqual([
      "application/json",
      '{"name":"Rex"}',
    ]);
    expect(await bodyOf("addPet", { body: REX, contentType: form })).toEqual([
      form,
      "name=Rex",
    ]);
    const headers = { "Content-Type": "text/csv; header=absent" };
    expect(await bodyOf("addPet", { body: "a,b", headers })).toEqual([
      "text/csv; header=absent",
      "a,b",
    ]);
    await refusalOf("addPet", { body: REX, contentType: "text/html" });
  });

  it("sends the body as it was when the call was made", async () => {
    const { client, sent } = recording(api, {
      auth: { token: async () => "t" },
    });
    const body = { name: "Rex" };
    const pending = api.addPet(client, { body });
    body.name = "Tom";
    await pending;
    expect(await sent[0].json()).toEqual(REX);
  });

  it("refuses what JSON or a form would lose", async () => {
    const cycle = {};
    cycle.self = cycle;
    for (const body of [
      cycle,
      { name: NaN },
      { name: new Date(NaN) },
      { name: [new Blob(["a"])] },
      new File(["a"], "a"),
      new Map([["a", 1]]),
    ]) {
      const { issues } = await refusalOf("addPet", { body });
      expect(issues[0].path).toEqual(["body"]);
    }
    await refusalOf("charge", { body: { file: new Blob(["a"]) } });
    await refusalOf("addPhotos", { body: new FormData() });
  });

  it("writes a form with brackets, JSON fields and the path's own query", async () => {
    const body = {
      items: [{ price: { id: "p 1" } }],
      note: "hi",
      meta: { a: 1 },
      tags: ["a", "b"],
    };
    const request = await requestOf("charge", { body });
    expect(request.url).toBe("http://shop.test/charges?beta=true");
    expect([...new URLSearchParams(await request.text())]).toEqual([
      ["items[0][price][id]", "p 1"],
      ["note", '"hi"'],
      ["meta", '{"a":1}'],
      ["tags", "a"],
      ["tags", "b"],
    ]);
  });

  it("writes multipart that another parser reads", async () => {
    const body = {
      cover: new Blob([new Uint8Array([0, 255])]),
      photos: [
        new File(["a"], 'a"\r\n.jpg', { type: "image/jpeg" }),
        new File(["b"], "é.png"),
      ],
      pet: REX,
      tags: ["x", "y"],
      sizes: [1, 2],
    };
    const request = await requestOf("addPhotos", {
      body,
      headers: { "content-type": "multipart/form-data" },
    });
    expect(await request.clone().text()).toContain(
      'name="pet"\r\nContent-Type: application/json\r\n\r\n{"name":"Rex"}',
    );
    const form = await request.formData();
    expect(form.get("cover").type).toBe("image/png");
    expect([...new Uint8Array(await form.get("cover").arrayBuffer())]).toEqual([
      0, 255,
    ]);
    expect(form.getAll("photos").map(({ name, type }) => [name, type])).toEqual(
      [
        ['a"\r\n.jpg', "image/jpeg"],
        ["é.png", "application/octet-stream"],
      ],
    );
    expect([form.getAll("tags"), form.getAll("sizes")]).toEqual([
      ["x", "y"],
      ["1,2"],
    ]);
  });

  it("sends bytes, streams and lines over the network", async () => {
    const { client, seen } = await connect(api, (response) =>
      send(response, 204),
    );
    await api.putFile(client, { body: new Blob(["a"], { type: "image/png" }) });
    await api.putFile(client, {
      body: Buffer.from("abc").subarray(1),
      contentType: "font/otf",
    });
    await api.putFile(client, { body: new Blob(["d"]).stream() });
    await api.sendFeed(client, { body: [REX, REX] });
    await api.sendFeed(client, { body: ReadableStream.from([REX]) });
    expect(
      seen.map(({ headers, body }) => [headers["content-type"], body]),
    ).toEqual([
      ["image/png", "a"],
      ["font/otf", "bc"],
      ["application/octet-stream", "d"],
      ["application/jsonl", '{"name":"Rex"}\n{"name":"Rex"}\n'],
      ["application/jsonl", '{"name":"Rex"}\n'],
    ]);
  });
});

it("runs middleware from the outside in, around each attempt", async () => {
  const log = [];
  const layer = (name) => async (request, next) => {
    request.headers.append("x-via", name);
    const response = await next(request);
    log.push(`${name} ${response.status}`);
    return response;
  };
  const { client, seen } = await connect(
    api,
    (response, _, index) => send(response, index === 0 ? 429 : 201, REX),
    { retries: 1, middleware: [layer("a"), layer("b")] },
  );
  expect(await api.addPet(client, { body: REX })).toEqual(REX);
  expect(log).toEqual(["b 429", "a 429", "b 201", "a 201"]);
  expect(seen[1]).toMatchObject({
    headers: { "x-via": "a, b" },
    body: '{"name":"Rex"}',
  });
});
