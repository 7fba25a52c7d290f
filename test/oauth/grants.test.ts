import { existsSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { connect, failure, send, serve } from "../client/support.js";
import { clientFor } from "../support/client.js";
import {
  NODE_PROJECT,
  openapi,
  typeErrors,
  writeFiles,
} from "../support/project.js";
import { readOperation } from "../support/read.js";
import { clientWith } from "./support.js";

const LOGIN = { clientId: "id", clientSecret: "top secret/value" };
const USER = { clientId: "id", refreshToken: "refresh-token-0" };
let root, api;

beforeAll(async () => {
  ({ root, api } = await clientWith({
    type: "oauth2",
    flows: {
      clientCredentials: { tokenUrl: "/token?v=2", scopes: {} },
      authorizationCode: {
        tokenUrl: "/token",
        refreshUrl: "/refresh",
        scopes: {},
      },
    },
  }));
});

function issue(response, _, count) {
  send(response, 200, {
    access_token: `access-token-${count}`,
    refresh_token: `refresh-token-${count}`,
    expires_in: "3600",
  });
}

/** One server for the API and its tokens. `grant` answers a token request, and gets its number from 1. */
async function setUp(oauth, grant = issue, options = {}) {
  const asked = [];
  const used = [];
  const handle = (response, request) => {
    if (request.url !== "/pets") {
      const form = Object.fromEntries(new URLSearchParams(request.body));
      return grant(response, request, asked.push({ ...request, form }));
    }
    used.push(
      request.headers.authorization.replace("Bearer access-token-", ""),
    );
    send(response, 204);
  };
  const { client } = await connect(api, handle, {
    auth: { oauth },
    ...options,
  });
  return { client, asked, used };
}

function clock() {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  return (seconds) => vi.setSystemTime(Date.now() + seconds * 1000);
}

it("asks the spec's URL with the client's fetch, and with nothing that is meant for the API", async () => {
  const paths = [];
  const fetch = vi.fn(globalThis.fetch);
  const oauth = api.clientCredentials({
    ...LOGIN,
    scopes: ["b", "a"],
    parameters: { audience: "pets" },
  });
  const { client, asked } = await setUp(oauth, issue, {
    fetch,
    headers: { "x-tenant": "acme" },
    middleware: [
      (request, next, { path }) => (paths.push(path), next(request)),
    ],
  });
  await api.listPets(client);
  await api.addPet(client);
  expect(asked).toMatchObject([
    {
      url: "/token?v=2",
      headers: { authorization: `Basic ${btoa("id:top+secret%2Fvalue")}` },
    },
  ]);
  expect(asked[0].form).toEqual({
    grant_type: "client_credentials",
    scope: "a b",
    audience: "pets",
  });
  expect(asked[0].headers["x-tenant"]).toBeUndefined();
  expect([fetch.mock.calls.length, paths]).toEqual([3, ["/pets", "/pets"]]);
});

it("moves the secret to the body for a server that refuses Basic, and remembers that", async () => {
  const { client, asked } = await setUp(
    api.clientCredentials(LOGIN),
    (response, request, count) =>
      request.headers.authorization
        ? send(response, 400, { error: "invalid_client" })
        : issue(response, request, count),
  );
  await api.listPets(client);
  await api.addPet(client);
  expect(asked.map(({ form }) => form.client_secret)).toEqual([
    undefined,
    LOGIN.clientSecret,
    LOGIN.clientSecret,
  ]);
});

it.each([
  ["invalid_request", "invalid_client", "invalid_request"],
  ["unauthorized_client", "invalid_client", "unauthorized_client"],
  ["invalid_client", "invalid_scope", "invalid_scope"],
])(
  "after %s by Basic and %s in the body, reports %s",
  async (first, second, reported) => {
    const { client } = await setUp(
      api.clientCredentials(LOGIN),
      (response, _, count) =>
        send(response, 400, { error: count === 1 ? first : second }),
    );
    expect((await failure(api.listPets(client))).cause.json.error).toBe(
      reported,
    );
  },
);

it.each([
  ["bearer", undefined],
  ["bot", undefined],
  [
    "DPoP",
    expect.stringContaining('token_type: Expected "Bearer", got "DPoP"'),
  ],
  ["mac", expect.stringContaining('got "mac"')],
])(
  "sends a token of type %s only if that is a bearer's",
  async (type, message) => {
    const { client, used } = await setUp(
      api.clientCredentials(LOGIN),
      (response) =>
        send(response, 200, {
          access_token: "access-token-1",
          token_type: type,
        }),
    );
    const { error } = await api.listPets(client).result();
    expect([error?.message, used]).toEqual([message, message ? [] : ["1"]]);
  },
);

it("renews a token before it expires, and uses the old one while renewing fails", async () => {
  const pass = clock();
  const { client, used } = await setUp(
    api.clientCredentials(LOGIN),
    (response, request, count) =>
      count > 2 ? send(response, 503) : issue(response, request, count),
  );
  for (const seconds of [0, 3500, 50, 3550]) {
    pass(seconds);
    await api.listPets(client);
  }
  expect(used).toEqual(["1", "1", "2", "2"]);
  pass(60);
  expect((await failure(api.listPets(client))).cause.status).toBe(503);
});

it("does not hold a call that has a token for a renewal that hangs", async () => {
  const pass = clock();
  const { client, used } = await setUp(
    api.clientCredentials(LOGIN),
    (response, request, count) =>
      count === 1 && issue(response, request, count),
  );
  await api.listPets(client);
  pass(3550);
  await api.listPets(client);
  expect(used).toEqual(["1", "1"]);
});

it("keeps the client's init for a token request, but for caching", async () => {
  const fetch = vi.fn(globalThis.fetch);
  const init = {
    keepalive: true,
    cache: "force-cache",
    next: { revalidate: 60 },
  };
  const { client } = await setUp(api.clientCredentials(LOGIN), issue, {
    fetch,
    init,
  });
  await api.listPets(client);
  const [[, ofToken], [, ofCall]] = fetch.mock.calls;
  expect([ofToken.keepalive, ofToken.cache, ofToken.next]).toEqual([
    true,
    undefined,
    undefined,
  ]);
  expect(ofCall).toMatchObject(init);
});

it("resolves a relative token URL against the API's server, not an operation's own", async () => {
  const tokens = await serve((response) => issue(response, undefined, 1));
  const files = await serve((response) => send(response, 204));
  const get = {
    operationId: "getFile",
    servers: [{ url: files.baseUrl }],
    security: [{ oauth: [] }],
    responses: { 204: { description: "Done" } },
  };
  const flows = { clientCredentials: { tokenUrl: "/token", scopes: {} } };
  const { api: split } = await clientWith(
    { type: "oauth2", flows },
    { servers: [{ url: tokens.baseUrl }], paths: { "/file": { get } } },
  );
  const oauth = split.clientCredentials(LOGIN);
  await split.getFile(split.createClient({ auth: { oauth } }));
  expect([tokens, files].map(({ seen }) => seen.map(({ url }) => url))).toEqual(
    [["/token"], ["/file"]],
  );
});

it("retries a token request that fails or passes the client's deadline", async () => {
  const { client, used } = await setUp(
    api.clientCredentials(LOGIN),
    (response, request, count) => count > 1 && issue(response, request, count),
    { retries: 1, timeoutMs: 300 },
  );
  await api.listPets(client, { timeoutMs: 20_000 });
  expect(used).toEqual(["2"]);
});

it("lets one call abort without failing those that share its request", async () => {
  const controller = new AbortController();
  const { client, used } = await setUp(api.refreshToken(USER), (...args) => {
    controller.abort();
    issue(...args);
  });
  const aborted = failure(api.listPets(client, { signal: controller.signal }));
  await api.listPets(client);
  expect([(await aborted).name, used]).toEqual(["AbortError", ["1"]]);
});

it("keeps a rotated refresh token that could not be stored", async () => {
  const onRefresh = vi.fn().mockRejectedValueOnce(new Error("Disk full"));
  const { client, asked } = await setUp(
    api.refreshToken({ ...USER, onRefresh }),
  );
  expect((await failure(api.listPets(client))).message).toContain("Disk full");
  await api.listPets(client);
  expect(asked.map(({ url, form }) => [url, form.refresh_token])).toEqual([
    ["/refresh", "refresh-token-0"],
    ["/refresh", "refresh-token-1"],
  ]);
  expect(onRefresh.mock.calls).toEqual([
    ["refresh-token-1"],
    ["refresh-token-2"],
  ]);
});

it.each([
  [
    "an echo",
    400,
    ({ body, headers }) => ({
      error: `${body} ${headers.authorization} ${LOGIN.clientSecret}`,
    }),
  ],
  [
    "a failure with status 200",
    200,
    () => ({ error: "no", refresh_token: "refresh-token-1" }),
  ],
  [
    "an answer without an access token",
    200,
    () => ({ refresh_token: "refresh-token-1" }),
  ],
  ["a form", 200, () => "refresh_token=refresh-token-1"],
])("shows no secret in the error for %s", async (_, status, bodyFor) => {
  for (const clientAuthentication of ["basic", "body"]) {
    const oauth = api.refreshToken({ ...USER, ...LOGIN, clientAuthentication });
    const { client } = await setUp(oauth, (response, request) =>
      send(response, status, bodyFor(request)),
    );
    const error = await failure(api.listPets(client));
    expect(error.cause.status).toBe(status);
    expect(inspect(error, { depth: 9 })).not.toMatch(
      /top.secret|refresh-token-|aWQ6/,
    );
  }
});

it("follows no redirect with its secrets", async () => {
  const other = await serve();
  const { client } = await setUp(api.refreshToken(USER), (response) =>
    send(response, 307, "", { location: other.baseUrl }),
  );
  expect((await failure(api.listPets(client))).cause.status).toBe(307);
  expect(other.seen).toEqual([]);
});

it("takes a tokenUrl, also where a program asks for the token itself", async () => {
  const { baseUrl } = await serve(issue);
  const oauth = api.clientCredentials({ ...LOGIN, tokenUrl: baseUrl });
  expect(await oauth({ scopes: [] })).toBe("access-token-0");
});

it.each([
  [{ clientSecret: undefined }, "Expected a clientSecret"],
  [{ tokenUrl: "/{tenant}/token" }, "without {variables}"],
  [{ tokenUrl: "file:///token" }, "an http(s) tokenUrl"],
])("refuses %o", async (options, message) => {
  const { client, asked } = await setUp(
    api.clientCredentials({ ...LOGIN, ...options }),
  );
  expect((await failure(api.listPets(client))).message).toContain(message);
  expect(asked).toEqual([]);
});

it("reads the URL of a Swagger 2.0 scheme", async () => {
  const oauth = { type: "oauth2", flow: "application", tokenUrl: "/token" };
  const reading = await readOperation(
    {},
    { swagger: "2.0", securityDefinitions: { oauth } },
  );
  expect(reading.api.securitySchemes[0].oauth).toEqual({
    tokenUrl: "/token",
    refreshUrl: "/token",
  });
});

it("compiles, and is emitted only for an OAuth scheme", async () => {
  writeFiles(root, {
    "use.ts": `
      import { createClient } from "./client/index.js";
      import { refreshToken } from "./client/oauth.js";
      createClient({ auth: { oauth: refreshToken({ clientId: "a", refreshToken: "b", onRefresh: (token) => token.length }) } });`,
  });
  expect(typeErrors(root, NODE_PROJECT)).toEqual([]);
  const securitySchemes = { token: { type: "http", scheme: "bearer" } };
  const plain = await clientFor(openapi({ components: { securitySchemes } }));
  expect(existsSync(join(plain.root, "client/oauth.ts"))).toBe(false);
});
