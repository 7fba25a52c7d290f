import { inspect } from "node:util";
import { describe, expect, it, vi } from "vitest";
import { Response as PolyfillResponse } from "whatwg-fetch";
import { clientFor } from "../support/client.js";
import { openapi } from "../support/project.js";
import {
  connect,
  failure,
  PET,
  recording,
  REX,
  send,
  serve,
  shop,
} from "./support.js";

const { api } = await shop();
const KEYS = {
  headerKey: "SECRET-header",
  queryKey: "SECRET+'query",
  cookieKey: "SECRET-cookie",
};

function redirect(response, status, location) {
  send(response, status, "", { location });
}

function expectNoSecret(value) {
  expect(inspect(value, { depth: null, showHidden: true })).not.toContain(
    "SECRET",
  );
}

describe("auth", () => {
  async function credentialsFor(auth, options) {
    const { client, sent } = recording(api, { auth });
    await api.getSecrets(client, options);
    const { accept, ...headers } = Object.fromEntries(sent[0].headers);
    expect(accept).toBe("application/json");
    return {
      ...headers,
      ...Object.fromEntries(new URL(sent[0].url).searchParams),
    };
  }

  it("sends all of the first alternative that can be met, and nothing else", async () => {
    const token = vi.fn();
    expect(
      await credentialsFor({ ...KEYS, token }, { cookies: { theme: "a b" } }),
    ).toEqual({
      "x-key": KEYS.headerKey,
      key: KEYS.queryKey,
      cookie: `theme=a%20b; sid=${KEYS.cookieKey}`,
    });
    expect(token).not.toHaveBeenCalled();
  });

  it.each([
    [undefined, undefined],
    [{ headerKey: "h", token: async () => "t" }, "Bearer t"],
    [{ login: () => undefined, token: "t" }, "Bearer t"],
    [{ login: { username: "é", password: "" }, token: "t" }, "Basic w6k6"],
    [{ login: "a:b" }, "Basic YTpi"],
  ])("%o sends %s", async (auth, authorization) => {
    expect(await credentialsFor(auth)).toEqual({ authorization });
  });

  it("gives way to the call's own header, and wins over the client's", async () => {
    const { client, sent } = recording(api, {
      auth: { token: "t" },
      headers: { Authorization: "client" },
    });
    await api.getPet(client, PET);
    await api.getPet(client, { ...PET, headers: { Authorization: "call" } });
    expect(sent.map(({ headers }) => headers.get("authorization"))).toEqual([
      "Bearer t",
      "call",
    ]);
  });

  it.each([
    ["getPet", PET],
    ["putFile", { body: new Blob(["a"]) }],
    ["addPet", { body: REX, idempotencyKey: true }],
  ])("retries %s as the user who called it", async (operation, options) => {
    let user = "ann";
    const headers = { "x-user": user };
    const { client, seen } = await connect(
      api,
      (response) => {
        headers["x-user"] = user = "bob";
        send(response, 503);
      },
      { retries: 1, auth: { token: () => user }, headers },
    );
    await failure(api[operation](client, options));
    await failure(api[operation](client, { ...options, retries: 0 }));
    expect(
      seen.map(
        ({ headers }) => `${headers.authorization} ${headers["x-user"]}`,
      ),
    ).toEqual(["Bearer ann ann", "Bearer ann ann", "Bearer bob bob"]);
  });

  const jwt = (sub, id) =>
    `e30.${Buffer.from(JSON.stringify({ sub, id })).toString("base64url")}.x`;

  it.each([
    [2, jwt("ann?>", 1), jwt("ann?>", 2), undefined],
    [1, jwt("ann?>", 1), jwt("bob?>", 2), undefined],
    [2, "one", "two", ["ann", "ann"]],
    [1, "one", "two", ["ann", "bob"]],
  ])(
    "sends a write %i times where a 401 turns %s into %s, in the scopes %j",
    async (count, old, fresh, scopes) => {
      let turn = 0;
      const { client, sent } = recording(
        api,
        {
          auth: { token: () => [old, fresh][turn] },
          cacheScope: scopes && (() => scopes[turn]),
        },
        () => {
          turn = 1;
          return Response.json({ title: "No" }, { status: 401 });
        },
      );
      const { status } = await failure(api.addPet(client, { body: REX }));
      expect([status, sent.length]).toEqual([401, count]);
    },
  );

  it("sends nothing when a function fails", async () => {
    const cause = new Error("Logged out");
    const { client, sent } = recording(api, {
      auth: { token: () => Promise.reject(cause) },
    });
    expect(await failure(api.getPet(client, PET))).toMatchObject({
      kind: "invalid-request",
      cause,
    });
    expect(sent).toEqual([]);
  });
});

describe("a redirect", () => {
  it("keeps credentials within the origin", async () => {
    const { client, seen } = await connect(
      api,
      (response, _, index) =>
        index === 0
          ? redirect(response, 302, "moved")
          : send(response, 200, REX),
      { auth: KEYS },
    );
    await api.getSecrets(client);
    expect(seen[1].url).toBe("/moved?key=SECRET%2B%27query");
    expect(seen[1].headers["x-key"]).toBe(KEYS.headerKey);
  });

  it.each([301, 302, 303, 307, 308])(
    "%i takes none to another origin, nor back from it",
    async (status) => {
      const other = await serve((response) =>
        redirect(response, status, `${baseUrl}/back`),
      );
      const sign = (request, next) =>
        next(
          new Request(request.url, {
            headers: [...request.headers, ["x-signature", "SECRET"]],
          }),
        );
      const { client, seen, baseUrl } = await connect(
        api,
        (response, { url }) =>
          url === "/back"
            ? send(response, 200, REX)
            : redirect(response, status, `${other.baseUrl}${url}&page=2`),
        {
          auth: KEYS,
          headers: { "x-tenant-key": "SECRET" },
          middleware: [sign],
        },
      );
      expect(
        await api.getSecrets(client, { headers: { Authorization: "SECRET" } }),
      ).toEqual(REX);
      expect(seen[0].headers["x-signature"]).toBe("SECRET");
      expect(other.seen[0].url).toBe("/secrets?page=2");
      expectNoSecret([other.seen, seen[1]]);
    },
  );

  const MEANING = {
    "if-match": '"1"',
    "if-range": '"2"',
    "last-event-id": "7",
    "content-encoding": "identity",
    "content-range": "bytes 0-13/14",
    "x-idempotency-key": "own",
  };

  async function redirectedAway(status, options, handle) {
    const other = await serve(handle);
    const { client } = await connect(
      api,
      (response) => redirect(response, status, other.baseUrl),
      { auth: { token: "SECRET" }, ...options },
    );
    return { client, seen: other.seen };
  }

  it.each([307, 308])(
    "%i takes what a write means to another origin",
    async (status) => {
      const prefer = (request, next) => {
        request.headers.set("prefer", "return=minimal");
        request.headers.set("x-signed", "SECRET");
        return next(request);
      };
      const { client, seen } = await redirectedAway(status, {
        middleware: [prefer],
      });
      await api.addPet(client, { body: REX, headers: MEANING });
      expect(seen[0].headers).toMatchObject({
        ...MEANING,
        prefer: "return=minimal",
      });
      expectNoSecret(seen);
    },
  );

  it("takes one idempotency key to another origin in every attempt", async () => {
    const { client, seen } = await redirectedAway(
      307,
      { idempotencyKey: "X-Once", retries: 1 },
      (response) => send(response, 503),
    );
    await failure(api.addPet(client, { body: REX }));
    const [first, second] = seen.map(({ headers }) => headers["x-once"]);
    expect([first, second]).toEqual([expect.any(String), first]);
  });

  it("to a GET leaves a write's conditions behind", async () => {
    const { client, seen } = await redirectedAway(303);
    await api.addPet(client, { body: REX, headers: MEANING });
    expect(Object.keys(seen[0].headers).join()).not.toMatch(/if-|content-/);
  });

  describe.each([
    ["a browser", (response) => response],
    [
      "React Native",
      async (response) => {
        const { status, url } = response;
        return new PolyfillResponse(await response.text(), { status, url });
      },
    ],
  ])("that fetch follows by itself, as in %s,", (_, convert) => {
    const following = (url, init) =>
      fetch(url, { ...init, redirect: "follow" }).then(convert);

    it("does not lead to a second POST", async () => {
      const { client, seen } = await redirectedAway(
        303,
        { fetch: following, retries: 1 },
        (response) => send(response, 429),
      );
      expect((await failure(api.charge(client))).status).toBe(429);
      expect(seen).toHaveLength(1);
    });

    it("renews no credential for another origin's 401", async () => {
      const token = vi.fn(() => "t");
      const { client } = await redirectedAway(
        302,
        { fetch: following, auth: { token } },
        (response) => send(response, 401),
      );
      await failure(api.getPet(client, PET));
      expect(token).toHaveBeenCalledOnce();
    });
  });

  it.each([
    [301, "GET"],
    [302, "GET"],
    [303, "GET"],
    [307, "POST"],
    [308, "POST"],
  ])("%i turns a POST into a %s", async (status, method) => {
    const { client, seen } = await connect(api, (response, _, index) =>
      index === 0
        ? redirect(response, status, "/next")
        : send(response, 201, REX),
    );
    await api.addPet(client, { body: REX });
    const sent =
      method === "GET"
        ? ["", undefined]
        : ['{"name":"Rex"}', "application/json"];
    expect([
      seen[1].method,
      seen[1].body,
      seen[1].headers["content-type"],
    ]).toEqual([method, ...sent]);
  });

  it("that takes a POST's body does not lead to a second POST", async () => {
    const { client, seen } = await connect(
      api,
      (response, { method }) =>
        method === "POST"
          ? redirect(response, 303, "/made")
          : send(response, 429),
      { retries: 2 },
    );
    expect((await failure(api.addPet(client, { body: REX }))).status).toBe(429);
    expect(seen.map(({ method }) => method)).toEqual(["POST", "GET"]);
  });

  it("reads a Location in UTF-8, and fails once at a malformed one", async () => {
    const locations = [Buffer.from("/é?q=猫").toString("latin1"), "http://["];
    const { client, seen } = await connect(
      api,
      (response, _, index) => redirect(response, 302, locations[index]),
      { retries: 2 },
    );
    const error = await failure(api.getPet(client, PET));
    expect([error.kind, error.status]).toEqual(["http", 302]);
    expect(seen.map(({ url }) => url)).toEqual([
      "/pets/1",
      "/%C3%A9?q=%E7%8C%AB",
    ]);
  });

  it("is followed twenty times at most", async () => {
    const { client, seen } = await connect(
      api,
      (response, { url }) => redirect(response, 302, url),
      { auth: KEYS, retries: 2 },
    );
    const error = await failure(api.getSecrets(client));
    expect([error.kind, error.status, seen.length]).toEqual(["http", 302, 21]);
    expectNoSecret([error, [...error.headers]]);
  });

  it("is not followed out of HTTP, nor with a body that is spent", async () => {
    const { client, seen } = await connect(api, (response, { method }) =>
      redirect(
        response,
        307,
        method === "GET" ? 'data:application/json,{"name":"Rex"}' : "/next",
      ),
    );
    expect((await failure(api.getPet(client, PET))).status).toBe(307);
    expect(
      (await failure(api.putFile(client, { body: new Blob(["a"]).stream() })))
        .status,
    ).toBe(307);
    expect(seen).toHaveLength(2);
  });
});

describe("an error holds no credential", () => {
  const echo =
    (status) =>
    (response, { url, headers }) =>
      send(response, status, { url, headers });

  it.each([
    ["network", (response) => response.destroy(), {}],
    ["timeout", () => {}, { timeoutMs: 20 }],
    ["http", echo(401), {}],
    ["invalid-response", echo(200), { drift: "reject" }],
    [
      "http",
      echo(401),
      {
        auth: {},
        headers: {
          Authorization: "Bearer SECRET-token",
          "X-Api-Key": "SECRET-key",
        },
      },
    ],
    ["invalid-request", undefined, { auth: { token: "SECRET\n" } }],
    ["invalid-request", undefined, { auth: { ...KEYS, cookieKey: "SECRET;" } }],
    [
      "invalid-request",
      undefined,
      { headers: { "x-key": "SECRET\0" }, auth: {} },
    ],
    [
      "network",
      undefined,
      {
        fetch: (url) =>
          Promise.reject(
            Object.assign(new Error(url, { cause: url }), { url }),
          ),
      },
    ],
  ])("of kind %s", async (kind, handle, options) => {
    const { client } = await connect(api, handle, { auth: KEYS, ...options });
    const error = await failure(api.getSecrets(client));
    expect(error.kind).toBe(kind);
    expectNoSecret(error);
  });

  it.each([
    ['{"title":"SECRET\\/a\\u002Bb"}', '{"title":"***"}'],
    [
      '{"title":"a \\"SECRET%2Fa%2Bb\\"", "n": 1.0}',
      '{"title":"a \\"***\\"", "n": 1.0}',
    ],
    [
      '{"title":"{\\"a\\":\\"SECRET\\\\/a+b\\"}"}',
      '{"title":"{\\"a\\":\\"***\\"}"}',
    ],
    ['{"title":"SECRET%2fa%2bb"}', '{"title":"***"}'],
    ['{"title":"SECRET%252Fa%252Bb"}', '{"title":"***"}'],
    ['{"title":"No","SECRET/a+b" :1}', '{"title":"No","***" :1}'],
    ["<p>SECRET&#x2F;a&#43;b &amp; c</p>", "<p>*** &amp; c</p>"],
    ["/next?a=b%2B&key=SECRET/a%20b", "/next?a=b%2B&key=***"],
    ['{"title":"SECRET\\/a+b', '{"title":"***'],
    ['bad key "SECRET/a+b": unknown', 'bad key "***": unknown'],
  ])("where the server echoes it as %s, or in a header", async (body, text) => {
    const headers = {
      "x-plain": "bad SECRET/a+b",
      "x-escaped": "SECRET\\/a+b",
    };
    const { client } = await connect(
      api,
      (response) => send(response, 401, body, headers),
      { auth: { token: "SECRET/a+b" } },
    );
    const error = await failure(api.getPet(client, PET));
    expect([error.text, error.headers.get("x-plain")]).toEqual([
      text,
      "bad ***",
    ]);
    expectNoSecret([error, [...error.headers]]);
  });

  /** What an error shows of a body that a server sends. */
  async function echoed(body, options, call = {}) {
    const answer = () => Response.json(body, { status: 418 });
    const { client } = recording(api, options, answer);
    const error = await failure(api.addPet(client, { body: REX, ...call }));
    return JSON.parse(error.text);
  }

  const signing = (request, next) => {
    request.headers.set("authorization", "Bearer k7x");
    return next(request);
  };

  it.each([
    ["k7x9", { baseUrl: "http://shop.test?code=k7x9" }],
    ["k7x9", { headers: { Cookie: "theme=dark; a=k7x9" } }],
    ["4821", { headers: { "X-Pin": "4821" } }],
    ["Otter", { headers: { "X-Shop": "Otter" } }],
    [
      "bot12345:ABC-DEF1234",
      { baseUrl: "http://shop.test/bot12345:ABC-DEF1234/v1" },
    ],
    ["k7x", {}, { body: { name: "Rex", owner: { password: "k7x" } } }],
    ["kxy", { headers: { Cookie: "sid=kxy" } }],
    ["unlisted", { headers: { "X-Shop": "unlisted" } }],
    ["k7x", { auth: { token: "k7x" } }],
    ["k7x", { middleware: [signing] }],
    ["k7x", {}, { query: { access_token: "k7x" } }],
    ["k7x", {}, { headers: { "Private-Token": "k7x" } }],
    ["k7x", {}, { body: { name: "Rex", password: "k7x" } }],
    ["é😀 <", {}, { query: { api_key: "é😀 <" } }],
  ])("where it is %s, sent by %j %j", async (secret, options, call) => {
    const body = {
      [`${secret}!`]: `bad ${secret}.`,
      url: `a%3D${encodeURIComponent(secret)}`,
    };
    const key =
      secret === "kxy" || secret === "unlisted" ? `${secret}!` : "***!";
    expect(await echoed(body, options, call)).toEqual({
      [key]: "bad ***.",
      url: "a%3D***",
    });
  });

  it.each(["é-", "\\", "%41~1&amp;"])(
    "where it is %s many times over",
    async (part) => {
      const password = part.repeat(8192);
      expect(await echoed([password], {}, { body: { password } })).toEqual([
        "***",
      ]);
    },
  );

  it("where it is very short, and stands beside its name", async () => {
    const options = {
      baseUrl: "http://shop.test?k=ab",
      headers: { Cookie: "s=cd" },
    };
    expect(await echoed(["/?k=ab", "s=cd", "ab cd"], options)).toEqual([
      "/?***",
      "***",
      "ab cd",
    ]);
  });

  it("and leaves what only looks like one", async () => {
    const body = [
      "invalid_key",
      "monkey",
      2,
      "en",
      "2023-06-01",
      "cursor-1234",
      "true",
    ];
    const headers = {
      "x-level": "2",
      "x-language": "en",
      "api-version": "2023-06-01",
    };
    const query = { page_token: "cursor-1234", with_secret: true };
    expect(
      await echoed(body, { auth: { token: "key" }, headers }, { query }),
    ).toEqual(body);
  });

  it("in the cause of a network failure, which is otherwise left as it is", async () => {
    const fetch = (url) =>
      Promise.reject(Object.assign(new Error("Down"), { url }));
    const causeAt = async (baseUrl) =>
      (
        await failure(
          api.getPet(recording(api, { baseUrl, fetch }).client, PET),
        )
      ).cause;
    expectNoSecret(await causeAt("http://shop.test?code=SECRET-1"));
    expect((await causeAt("http://shop.test")).url).toBe(
      "http://shop.test/pets/1",
    );
  });

  it("in the path of an issue or of a drift report", async () => {
    const schema = {
      type: "object",
      additionalProperties: { type: "integer" },
    };
    const responses = {
      200: { description: "Uses", content: { "application/json": { schema } } },
    };
    const { api: keyed } = await clientFor(
      openapi({
        paths: { "/uses": { get: { operationId: "getUses", responses } } },
      }),
    );
    const onDrift = vi.fn();
    const { client } = recording(
      keyed,
      { headers: { "x-shop": "SECRET/a" }, drift: "reject", onDrift },
      () => Response.json({ "SECRET/a": "many" }),
    );
    const error = await failure(keyed.getUses(client));
    expect([error.issues[0].path, onDrift.mock.calls.length]).toEqual([
      ["***"],
      1,
    ]);
    expectNoSecret([error, onDrift.mock.calls]);
  });

  it("and keeps the keys of a body", async () => {
    const { client } = await connect(
      api,
      (response) => send(response, 401, { title: "No", password: "password" }),
      { auth: { token: "password" } },
    );
    expect((await failure(api.getPet(client, PET))).body).toEqual({
      title: "No",
      password: "***",
    });
  });

  it("in a declared body, though a success is left as it came", async () => {
    const { client } = await connect(
      api,
      (response, { headers }, index) =>
        send(response, index === 0 ? 401 : 200, {
          title: headers.authorization,
          name: headers.authorization,
        }),
      { auth: { token: "SECRET-token" } },
    );
    expect((await failure(api.getPet(client, PET))).body.title).toBe(
      "Bearer ***",
    );
    expect((await api.getPet(client, PET)).name).toBe("Bearer SECRET-token");
  });
});

it.each([
  [
    {},
    "answered 401, and no credential was sent by the client (see auth.token). It says: No",
  ],
  [{ auth: { token: "" } }, "no credential was sent"],
  [{ headers: { "x-app": "pet-shop-app" } }, "no credential was sent"],
  [{ auth: { token: "t" } }, "answered 401. It says"],
  [{ headers: { authorization: "t" } }, "answered 401. It says"],
])("a 401 for %j says: %s", async (options, message) => {
  const answer = () => Response.json({ title: "No" }, { status: 401 });
  const { client } = recording(api, options, answer);
  expect((await failure(api.getPet(client, PET))).message).toContain(message);
});

it("logs a client without its credentials, and lets it be spread", async () => {
  const { client, sent } = recording(api, {
    auth: { token: "SECRET" },
    headers: { "x-tenant": "SECRET" },
    baseUrl: "http://shop.test?key=SECRET",
  });
  const copy = { ...client, timeoutMs: 1234 };
  const login = { ...client, baseUrl: "http://ann:SECRET@shop.test/v1" };
  for (const end of ["?user=a@b.test&key=SECRET", "/SECRET-0123456789/v1"])
    expectNoSecret({ ...client, baseUrl: `http://shop.test${end}` });
  expectNoSecret([client, copy, login, JSON.stringify([client, copy, login])]);
  expect(JSON.stringify(login)).toContain("http://***@shop.test/v1");
  expect(inspect(copy)).toContain("1234");
  await api.getPet(copy, PET);
  expect(sent[0].headers.get("authorization")).toBe("Bearer SECRET");
});
