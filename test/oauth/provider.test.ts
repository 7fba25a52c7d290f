// Tokens from a real authorization server, which the API then looks up.
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { connect, failure, send } from "../client/support.js";
import { clientWith } from "./support.js";

const clientSecret = "a secret: 100% +odd/";
const server = createServer();
let provider, api;

function registration(id, method) {
  return {
    client_id: id,
    token_endpoint_auth_method: method,
    ...(method !== "none" && { client_secret: clientSecret }),
    grant_types: [
      "authorization_code",
      "refresh_token",
      ...(method === "none" ? [] : ["client_credentials"]),
    ],
    redirect_uris: ["http://127.0.0.1/callback"],
  };
}

beforeAll(async () => {
  // It warns of each setting that is left as it is for development.
  for (const level of ["warn", "info"])
    vi.spyOn(console, level).mockImplementation(() => {});
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${server.address().port}`;
  provider = new Provider(issuer, {
    clients: [
      registration("my:service", "client_secret_basic"),
      registration("poster", "client_secret_post"),
      registration("app", "none"),
    ],
    scopes: ["offline_access", "read", "write"],
    features: { clientCredentials: { enabled: true } },
    rotateRefreshToken: true,
  });
  server.on("request", provider.callback());
  ({ api } = await clientWith({
    type: "openIdConnect",
    openIdConnectUrl: `${issuer}/.well-known/openid-configuration`,
  }));
});

afterAll(() => {
  server.close();
  server.closeAllConnections();
});

const tokenOf = ({ headers }) => headers.authorization.replace("Bearer ", "");
const find = async (token) =>
  (await provider.ClientCredentials.find(token)) ??
  provider.AccessToken.find(token);

function connectWith(oauth) {
  const handle = async (response, request) => {
    const token = await find(tokenOf(request));
    const scope = request.method === "GET" ? "read" : "write";
    send(response, token ? (token.scopes.has(scope) ? 204 : 403) : 401);
  };
  return connect(api, handle, { auth: { oauth } });
}

/** What a user's consent leaves a program with. */
async function grantedRefreshToken(clientId) {
  const scope = "offline_access read write";
  const grant = new provider.Grant({ accountId: "ann", clientId });
  grant.addOIDCScope(scope);
  return new provider.RefreshToken({
    accountId: "ann",
    client: await provider.Client.find(clientId),
    grantId: await grant.save(),
    gty: "authorization_code",
    scope,
  }).save();
}

it.each([
  ["my:service", undefined],
  ["poster", "body"],
])(
  "gets a token for each operation's scopes as %s",
  async (clientId, clientAuthentication) => {
    const { client, seen } = await connectWith(
      api.clientCredentials({ clientId, clientSecret, clientAuthentication }),
    );
    await Promise.all([1, 2, 3].map(() => api.listPets(client)));
    await api.addPet(client, { body: {} });
    const tokens = await Promise.all([...new Set(seen.map(tokenOf))].map(find));
    expect(tokens.map(({ scope }) => scope)).toEqual(["read", "write"]);
  },
);

it("says why the server refuses a client", async () => {
  const { client, seen } = await connectWith(
    api.clientCredentials({ clientId: "poster", clientSecret: "wrong" }),
  );
  const error = await failure(api.listPets(client));
  expect(error.message).toContain("client authentication failed");
  expect([error.kind, error.cause.json.error, seen]).toEqual([
    "invalid-request",
    "invalid_client",
    [],
  ]);
});

it.each([
  ["app", undefined],
  ["my:service", clientSecret],
])(
  "replaces a revoked token of %s once, and hands on each rotation",
  async (clientId, secret) => {
    const stored = [await grantedRefreshToken(clientId)];
    const { client, seen } = await connectWith(
      api.refreshToken({
        clientId,
        clientSecret: secret,
        refreshToken: stored[0],
        onRefresh: (token) => stored.push(token),
      }),
    );
    await api.listPets(client);
    await (await find(tokenOf(seen[0]))).destroy();
    await Promise.all(
      [1, 2, 3].map((id) => api.addPet(client, { body: { id } })),
    );

    const bodies = seen.slice(1).map(({ body }) => JSON.parse(body).id);
    expect(bodies.sort()).toEqual([1, 1, 2, 2, 3, 3]);
    expect(new Set(stored).size).toBe(3);
    expect((await provider.RefreshToken.find(stored[2])).isValid).toBe(true);
  },
);
