import { setTimeout as delay } from "node:timers/promises";
import nodeFetch from "node-fetch";
import { Agent, fetch as undiciFetch } from "undici";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { Response as PolyfillResponse } from "whatwg-fetch";
import {
  collect,
  connect,
  failure,
  PET,
  recording,
  REX,
  send,
  shop,
} from "./support.js";

const { api } = await shop();
const LINES = { "content-type": "application/jsonl" };

/** Answers as whatwg-fetch and React Native do, with no `body`. */
async function polyfillFetch(url, init) {
  const response = await fetch(url, init);
  const { status, headers } = response;
  return new PolyfillResponse(await response.text(), {
    status,
    headers: [...headers],
  });
}

const mark = (request, next) => {
  request.headers.set("x-via", "layer");
  return next(request);
};
const rebuild = (request, next) =>
  next(
    new Request(request, { headers: [...request.headers, ["x-via", "layer"]] }),
  );

describe.each([
  ["undici", undiciFetch],
  ["node-fetch", nodeFetch],
  ["whatwg-fetch", polyfillFetch],
])("with %s", (_, fetch) => {
  it.each([[[]], [[mark]], [[rebuild]]])(
    "a body passes middleware and a redirect (%#)",
    async (middleware) => {
      const { client, seen } = await connect(
        api,
        (response, { url }) =>
          url === "/next"
            ? send(response, 201, REX)
            : send(response, 307, "", { location: "/next" }),
        { fetch, middleware, auth: { token: "t" } },
      );
      const result = await api.addPet(client, { body: REX }).result();
      expect([result.data, result.headers]).toEqual([REX, expect.any(Headers)]);
      expect(seen[1]).toMatchObject({
        body: '{"name":"Rex"}',
        headers: {
          authorization: "Bearer t",
          "content-length": "14",
          ...(middleware.length > 0 && { "x-via": "layer" }),
        },
      });
    },
  );

  it("files, streams, empty answers and failures work", async () => {
    const answers = [
      [204],
      [200, "abc"],
      [200, '{"name":"Rex"}\n', LINES],
      [404, { id: "1" }],
    ];
    const { client, seen } = await connect(
      api,
      (response, _, index) => send(response, ...answers[index]),
      { fetch },
    );
    await api.addPhotos(client, { body: { cover: new Blob(["pixels"]) } });
    expect(seen[0].body).toContain("pixels");
    expect(await (await api.getFile(client)).text()).toBe("abc");
    expect(await collect(await api.getFeed(client))).toEqual([REX]);
    expect((await failure(api.getPet(client, PET))).body).toEqual({ id: "1" });
  });

  it("a stalled body times out, and its connection closes", async () => {
    const { client, seen } = await connect(
      api,
      (response) => response.write("{"),
      { fetch, timeoutMs: 100 },
    );
    expect((await failure(api.getPet(client, PET))).kind).toBe("timeout");
    await seen[0]?.closed;
  });
});

describe("node-fetch", () => {
  it("streams an answer, and closes it when the loop is left", async () => {
    const { client, seen } = await connect(
      api,
      (response) => response.writeHead(200, LINES).write('{"name":"Rex"}\n'),
      { fetch: nodeFetch },
    );
    const items = await api.getFeed(client);
    expect((await items.next()).value).toEqual(REX);
    await items.return();
    await seen[0].closed;
  });

  it("is refused a long stream, which it would send as a word", async () => {
    const { client, seen } = await connect(api, undefined, {
      fetch: nodeFetch,
    });
    const body = (async function* () {
      yield await delay(80, REX);
    })();
    const error = await failure(api.sendFeed(client, { body }));
    expect([error.kind, seen]).toEqual(["invalid-request", []]);
  });
});

describe("init", () => {
  it.each([[[]], [[mark]], [[rebuild]]])(
    "reaches fetch, a call's over the client's (%#)",
    async (middleware) => {
      const fetch = vi.fn(async () => Response.json(REX));
      const next = { tags: ["pets"] };
      const init = {
        credentials: "include",
        cache: "no-store",
        method: "DELETE",
      };
      const { client } = recording(api, { fetch, middleware, init });
      await api.getPet(client, {
        ...PET,
        init: { cache: "force-cache", next },
      });
      const [url, given] = fetch.mock.lastCall;
      expect(url).toBe("http://shop.test/pets/1");
      expect(given).toMatchObject({
        credentials: "include",
        cache: "force-cache",
        method: "GET",
      });
      expect(given.next).toBe(next);
      expect(given[Symbol.for("wireproof.operation")]).toBe("getPet");
    },
  );

  it("does not hide what middleware sets on a request", async () => {
    const include = (request, next) =>
      next(new Request(request, { credentials: "include" }));
    const { client, sent } = recording(api, { middleware: [include] });
    await api.getPet(client, PET);
    expect(sent[0].credentials).toBe("include");
  });

  it("carries a dispatcher", async () => {
    const dispatcher = new Agent({ maxResponseSize: 1 });
    onTestFinished(() => dispatcher.destroy());
    const { client } = await connect(api, undefined, {
      fetch: undiciFetch,
      init: { dispatcher },
    });
    expect((await failure(api.getPet(client, PET))).message).toBe(
      "getPet (GET /pets/{id}): Network failure: UND_ERR_RES_EXCEEDED_MAX_SIZE",
    );
  });

  it("can turn redirects off", async () => {
    const { client } = await connect(api, (response) =>
      send(response, 302, "", { location: "/next" }),
    );
    const error = await failure(
      api.getPet(client, { ...PET, init: { redirect: "manual" } }),
    );
    expect([error.status, error.headers.get("location")]).toEqual([
      302,
      "/next",
    ]);
  });
});

it("lets middleware send a request with a body twice", async () => {
  const twice = async (request, next) => (await next(request), next(request));
  const { client, seen } = await connect(api, undefined, {
    middleware: [twice],
  });
  await api.addPet(client, { body: REX });
  expect(seen.map(({ body }) => JSON.parse(body))).toEqual([REX, REX]);
});

it("masks a token that middleware has sent and then replaced", async () => {
  const renew = async (request, next) => {
    request.headers.set("authorization", "Bearer first-token");
    await next(request);
    request.headers.set("authorization", "Bearer second-token");
    return next(request);
  };
  const { client } = recording(
    api,
    { middleware: [renew] },
    () => new Response("first-token, second-token", { status: 500 }),
  );
  expect((await failure(api.getPet(client, PET))).text).toBe("***, ***");
});

it("knows the errors of another client", async () => {
  const { api: other } = await shop();
  const error = await failure(other.getPet(recording(other).client));
  expect(other.CallError).not.toBe(api.CallError);
  expect(error instanceof api.CallError).toBe(true);
  for (const value of [new Error("Other"), { ...error }, null]) {
    expect(value instanceof api.CallError).toBe(false);
  }
});
