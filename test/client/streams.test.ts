import { getEventListeners } from "node:events";
import { describe, expect, it } from "vitest";
import {
  collect,
  connect,
  failure,
  recording,
  REX,
  send,
  shop,
} from "./support.js";

const { api } = await shop();
const EVENTS = { "content-type": "text/event-stream; charset=utf-8" };
const LINES = { "content-type": "application/x-ndjson" };
const LINE = '{"name":"Rex"}\n';
const STREAMED = { body: { prompt: "Hi", stream: true } };

/** A feed that has sent `text` and stays open. */
async function openFeed(text, clientOptions) {
  let response;
  const { client, seen } = await connect(
    api,
    (one) => (response = one).writeHead(200, LINES).write(text),
    clientOptions,
  );
  const controller = new AbortController();
  const items = await api.getFeed(client, { signal: controller.signal });
  const released = async () => {
    await seen[0].closed;
    expect(getEventListeners(controller.signal, "abort")).toEqual([]);
  };
  return { items, response, controller, released };
}

it.each([
  [
    "getEvents",
    EVENTS,
    '\ufeff: hi\r\nevent: born\r\nid: 1\r\ndata: {"name":\r\ndata: "é😀"}\r\n\r\ndata:{"name":"b"}\r\rdata: {"name":"cut"}\n',
    [
      { event: "born", id: "1", data: { name: "é😀" } },
      { data: { name: "b" } },
    ],
  ],
  [
    "getFeed",
    LINES,
    '{"name":"é😀"}\r\n\n{"name":"b"}',
    [{ name: "é😀" }, { name: "b" }],
  ],
])(
  "%s gives the same items when a server splits it at any byte",
  async (operation, headers, text, items) => {
    const bytes = Buffer.from(text);
    const { client } = await connect(api, (response, _, index) =>
      response
        .writeHead(200, headers)
        .write(bytes.subarray(0, index + 1), () =>
          setTimeout(() => response.end(bytes.subarray(index + 1)), 1),
        ),
    );
    for (let split = 1; split < bytes.length; split++) {
      expect(await collect(await api[operation](client))).toEqual(items);
    }
  },
);

describe("an operation that answers whole or as a stream", () => {
  it("asks for what the body's flag means, and stops at [DONE]", async () => {
    const { client, seen } = await connect(api, (response, { headers }) =>
      headers.accept === "text/event-stream"
        ? response
            .writeHead(200, EVENTS)
            .write(`data:\n\ndata: ${LINE}\ndata: [DONE]\n\n`)
        : send(response, 200, { title: "Hello" }),
    );
    expect(await api.chat(client, { body: { prompt: "Hi" } })).toEqual({
      title: "Hello",
    });
    expect(await collect(await api.chat(client, STREAMED))).toEqual([REX]);
    await seen[1].closed;
  });

  it("refuses the form that the flag did not ask for", async () => {
    const { client, seen } = await connect(api, (response, _, index) =>
      index === 0
        ? response.writeHead(200, EVENTS).write(`data: ${LINE}\n`)
        : send(response, 200, { title: "Hello" }),
    );
    for (const options of [{ body: { prompt: "Hi" } }, STREAMED]) {
      expect((await failure(api.chat(client, options))).kind).toBe(
        "invalid-response",
      );
    }
    await seen[0].closed;
  });
});

describe("the connection closes", () => {
  it("on leaving the loop", async () => {
    const { items, released } = await openFeed(LINE);
    for await (const item of items) {
      expect(item).toEqual(REX);
      break;
    }
    await released();
  });

  it("on leaving before the first item, or while one is awaited", async () => {
    const unread = await openFeed(LINE);
    await unread.items.return();
    await unread.released();
    const waiting = await openFeed("{");
    const next = waiting.items.next();
    await waiting.items.return();
    expect((await next).done).toBe(true);
    await waiting.released();
  });

  it.each([LINE, LINE + LINE])(
    "on an abort, which rejects with its reason",
    async (text) => {
      const { items, controller, released } = await openFeed(text);
      await items.next();
      controller.abort("Enough");
      expect(await failure(items.next())).toBe("Enough");
      await released();
    },
  );

  it.each([
    ["of another type", "[]\n"],
    ["malformed", "{\n"],
    ["too large", `${JSON.stringify({ name: "a".repeat(50) })}\n`],
    ["too large and unfinished", "a".repeat(51)],
  ])("at an item that is %s, after the good ones", async (_, bad) => {
    const { items, released } = await openFeed(LINE.repeat(9) + bad, {
      maxResponseBytes: 50,
    });
    for (let count = 0; count < 9; count++)
      expect((await items.next()).value).toEqual(REX);
    expect(await failure(items.next())).toMatchObject({
      kind: "invalid-response",
      status: 200,
    });
    await released();
  });

  it("with a network error when it is dropped", async () => {
    const { items, response, released } = await openFeed(LINE);
    await items.next();
    response.destroy();
    expect((await failure(items.next())).kind).toBe("network");
    await released();
  });
});

it("limits an event of many lines", async () => {
  const { client } = await connect(
    api,
    (response) => response.writeHead(200, EVENTS).write("data\n".repeat(50)),
    { maxResponseBytes: 100 },
  );
  expect(
    (await failure(collect(await api.getEvents(client)))).message,
  ).toContain("maxResponseBytes");
});

it("reads no further ahead than its consumer", async () => {
  let produced = 0;
  const endless = new ReadableStream({
    pull(controller) {
      produced++;
      controller.enqueue(Buffer.from(LINE));
    },
  });
  const { client } = recording(
    api,
    { maxResponseBytes: 20 },
    () => new Response(endless, { headers: LINES }),
  );
  const items = await api.getFeed(client);
  for (let count = 0; count < 5000; count++) await items.next();
  expect(produced).toBeLessThan(5005);
});
