import { inspect } from "node:util";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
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
const POST = { body: REX };
const PUT = { body: new Blob(["a"]) };
const answer = (status, headers) => Response.json(REX, { status, headers });

describe("after a 401", () => {
  const wanting =
    (token) =>
    (response, { headers }) =>
      send(
        response,
        headers.authorization === `Bearer ${token}` ? 201 : 401,
        REX,
      );
  const renewing = () => vi.fn(({ rejected }) => (rejected ? "new" : "old"));

  it("a call is sent again with another credential, and its body", async () => {
    const token = renewing();
    const { client, seen } = await connect(api, wanting("new"), {
      auth: { token },
    });
    expect(await api.addPet(client, POST)).toEqual(REX);
    expect(seen.map(({ body }) => JSON.parse(body))).toEqual([REX, REX]);
    const rest = { scopes: [], signal: expect.any(AbortSignal) };
    expect(token.mock.calls).toEqual([
      [{ rejected: undefined, ...rest }],
      [{ rejected: "old", ...rest }],
    ]);
  });

  it("a function that had nothing at first is asked again", async () => {
    const token = vi.fn().mockReturnValueOnce(undefined).mockReturnValue("new");
    const { client } = await connect(api, wanting("new"), { auth: { token } });
    expect(await api.addPet(client, POST)).toEqual(REX);
  });

  it.each([
    ["the same token", { token: () => "old" }, {}, 1],
    [
      "an equal login",
      { login: () => ({ username: "a", password: "b" }) },
      {},
      1,
    ],
    [
      "nothing",
      { token: ({ rejected }) => (rejected ? undefined : "old") },
      {},
      1,
    ],
    [
      "ever new tokens",
      { token: ({ rejected = "" }) => `${rejected}x` },
      {},
      2,
    ],
    [
      "a token that the call overrides",
      { token: renewing() },
      { headers: { Authorization: "own" } },
      1,
    ],
  ])("a function that gives %s", async (_, auth, options, requests) => {
    const { client, seen } = await connect(api, wanting("none"), {
      auth,
      retries: 2,
    });
    const error = await failure(api.getSecrets(client, options));
    expect([error.status, seen.length]).toEqual([401, requests]);
  });

  it("a stream is not sent again, but the function hears of the refusal", async () => {
    const token = renewing();
    const { client, seen } = await connect(api, wanting("new"), {
      auth: { token },
    });
    const error = await failure(
      api.putFile(client, { body: PUT.body.stream() }),
    );
    expect([
      error.status,
      seen.length,
      token.mock.lastCall[0].rejected,
    ]).toEqual([401, 1, "old"]);
  });

  it("from another origin, which saw no credential, nothing is asked", async () => {
    const token = renewing();
    const { baseUrl: location } = await serve(wanting("none"));
    const { client } = await connect(
      api,
      (response) => send(response, 302, "", { location }),
      { auth: { token } },
    );
    expect((await failure(api.getPet(client, PET))).status).toBe(401);
    expect(token).toHaveBeenCalledOnce();
  });
});

it("tells a credential function its scopes and its deadline, and shows it no other secret", async () => {
  const { api: scoped } = await clientFor(
    openapi({
      paths: {
        "/a": {
          get: {
            operationId: "read",
            security: [
              { oauth: ["admin"], key: [] },
              { oauth: ["read", "list"] },
            ],
            responses: { 204: { description: "Done" } },
          },
        },
      },
      components: {
        securitySchemes: {
          oauth: { type: "oauth2", flows: {} },
          key: { type: "apiKey", in: "header", name: "key" },
        },
      },
    }),
  );
  const oauth = vi.fn(() => new Promise(() => {}));
  for (const auth of [{ oauth }, { oauth, key: "SECRET" }]) {
    await failure(
      scoped.read(recording(scoped, { auth, timeoutMs: 1 }).client),
    );
  }
  const contexts = oauth.mock.calls.flat();
  expect(
    contexts.map(({ scopes, signal }) => [scopes, signal.aborted]),
  ).toEqual([
    [["read", "list"], true],
    [["admin"], true],
  ]);
  expect(inspect(contexts, { depth: null })).not.toContain("SECRET");
});

it("retries an OPTIONS, and follows its 303 with a GET", async () => {
  const options = {
    operationId: "ask",
    responses: { 200: { description: "Done" } },
  };
  const { api: asking } = await clientFor(
    openapi({ paths: { "/a": { options } } }),
  );
  const answers = [answer(503), answer(303, { location: "/b" }), answer(200)];
  const { client, sent } = recording(asking, { retries: 1 }, () =>
    answers.shift(),
  );
  await asking.ask(client);
  expect(sent.map(({ method }) => method)).toEqual([
    "OPTIONS",
    "OPTIONS",
    "GET",
  ]);
});

describe("on a clock", () => {
  beforeEach(() =>
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] }),
  );
  afterEach(() => vi.useRealTimers());

  /** The requests of one call. `respond` is a status, or gets each request. */
  async function requestsOf(operation, options, clientOptions, respond = 503) {
    const { client, sent } = recording(
      api,
      { retries: 2, ...clientOptions },
      typeof respond === "number" ? () => answer(respond) : respond,
    );
    const pending = api[operation](client, options).result();
    await vi.runAllTimersAsync();
    await pending;
    return sent;
  }

  const valuesOf = (sent, name) => sent.map(({ headers }) => headers.get(name));
  const dropped = () => Promise.reject(new Error("Dropped"));

  it("gives a POST one idempotency key for all its attempts, and the next call another", async () => {
    const keysOf = async () =>
      valuesOf(
        await requestsOf("addPet", POST, { idempotencyKey: true }, dropped),
        "idempotency-key",
      );
    const [first, second] = [await keysOf(), await keysOf()];
    expect(first).toEqual(Array(3).fill(first[0]));
    expect(first[0]).toMatch(/^[\da-f-]{36}$/);
    expect(second[0]).not.toBe(first[0]);
  });

  it.each([
    [
      "addPet",
      { ...POST, headers: { "X-Once": "own" } },
      ["own", "own", "own"],
    ],
    ["addPet", { ...POST, idempotencyKey: false }, [null]],
    ["getPet", PET, [null, null, null]],
    ["purgePets", {}, [null]],
  ])(
    "with a named key, %s of %j sends %j",
    async (operation, options, keys) => {
      const sent = await requestsOf(operation, options, {
        idempotencyKey: "x-once",
      });
      expect(valuesOf(sent, "x-once")).toEqual(keys);
    },
  );

  const ifMatch = { headers: { "If-Match": '"1"' } };
  const addIfMatch = (request, next) => next(new Request(request, ifMatch));
  const always = { retry: { when: () => true } };

  it.each([
    [1, "putFile", { ...PUT, ...ifMatch }, {}, 503],
    [1, "putFile", { ...PUT, ...ifMatch }, always, dropped],
    [1, "putFile", { ...PUT, headers: { "If-None-Match": "*" } }, {}, dropped],
    [1, "putFile", PUT, ifMatch, 503],
    [1, "putFile", PUT, { middleware: [addIfMatch] }, 503],
    [1, "addPet", { ...POST, ...ifMatch }, { idempotencyKey: true }, 503],
    [3, "putFile", { ...PUT, ...ifMatch }, {}, 429],
    [3, "getPet", { ...PET, ...ifMatch }, {}, 503],
  ])("makes %i attempts of a conditional %s (%#)", async (count, ...call) => {
    expect(await requestsOf(...call)).toHaveLength(count);
  });

  it("retries a write that timed out before anything was sent", async () => {
    const never = new Promise(() => {});
    const token = vi.fn().mockReturnValueOnce(never).mockReturnValue("late");
    const options = { ...POST, ...ifMatch };
    const sent = await requestsOf("addPet", options, { auth: { token } });
    expect(valuesOf(sent, "authorization")).toEqual(["Bearer late"]);
  });

  it("does not send a bodiless POST again once a redirect has answered it", async () => {
    const sent = await requestsOf("charge", {}, always, ({ method }) =>
      method === "POST" ? answer(303, { location: "/made" }) : answer(429),
    );
    expect(sent.map(({ method }) => method)).toEqual(["POST", "GET"]);
  });

  it.each([
    [true, 409, 3],
    [false, 429, 1],
    [undefined, 429, 3],
    [undefined, 409, 1],
  ])(
    "a predicate that gives %s for a %i leads to %i attempts",
    async (verdict, status, count) => {
      const when = vi.fn(() => verdict);
      expect(
        await requestsOf("addPet", POST, { retry: { when } }, status),
      ).toHaveLength(count);
      expect(when.mock.calls[0]).toEqual([
        expect.objectContaining({ status }),
        {
          operation: "addPet",
          method: "POST",
          path: "/pets",
          attempt: 1,
          byDefault: status === 429,
        },
      ]);
    },
  );

  it("takes a call's predicate before the client's, and asks none about a spent stream", async () => {
    const never = { ...PET, retry: { when: () => false } };
    expect(await requestsOf("getPet", never, always)).toHaveLength(1);
    expect(
      await requestsOf("putFile", { body: PUT.body.stream() }, always),
    ).toHaveLength(1);
  });

  it("numbers attempts for middleware, and spends no retry on a replay", async () => {
    const contexts = [];
    const statuses = [503, 401, 503, 200];
    await requestsOf(
      "getPet",
      PET,
      {
        auth: { token: ({ rejected }) => (rejected ? "new" : "old") },
        middleware: [
          (request, next, context) => (contexts.push(context), next(request)),
        ],
      },
      () => answer(statuses.shift()),
    );
    expect(contexts).toEqual(
      [1, 2, 3, 4].map((attempt) => ({
        operation: "getPet",
        path: "/pets/{id}",
        attempt,
      })),
    );
  });
});
