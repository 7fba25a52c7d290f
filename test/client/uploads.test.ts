import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { connect, failure, recording, REX, send, shop } from "./support.js";

const { api } = await shop();
const MIB = 1024 * 1024;
const LARGE = new Blob([new Uint8Array(33 * MIB)]);

afterEach(() => vi.unstubAllGlobals());

/** Too slow to be sent whole. */
async function* slowly(first, ...others) {
  yield first;
  await delay(60);
  yield* others;
}

/** A client whose server calls `handle` at the first bytes of a body. */
async function interrupting(handle, options) {
  const server = createServer((request, response) =>
    request.once("data", () => handle(request.pause(), response)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  return api.createClient({ baseUrl, ...options });
}

function endlessRows() {
  const source = { isClosed: false };
  source.body = (async function* () {
    try {
      while (true) yield { name: "a".repeat(10_000) };
    } finally {
      source.isClosed = true;
    }
  })();
  return source;
}

describe("the source of a streamed body is closed", () => {
  it.each([
    ["a reset", (request) => request.socket.resetAndDestroy(), {}, "network"],
    ["a timeout", () => {}, { timeoutMs: 100 }, "timeout"],
    ["an early answer", (_, response) => send(response, 413), {}, "http"],
  ])("after %s", async (_, handle, options, kind) => {
    const source = endlessRows();
    const client = await interrupting(handle, options);
    const error = await failure(api.sendFeed(client, { body: source.body }));
    expect(error.kind).toBe(kind);
    await expect.poll(() => source.isClosed).toBe(true);
  });

  it("after an abort", async () => {
    const controller = new AbortController();
    const source = endlessRows();
    const { body } = source;
    const client = await interrupting(() => controller.abort("Enough"));
    const { signal } = controller;
    expect(await failure(api.sendFeed(client, { body, signal }))).toBe(
      "Enough",
    );
    await expect.poll(() => source.isClosed).toBe(true);
  });

  it("when the call fails before it is read", async () => {
    const cancel = vi.fn();
    const file = Readable.from(["a"]);
    const token = () => Promise.reject(new Error("Logged out"));
    const { client } = recording(api, { auth: { token } });
    await failure(
      api.putFile(client, { body: new ReadableStream({ cancel }) }),
    );
    await failure(api.putFile(client, { body: file }));
    expect([cancel.mock.calls.length, file.destroyed]).toEqual([1, true]);
  });
});

describe("a stream", () => {
  const accept = (response) => send(response, 204);

  it("is sent as it comes, in order, with or without middleware", async () => {
    const rebuild = (request, next) => next(new Request(request));
    for (const middleware of [
      [],
      [(request, next) => next(request)],
      [rebuild],
    ]) {
      const { client, seen } = await connect(api, accept, { middleware });
      await api.putFile(client, { body: Readable.from(slowly("é", "b")) });
      expect(seen[0]).toMatchObject({
        body: "éb",
        headers: { "transfer-encoding": "chunked" },
      });
    }
  });

  it("is buffered where a Request would take it for text, as in Firefox", async () => {
    vi.stubGlobal(
      "Request",
      class extends Request {
        constructor(url, init) {
          const isStream = init?.body instanceof ReadableStream;
          super(url, isStream ? { ...init, body: String(init.body) } : init);
        }
      },
    );
    const { client, sent } = recording(api);
    await api.sendFeed(client, { body: slowly(REX, REX) });
    expect(await sent[0].text()).toBe('{"name":"Rex"}\n'.repeat(2));
  });

  it("fails its call when it breaks, and is not taken for complete", async () => {
    const { client, seen } = await connect(api, accept);
    const body = slowly(REX, { name: NaN });
    await failure(api.sendFeed(client, { body }));
    await expect.poll(() => seen.map((one) => one.body)).toEqual([""]);
  });
});

describe("a redirect of an upload", () => {
  const redirecting =
    (status) =>
    (response, { url }) =>
      url === "/next"
        ? send(response, 204)
        : send(response, status, "", { location: "/next" });

  it("is ruled out for what is large, so that fetch keeps none of it", async () => {
    const { client, sent } = recording(api);
    await api.putFile(client, { body: new Blob(["a"]) });
    await api.putFile(client, { body: LARGE });
    await api.addPhotos(client, { body: { cover: LARGE } });
    await api.putFile(client, { body: LARGE.stream() });
    expect(sent.map(({ redirect }) => redirect)).toEqual([
      "manual",
      "error",
      "error",
      "error",
    ]);
  });

  it("is followed after a short stream", async () => {
    const { client, seen } = await connect(api, redirecting(303));
    await api.sendFeed(client, { body: ReadableStream.from([REX]) });
    expect(seen.map(({ method }) => method)).toEqual(["POST", "GET"]);
  });

  it("is asked for again, and followed, where a large file is safe to repeat", async () => {
    const { client, seen } = await connect(api, redirecting(307));
    await api.putFile(client, { body: LARGE });
    expect(seen.map(({ url }) => url)).toEqual(["/file", "/file", "/next"]);
    expect(seen[2].body.length).toBe(LARGE.size);
  });

  it.each([
    ["sendFeed", () => slowly(REX)],
    ["addPhotos", () => ({ cover: LARGE })],
  ])(
    "of %s is otherwise followed only on request",
    async (operation, bodyOf) => {
      const { client, seen } = await connect(api, redirecting(303), {
        retries: 1,
      });
      const error = await failure(api[operation](client, { body: bodyOf() }));
      expect(error.message).toContain("UPLOAD_REDIRECTED");
      expect(error.cause.message).toContain('redirect: "follow"');
      await api[operation](client, {
        body: bodyOf(),
        init: { redirect: "follow" },
      });
      expect(seen.map(({ method }) => method)).toEqual(["POST", "POST", "GET"]);
    },
  );

  it("is not followed where a long stream would have to be sent again", async () => {
    const init = { redirect: "follow" };
    const { client } = await connect(api, redirecting(307), { init });
    const call = api.sendFeed(client, { body: slowly(REX) });
    expect(await failure(call)).toMatchObject({ kind: "http", status: 307 });
  });
});
