import { once } from "node:events";
import { createServer } from "node:http";
import { createAdaptorServer, getRequestListener } from "@hono/node-server";
import express from "express";
import { Hono } from "hono";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { openapi } from "../support/project.js";
import { AUTH, SHOP } from "./shop.js";
import { DONE, integer, listOf, ref, reply, serverFor } from "./support.js";

const { api } = await serverFor(SHOP, { mocks: true, dates: true });
const ORIGIN = "http://127.0.0.1";
const rex = { name: "Rex", born: new Date(0) };

function setUp(operations = {}, options = {}) {
  const errors = [];
  const handler = api.createHandler({
    operations,
    auth: AUTH,
    fallback: api.createMockFetch(),
    onError: (error) => errors.push(error),
    ...options,
  });
  const client = api.createClient({
    baseUrl: ORIGIN,
    fetch: handler,
    retries: 0,
    auth: { key: "k" },
  });
  const ask = (path, init?) => handler(new Request(ORIGIN + path, init));
  return { handler, client, ask, errors };
}

const posting = (body, headers = {}) => ({
  method: "POST",
  body,
  duplex: "half",
  headers: { "x-key": "k", "content-type": "application/json", ...headers },
});

/** A body without an end, which counts the kilobytes that are read from it. */
function endlessBody() {
  const body = { reads: 0, stream: undefined };
  const pull = (controller) => {
    body.reads++;
    controller.enqueue(new Uint8Array(1000));
  };
  body.stream = new ReadableStream({ pull }, { highWaterMark: 0 });
  return body;
}

/** An endless source of items, which says when it has been closed. */
function source(item) {
  let close;
  const closed = new Promise((resolve) => (close = resolve));
  async function* items() {
    try {
      for (;;)
        yield await new Promise((resolve) => setTimeout(resolve, 1, item));
    } finally {
      close(true);
    }
  }
  return { items: items(), closed };
}

async function problemOf(pending) {
  const response = await pending;
  expect(response.headers.get("content-type")).toBe("application/problem+json");
  const { status, issues = [] } = await response.json();
  expect(status).toBe(response.status);
  return [status, ...issues.map(({ path }) => path.join("."))];
}

describe("routing", () => {
  const { ask, client } = setUp({
    myPet: () => ({ status: 200, body: { name: "mine" } }),
    getPet: ({ path }) => ({
      status: 200,
      body: { name: `${typeof path.id} ${path.id}` },
    }),
    getFile: ({ path }) => ({
      status: 200,
      body: new Blob([path.name], { type: `image/${path.type}` }),
    }),
    getAcl: ({ path }) => ({ status: 200, body: path.key }),
  });

  test("a literal segment wins, and variables arrive typed", async () => {
    expect(await api.myPet(client)).toEqual({ name: "mine" });
    expect(await api.getPet(client, { path: { id: 7 } })).toEqual({
      name: "number 7",
    });
    const file = await api.getFile(client, {
      path: { name: "a.b/100%25", type: "png" },
    });
    expect([await file.text(), file.type]).toEqual(["a.b/100%25", "image/png"]);
    expect(await api.getAcl(client, { path: { key: "a/b c/acl" } })).toBe(
      "a/b c/acl",
    );
  });

  test("HEAD is GET without the body, and states no length but that body's", async () => {
    const { status, body, headers } = await ask("/pets/mine", {
      method: "HEAD",
    });
    expect([status, body, Object.fromEntries(headers)]).toEqual([
      200,
      null,
      { "content-type": "application/json", "content-length": "15" },
    ]);
    const mocked = await ask("/pets", { method: "HEAD" });
    expect([await mocked.text(), mocked.headers.get("content-length")]).toEqual(
      ["", null],
    );
  });

  test("HEAD goes to the GET of a literal path before the HEAD of a template", async () => {
    const statusOf = async (path) =>
      (await ask(path, { method: "HEAD" })).status;
    expect(await statusOf("/pets/mine")).toBe(200);
    expect(await statusOf("/pets/1")).toBe(204);
  });

  test("an unknown path is a 404, and an unknown method a 405", async () => {
    for (const path of ["/", "/pets/1/2", "//pets", "/%zz", "/files/a"]) {
      expect(await problemOf(ask(path)), path).toEqual([404]);
    }
    expect(await problemOf(ask("/bucket", { method: "DELETE" }))).toEqual([
      404,
    ]);
    expect((await ask("/bucket?cors", { method: "DELETE" })).status).toBe(204);
    const { status, headers } = await ask("/pets", { method: "PUT" });
    expect([status, headers.get("allow").split(", ").sort()]).toEqual([
      405,
      ["GET", "HEAD", "POST"],
    ]);
  });

  test("`basePath` says where the handler is mounted", async () => {
    const { ask } = setUp({}, { basePath: "/api/v1/" });
    expect([
      (await ask("/api/v1/pets")).status,
      (await ask("/pets")).status,
    ]).toEqual([200, 404]);
  });
});

describe("a path of its own", async () => {
  const id = {
    name: "id",
    in: "path",
    required: true,
    schema: { type: "string" },
  };
  const text = { 200: reply({ type: "string" }, "text/*") };
  const map = { type: "object", additionalProperties: listOf(integer) };
  const { api } = await serverFor(
    openapi({
      paths: {
        "/users/me": { get: { operationId: "me", responses: text } },
        "/users/$count": { get: { operationId: "count", responses: text } },
        "/users/{id}": {
          parameters: [id],
          delete: { operationId: "drop", responses: DONE },
        },
        "/users/{id}:run": {
          parameters: [id],
          get: { operationId: "run", responses: text },
          delete: { operationId: "stop", responses: text },
        },
        "/users": {
          put: { operationId: "put", requestBody: reply(map), responses: DONE },
        },
      },
    }),
  );
  const handler = api.createHandler({
    operations: {
      me: () => ({
        status: 200,
        body: "é",
        contentType: "text/csv; charset=latin1",
      }),
      count: () => ({ status: 200, body: "7", contentType: "text/html" }),
      drop: () => ({ status: 204 }),
      run: ({ path }) => ({
        status: 200,
        body: path.id,
        contentType: "text/plain",
      }),
      stop: () => ({ status: 200, body: "", contentType: "text/plain" }),
      put: () => ({ status: 204 }),
    },
  });

  test.each([
    ["me", 405],
    ["%6de", 405],
    ["%24count", 405],
    ["%2524count", 204],
    ["you", 204],
    ["you:run", 200],
    ["you%3Arun", 204],
  ])("DELETE /users/%s makes a %i", async (segment, status) => {
    const response = await handler(`${ORIGIN}/users/${segment}`, {
      method: "DELETE",
    });
    expect(response.status).toBe(status);
  });

  test.each([
    ["me", "text/csv; charset=utf-8"],
    ["%24count", "text/html; charset=utf-8"],
  ])(
    "answers GET /users/%s with text that names its charset",
    async (segment, type) => {
      const response = await handler(`${ORIGIN}/users/${segment}`);
      expect(response.headers.get("content-type")).toBe(type);
    },
  );

  test.each([
    ["a%3Arun", "a"],
    ["a%3ab%3arun", "a:b"],
    ["a%253a%3Arun", "a%3a"],
  ])("finds the encoded colon of GET /users/%s", async (segment, value) => {
    const response = await handler(`${ORIGIN}/users/${segment}`);
    expect(await response.text()).toBe(value);
  });

  test("refuses a long key in less than 64 kB", async () => {
    const body = JSON.stringify({
      ["語".repeat(300_000)]: Array(500).fill(""),
    });
    const response = await handler(`${ORIGIN}/users`, {
      ...posting(body),
      method: "PUT",
    });
    const text = await response.text();
    expect(Buffer.byteLength(text)).toBeLessThan(64_000);
    expect(JSON.parse(text).issues[0].path).toEqual([
      "body",
      `${"語".repeat(200)}…`,
      0,
    ]);
  });
});

describe("creation", () => {
  test("fails for a missing scheme, a missing operation or a senseless option", () => {
    expect(() =>
      setUp({}, { auth: { ...AUTH, certificate: undefined } }),
    ).toThrow('tls uses the security scheme "certificate"');
    expect(() => setUp({}, { fallback: undefined })).toThrow(
      "`operations` has no function for",
    );
    expect(() => setUp({}, { maxBodyBytes: NaN })).toThrow("`maxBodyBytes`");
    expect(() => setUp({}, { basePath: "api" })).toThrow("`basePath`");
  });

  test("takes the methods of a class", async () => {
    class Shop {
      pet = rex;
      myPet() {
        return { status: 200, body: this.pet };
      }
    }
    expect(await api.myPet(setUp(new Shop()).client)).toEqual(rex);
  });
});

describe("security", () => {
  const echo = ({ auth }) => ({ status: 200, body: auth });
  const { ask, handler } = setUp({
    either: echo,
    both: echo,
    maybe: echo,
    tls: echo,
  });

  test.each([
    ["/either", {}, 401],
    ["/either", { "x-key": "k" }, { key: "caller k" }],
    [
      "/either",
      { "x-key": "wrong", authorization: "bearer read" },
      { oauth: { scopes: ["read"] } },
    ],
    ["/either", { authorization: "Bearer write" }, 403],
    ["/both?sig=a+b", { cookie: "sid=s" }, 401],
    ["/both?sig=a+b", { cookie: "sid=s", authorization: "Basic ???" }, 401],
    ["/maybe", {}, {}],
    ["/maybe", { "x-key": "k" }, { key: "caller k" }],
    ["/maybe", { "x-key": "wrong" }, 401],
    ["/tls", {}, 401],
    ["/tls", { "x-subject": "me" }, { certificate: "me" }],
  ])("%s with %o gives %o", async (path, headers, expected) => {
    const response = await ask(path, { headers });
    expect(response.ok ? await response.json() : response.status).toEqual(
      expected,
    );
  });

  test.each([
    [0, 200],
    ["", 401],
    [NaN, 401],
    [false, 401],
    [null, 401],
  ])("a function that gives %o makes a %i", async (caller, status) => {
    const { ask } = setUp({}, { auth: { ...AUTH, key: () => caller } });
    const response = await ask("/either", { headers: { "x-key": "k" } });
    expect(response.status).toBe(status);
  });

  test.each([
    [{}, 401, 'ApiKey in="header", name="X-Key", Bearer'],
    [
      { authorization: "Bearer expired" },
      401,
      'ApiKey in="header", name="X-Key", Bearer error="invalid_token"',
    ],
    [
      { authorization: "Bearer write" },
      403,
      'Bearer error="insufficient_scope", scope="read"',
    ],
  ])("%o is challenged", async (headers, status, challenge) => {
    const response = await ask("/either", { headers });
    expect([response.status, response.headers.get("www-authenticate")]).toEqual(
      [status, challenge],
    );
  });

  test.each([
    [{ scopes: ["write", "read"] }, 200],
    [{ scopes: [] }, 403],
    [{ scopes: "unread" }, 403],
    ["someone", 403],
    [new Response(null, { status: 402 }), 402],
  ])("where a scope is asked for, %o makes a %i", async (caller, status) => {
    const { ask } = setUp({}, { auth: { ...AUTH, oauth: () => caller } });
    const headers = { authorization: "Bearer t" };
    expect((await ask("/either", { headers })).status).toBe(status);
  });

  test("a function that throws makes a 500, even where credentials are optional", async () => {
    const error = new Error("The database is down.");
    const key = () => Promise.reject(error);
    const { ask, errors } = setUp({}, { auth: { ...AUTH, key } });
    const pending = ask("/maybe", { headers: { "x-key": "k" } });
    expect([await problemOf(pending), errors]).toEqual([[500], [error]]);
  });

  test("all schemes of a requirement must accept", async () => {
    const call = (password) => {
      const auth = {
        login: { username: "u", password },
        session: "s",
        signed: "a b",
      };
      return api
        .both(api.createClient({ baseUrl: ORIGIN, fetch: handler, auth }))
        .result();
    };
    expect((await call("p:é")).data).toEqual({
      login: "u",
      session: "caller s",
      signed: "caller a b",
    });
    const { error } = await call("wrong");
    expect([error.status, error.headers.get("www-authenticate")]).toEqual([
      401,
      expect.stringMatching(/^Basic /),
    ]);
  });

  test("comes before the body is read, and before the fallback", async () => {
    const body = endlessBody();
    expect(
      await problemOf(ask("/pets", posting(body.stream, { "x-key": "wrong" }))),
    ).toEqual([401]);
    expect(body.reads).toBe(0);
  });
});

describe("a request is refused", () => {
  const addPet = vi.fn();
  const { ask } = setUp({ addPet });

  test.each([
    ["/pets?limit=51", undefined, [400, "query.limit"]],
    ["/pets?limit=1&limit=2", undefined, [400, "query.limit"]],
    ["/pets/9007199254740993", undefined, [400, "path.id"]],
    [
      "/pets",
      posting('{"name":"","born":"today"}'),
      [400, "body.born", "body.name"],
    ],
    ["/pets", posting("{"), [400, "body"]],
    ["/pets", posting(""), [400, "body"]],
    ["/pets", posting(Buffer.from('{"name":"é"}', "latin1")), [400, "body"]],
    [
      "/pets",
      posting("{}", { "content-type": "text/plain" }),
      [415, "headers.content-type"],
    ],
    ["/pets", posting(" ".repeat(2 ** 20 + 1)), [413]],
  ])("%s, case %#", async (path, init, expected) => {
    expect((await problemOf(ask(path, init))).sort()).toEqual(expected);
    expect(addPet).not.toHaveBeenCalled();
  });

  test("past the limit of depth", async () => {
    const nested = (depth) =>
      posting(`${"[".repeat(depth)}"[{\\"["${"]".repeat(depth)}`);
    expect((await ask("/notes", nested(64))).status).toBe(204);
    expect(await problemOf(ask("/notes", nested(65)))).toEqual([400, "body"]);
  });

  test("past the limit of size, with no more of it read", async () => {
    const { ask } = setUp(
      {},
      { maxBodyBytes: (operation) => (operation === "addPet" ? 2500 : 0) },
    );
    const [declared, lying] = [endlessBody(), endlessBody()];
    expect(
      await problemOf(
        ask("/pets", posting(declared.stream, { "content-length": "2501" })),
      ),
    ).toEqual([413]);
    expect(
      await problemOf(
        ask("/pets", posting(lying.stream, { "content-length": "2" })),
      ),
    ).toEqual([413]);
    expect([declared.reads, lying.reads]).toEqual([0, 3]);
  });
});

describe("text in a URL, a form or a cookie", () => {
  const { ask } = setUp({
    search: ({ path, query, cookies }) => ({
      status: 200,
      body: { ...path, ...query, ...cookies },
    }),
  });

  test.each([
    ["/search/%E0%A4%A", "q=a", "path.word"],
    ["/search/%zz", "q=a", "path.word"],
    ["/search/a?q=%FF", "q=a", "query.q"],
    ["/search/a", "q=%E9", "body"],
  ])("is refused where it is malformed: %s with %s", async (url, body, at) => {
    const headers = { "content-type": "application/x-www-form-urlencoded" };
    expect(await problemOf(ask(url, posting(body, headers)))).toEqual([
      400,
      at,
    ]);
  });

  test.each([
    ["/search/%2525?q=100%&other=%FF", "", { word: "%25", q: "100%" }],
    ["/search/a", "theme=black&white%", { word: "a", theme: "black&white%" }],
    ["/search/a", "theme=new; theme=old", { word: "a", theme: "new" }],
    ["/search/a", "next=/?a=1&theme=dark", { word: "a" }],
  ])("is read as it was meant: %s with %s", async (url, cookie, values) => {
    const response = await ask(url, { method: "POST", headers: { cookie } });
    expect(await response.json()).toEqual(values);
  });
});

describe("a parameter that decoding would alter", async () => {
  const inQuery = (name, schema, style?) => ({
    name,
    in: "query",
    schema,
    style,
  });
  const parameters = [
    inQuery("id", ref("Id")),
    inQuery("ids", { anyOf: [listOf(integer), { type: "null" }] }),
    inQuery("size", { type: "number" }),
    inQuery("f", { type: "object" }, "deepObject"),
  ];
  const { api } = await serverFor(
    openapi({
      paths: {
        "/": { get: { operationId: "find", parameters, responses: DONE } },
      },
      components: { schemas: { Id: integer } },
    }),
  );
  const handler = api.createHandler({
    operations: { find: () => ({ status: 204 }) },
  });

  test.each([
    ["id=9007199254740993", 400],
    ["ids=1&ids=-9007199254740993", 400],
    ["f[a][b]=2&f[a]=1", 400],
    ["f[a]=1&f[a][b]=2", 400],
    ["id=9007199254740991&ids=1&size=9007199254740993", 204],
    ["f[a][b]=2&f[a][c]=1&f[d]=1&f[d]=2", 204],
  ])("%s gets %i", async (query, status) => {
    const response = await handler(new Request(`${ORIGIN}/?${query}`));
    expect(response.status).toBe(status);
  });
});

test("a body of several types says which it is", async () => {
  const seen = [];
  const { ask } = setUp({
    addNote: ({ body, contentType }) => (
      seen.push([contentType, body]),
      { status: 204 }
    ),
  });
  await ask("/notes", posting("[1]"));
  await ask(
    "/notes",
    posting(Buffer.from("é", "latin1"), {
      "content-type": "Text/Plain; charset=latin1",
    }),
  );
  await ask("/notes", { method: "POST" });
  expect(seen).toEqual([
    ["application/json", [1]],
    ["text/plain", "é"],
    [undefined, undefined],
  ]);
});

describe("a response", () => {
  const adding = (reply, options?) => {
    const { ask, errors } = setUp({ addPet: reply }, options);
    return { pending: ask("/pets", posting('{"name":"Rex"}')), errors };
  };

  test.each([
    [{ status: 201, body: rex }, JSON.stringify(rex)],
    [{ status: 422, body: { reason: "r" } }, '{"reason":"r"}'],
    [{ status: 409 }, ""],
    [{ status: 503, body: "later" }, "later"],
    [new Response("as it is", { status: 202 }), "as it is"],
  ])(
    "is sent for a status, a range or the default, case %#",
    async (reply, text) => {
      const response = await adding(() => reply).pending;
      expect([response.status, await response.text()]).toEqual([
        reply.status,
        text,
      ]);
    },
  );

  test.each([
    [{ status: 200, body: rex }, "status"],
    [{ status: 201, body: { name: "" } }, "body.name"],
    [{ status: 201 }, "body"],
    [{ status: 409, body: rex }, "body"],
    [{ status: 201, body: rex, contentType: "text/html" }, "contentType"],
  ])("that breaks the spec is a 500: %o", async (reply, path) => {
    const { pending, errors } = adding(() => reply);
    expect(await problemOf(pending)).toEqual([500]);
    expect(errors[0]).toBeInstanceOf(api.InvalidResponseError);
    expect(errors[0].issues.map(({ path }) => path.join("."))).toEqual([path]);
  });

  test("is not checked with `validateResponses: false`", async () => {
    const { pending } = adding(() => ({ status: 201, body: { name: 1 } }), {
      validateResponses: false,
    });
    expect(await (await pending).json()).toEqual({ name: 1 });
  });

  test("to a throw reveals nothing, even where `onError` throws too", async () => {
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => logged.mockRestore());
    const error = new Error("secret");
    const onError = vi.fn(() => Promise.reject(error));
    const response = await adding(() => Promise.reject(error), { onError })
      .pending;
    expect(response.status).toBe(500);
    expect(await response.text()).not.toContain("secret");
    expect(onError).toHaveBeenCalledWith(
      error,
      expect.objectContaining({ operation: "addPet" }),
    );
    expect(logged).toHaveBeenCalledWith(error);
  });

  test("has its declared headers checked and written, in any case", async () => {
    async function outcomeOf(headers) {
      const { ask, errors } = setUp({
        quota: () => ({ status: 204, headers }),
      });
      const response = await ask("/quota");
      return response.ok
        ? Object.fromEntries(response.headers)
        : errors[0].issues.map(({ path }) => path.join("."));
    }
    expect(
      await outcomeOf({
        "X-RateLimit-Left": 0,
        "x-reset": new Date(0),
        "X-Zones": [1, 2],
        "X-Owner": { name: "u", pin: "secret" },
      }),
    ).toEqual({
      "x-ratelimit-left": "0",
      "x-reset": "1970-01-01T00:00:00.000Z",
      "x-zones": "1,2",
      "x-owner": "name,u",
    });
    expect(await outcomeOf(undefined)).toEqual(["headers.x-ratelimit-left"]);
    expect(
      await outcomeOf({ "x-ratelimit-left": -1, "X-ZONES": ["a"] }),
    ).toEqual(["headers.x-ratelimit-left", "headers.x-zones.0"]);
  });

  test("may set several cookies", async () => {
    const { pending } = adding(() => ({
      status: 409,
      headers: { "Set-Cookie": ["a=1", "b=2"] },
    }));
    expect((await pending).headers.getSetCookie()).toEqual(["a=1", "b=2"]);
  });

  test.each([true, false])(
    "holds no writeOnly property, with validateResponses %s",
    async (validateResponses) => {
      const user = Object.freeze({ name: "u", password: "secret" });
      const bare = { name: "u" };
      const door = { kind: "door", password: "open" };
      const team = async (body) => {
        const { ask } = setUp(
          { team: () => ({ status: 200, body }) },
          { validateResponses },
        );
        return (await ask("/team")).json();
      };
      expect(
        await team({
          users: [
            { ...user, boss: { ...user, boss: user } },
            { toJSON: () => user },
          ],
          byName: { u: user },
          admin: { ...user, pin: "secret" },
          either: user,
          keys: { publicKey: "p", oldKey: "secret", other: "secret" },
          pins: ["secret"],
          settings: { token: "secret", theme: "dark" },
        }),
      ).toEqual({
        users: [{ ...bare, boss: { ...bare, boss: bare } }, bare],
        byName: { u: bare },
        admin: bare,
        either: bare,
        keys: { publicKey: "p" },
        pins: [],
        settings: { theme: "dark" },
      });
      expect(await team({ either: door })).toEqual({ either: door });
      expect(
        JSON.stringify(await team({ either: { ...user, name: 1 } })),
      ).not.toContain("secret");
    },
  );
});

describe("a stream", () => {
  const user = { name: "u", password: "secret" };

  test("is chosen by the kind of body, and by Accept", async () => {
    const { ask } = setUp({
      log: () => ({ status: 200, body: [{ name: "a" }, { name: "b" }] }),
    });
    const textFor = async (accept) =>
      (await ask("/log", { headers: { accept } })).text();
    expect(await textFor("*/*")).toBe('[{"name":"a"},{"name":"b"}]');
    expect(await textFor("application/json;q=0.5, application/jsonl")).toBe(
      '{"name":"a"}\n{"name":"b"}\n',
    );
  });

  test("stops when the caller aborts", async () => {
    const { items, closed } = source(user);
    const controller = new AbortController();
    const { ask, errors } = setUp({
      feed: () => ({ status: 200, body: items }),
    });
    const reader = (
      await ask("/feed", { signal: controller.signal })
    ).body.getReader();
    expect(new TextDecoder().decode((await reader.read()).value)).toBe(
      'data: {"name":"u"}\n\n',
    );
    controller.abort();
    expect([await closed, errors]).toEqual([true, []]);
  });

  test("breaks off at an item that breaks the spec", async () => {
    const { items, closed } = source({ name: 1 });
    const { ask, errors } = setUp({
      feed: () => ({ status: 200, body: items }),
    });
    await expect((await ask("/feed")).text()).rejects.toThrow("broke off");
    expect([await closed, errors[0].issues[0].path]).toEqual([
      true,
      ["body", 0, "name"],
    ]);
  });
});

test("the fallback answers what is not written, once the request has been checked", async () => {
  const fallback = api.createMockFetch();
  const { client, ask } = setUp({}, { fallback });
  expect(await api.addPet(client, { body: rex })).toSatisfy(api.isPet);
  expect(await problemOf(ask("/pets", posting("{}")))).toEqual([
    400,
    "body.name",
  ]);
  expect(fallback.calls.map(({ body }) => body.name)).toEqual(["Rex"]);
});

test("a mock as the fallback answers the operation that was routed, whatever the base path", async () => {
  const fallback = api.createMockFetch();
  await setUp({}, { fallback, basePath: "/api" }).ask("/api/pets/mine");
  expect(fallback.calls.map(({ operation }) => operation)).toEqual(["myPet"]);
});

// By default the adapter replaces the global `Request` and `Response`, which the other test files share.
const ADAPTER = { overrideGlobalObjects: false };

async function originOf(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

test("a body that Express has parsed is an error, and does not pass for an absent one", async () => {
  const { handler, errors } = setUp();
  const app = express().use(
    express.json(),
    getRequestListener(handler, ADAPTER),
  );
  const origin = await originOf(createServer(app));
  expect(await problemOf(fetch(`${origin}/notes`, posting("{}")))).toEqual([
    500,
  ]);
  expect(errors[0].message).toContain("body parser");
});

test.each(
  Object.entries({
    Hono(handler) {
      const app = new Hono().all("/api/*", (context) =>
        handler(context.req.raw),
      );
      return createAdaptorServer({ fetch: app.fetch, ...ADAPTER });
    },
    Express: (handler) =>
      createServer(
        express().all("/api/{*rest}", getRequestListener(handler, ADAPTER)),
      ),
    "node:http": (handler) =>
      createServer(getRequestListener(handler, ADAPTER)),
  }),
)("it is mounted in %s", async (_, mount) => {
  const { items, closed } = source({ name: "u" });
  const { handler, errors } = setUp(
    {
      addPet: ({ body }) => ({ status: 201, body }),
      feed: () => ({ status: 200, body: items }),
    },
    { basePath: "/api" },
  );
  const baseUrl = `${await originOf(mount(handler))}/api`;
  const client = api.createClient({ baseUrl, auth: { key: "k" } });

  expect(await api.addPet(client, { body: rex })).toEqual(rex);
  expect((await fetch(`${baseUrl}/pets`, { method: "HEAD" })).status).toBe(200);
  expect(await problemOf(fetch(`${baseUrl}/pets`, posting("{}")))).toEqual([
    400,
    "body.name",
  ]);
  const chunked = new Blob([new Uint8Array(2 ** 20 + 1)]).stream();
  expect(await problemOf(fetch(`${baseUrl}/pets`, posting(chunked)))).toEqual([
    413,
  ]);
  for await (const event of await api.feed(client)) {
    expect(event).toEqual({ name: "u" });
    break;
  }
  expect([await closed, errors]).toEqual([true, []]);
});

describe("`refuse`", () => {
  const as422 = ({ status, issues }) =>
    status === 400
      ? Response.json(
          { errors: issues.map(({ path }) => path) },
          { status: 422 },
        )
      : undefined;

  test("gives a response in place of ours, or leaves it", async () => {
    const refuse = vi.fn(async (refused) => as422(refused));
    const { ask } = setUp({}, { refuse });
    const response = await ask("/pets", posting("{}"));
    expect([response.status, await response.json()]).toEqual([
      422,
      { errors: [["body", "name"]] },
    ]);
    expect(refuse.mock.calls[0][0]).toMatchObject({
      detail: "The request breaks the spec of POST /pets.",
      operation: "addPet",
      request: expect.any(Request),
    });
    expect(await problemOf(ask("/nothing"))).toEqual([404]);
    expect(refuse.mock.calls[1][0]).toMatchObject({
      issues: [],
      operation: undefined,
    });
  });

  test("is asked for every status, and a response that keeps the status keeps its headers", async () => {
    const refuse = ({ status, detail }) => new Response(detail, { status });
    const { ask, errors } = setUp(
      { myPet: () => Promise.reject(new Error("secret")) },
      { refuse },
    );
    expect(
      (await ask("/pets", { method: "PUT" })).headers.get("allow"),
    ).toContain("POST");
    expect((await ask("/either")).headers.get("www-authenticate")).toContain(
      "Bearer",
    );
    expect(await (await ask("/pets/mine")).text()).toBe(
      "The server could not answer.",
    );
    expect(errors).toHaveLength(1);
  });

  test("that throws is reported, and ours is sent", async () => {
    const { ask, errors } = setUp({}, { refuse: () => Promise.reject("bug") });
    expect([await problemOf(ask("/nothing")), errors]).toEqual([
      [404],
      ["bug"],
    ]);
  });
});

test("`context` is made for each request that reaches its operation", async () => {
  const context = vi.fn(async ({ headers }) => headers.get("tenant"));
  const addPet = ({ context }) => ({ status: 201, body: { name: context } });
  const { ask } = setUp({ addPet }, { context });
  for (const tenant of ["a", "b"]) {
    const response = await ask("/pets", posting('{"name":"x"}', { tenant }));
    expect(await response.json()).toEqual({ name: tenant });
  }
  await ask("/pets", posting("{}"));
  await ask("/pets", { method: "POST" });
  expect(context).toHaveBeenCalledTimes(2);
});

test("a thrown Response is sent, and is no error", async () => {
  const leave = () => {
    throw new Response("gone", { status: 410 });
  };
  const operations = { addPet: () => ({ status: 201, body: rex }) };
  for (const { ask, errors } of [
    setUp({ addPet: leave }),
    setUp(operations, { context: leave }),
    setUp(operations, { auth: { ...AUTH, key: leave } }),
    setUp({}, { fallback: leave }),
  ]) {
    const response = await ask("/pets", posting('{"name":"x"}'));
    expect([response.status, await response.text(), errors]).toEqual([
      410,
      "gone",
      [],
    ]);
  }
});

test("an idle event stream sends comments, until its caller leaves", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const silence = {
    [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => {}) }),
  };
  const { ask } = setUp({ feed: () => ({ status: 200, body: silence }) });
  const reader = (await ask("/feed")).body.getReader();
  const reading = reader.read();
  await vi.advanceTimersByTimeAsync(5000);
  expect(new TextDecoder().decode((await reading).value)).toBe(":\n\n");
  await reader.cancel();
  expect(vi.getTimerCount()).toBe(0);
});

test("`notImplemented()` leaves a request and its body to the fallback, and is a 501 with none", async () => {
  const operations = new Proxy({}, { get: () => api.notImplemented });
  const fallback = async (request) => new Response(await request.text());
  const init = posting('{"name":"x"}');
  const passed = await setUp(operations, { fallback }).ask("/pets", init);
  expect(await passed.text()).toBe(init.body);
  const { ask, errors } = setUp(operations, { fallback: undefined });
  expect([await problemOf(ask("/pets", init)), errors]).toEqual([[501], []]);
});
