import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { collect, failure, recording } from "../client/support.js";
import { serverFor } from "../handlers/support.js";
import { typeErrors, writeFiles } from "../support/project.js";

const SPEC = readFileSync(new URL("spec.yaml", import.meta.url), "utf8");
const { api, root } = await serverFor(SPEC, {
  mocks: true,
  int64: "bigint",
  dates: true,
});

const EVENTS = "text/event-stream";
const FORM = "application/x-www-form-urlencoded";
const LIVE = { body: { live: true } };
const ROOT = { path: { dir: "" } };
const WORDS = [{ word: "a" }, { word: "b" }];

/** A client that gets this answer, and what it sends and reports. */
function getting(type, body, drift = "reject") {
  const reports = [];
  const onDrift = (report) => reports.push(report);
  const answer = () =>
    new Response(body, { headers: { "content-type": type } });
  return { ...recording(api, { drift, onDrift }, answer), reports };
}

const itemsOf = async (call) => collect(await call);

describe("events", () => {
  const streamed = (text, drift?) =>
    itemsOf(api.chat(getting(EVENTS, text, drift).client, LIVE));
  const [A, B] = WORDS.map((word) => `data: ${JSON.stringify(word)}\n\n`);

  test("a stream that only an extension declares is chosen by its flag", async () => {
    const whole = getting("application/json", '{"whole":"a"}');
    expect(await api.chat(whole.client, { body: {} })).toEqual({ whole: "a" });
    const { client, sent } = getting(EVENTS, A + B);
    expect(await itemsOf(api.chat(client, LIVE))).toEqual(WORDS);
    expect(sent[0].headers.get("accept")).toBe(EVENTS);
  });

  test("the declared mark ends it", async () => {
    expect(await streamed(`${A}data: [[END]]\n\n${B}`)).toEqual([WORDS[0]]);
  });

  test.each([
    'event: ping\ndata: {"type":"ping"}',
    "event: keep-alive\ndata: 12:00",
    "event: heartbeat\ndata:",
    "data: ping",
    'data: {"type": "ping"}',
  ])("%j is no item", async (event) => {
    expect(await streamed(`${A}${event}\n\n${B}`)).toEqual(WORDS);
  });

  test("an item that fits is given under any name", async () => {
    expect(await streamed(`event: ping\n${A}event: error\n${B}`)).toEqual(
      WORDS,
    );
  });

  test.each([
    ['{"message":"Overloaded"}', "It says: Overloaded"],
    ["Overloaded", "It says: Overloaded"],
    ["", "not an error event"],
  ])("an undeclared error of %j fails the loop", async (data, message) => {
    const error = await failure(
      streamed(`${A}event: error\ndata: ${data}\n\n`, "defer"),
    );
    expect(error).toMatchObject({ kind: "invalid-response", text: data });
    expect(error.message).toContain(message);
  });

  test.each([
    "event: error\n\n",
    "event: error\ndata: Overloaded\n",
    "event: error\ndata: Overloaded",
  ])("the unfinished error %j is not dropped", async (text) => {
    expect((await failure(streamed(A + text))).message).toContain(
      "not an error event",
    );
  });

  test("an error does not pass for an item of a loose schema, unless that names errors", async () => {
    const text = `${A}event: error\ndata: {"error":"Overloaded"}\n\n`;
    const read = (name) => itemsOf(api[name](getting(EVENTS, text).client));
    for (const name of ["notes", "words"])
      expect((await failure(read(name))).message).toContain(
        "It says: Overloaded",
      );
    expect((await read("mishaps"))[1]).toEqual({ error: "Overloaded" });
  });

  test("nor does a keep-alive that says nothing else", async () => {
    const pings = ["{}", '{"type":"ping"}'].map(
      (data) => `event: ping\ndata: ${data}\n\n`,
    );
    const { client } = getting(
      EVENTS,
      `${A}${pings.join("")}event: ping\n${B}`,
    );
    expect(await itemsOf(api.notes(client))).toEqual(WORDS);
  });

  test("an event's name is the tag that its data lacks", async () => {
    const { client } = getting(
      EVENTS,
      'event: rising\ndata: {"height":9007199254740993}\n\nevent: other\ndata:\n\n' +
        'event: message\ndata: {"step":"done"}\n\nevent: done\ndata:\n\ndata: over\n\n',
    );
    expect(await itemsOf(api.bake(client))).toEqual([
      { step: "rising", height: 9007199254740993n },
      { step: "done" },
      { step: "done" },
    ]);
  });
});

describe("lines", () => {
  test.each([
    ["log", "application/json"],
    ["rows", "application/json"],
    ["repeated", "application/json"],
    ["rows", "application/x-ndjson"],
    ["rows", "application/stream+json"],
  ])("%s reads them labelled %s", async (name, type) => {
    const { client } = getting(type, '{"word":"a"}\n{"word":"b"}');
    expect(await itemsOf(api[name](client))).toEqual(WORDS);
  });

  test.each([
    '\x1e{\n "word": "a",\n\n "more": ["}\\"{"]\n}\n\x1e{\n"word":"b"}\n',
    '\x1e{"word":"a"}\x1e\x1e{"word":"b"}',
  ])("the records of %j are found", async (text) => {
    const { client } = getting("application/json-seq", text);
    expect(await itemsOf(api.records(client))).toMatchObject(WORDS);
  });

  test.each([
    ["rows", JSON.stringify(WORDS), WORDS],
    ["rows", JSON.stringify(WORDS, null, 2), WORDS],
    ["rows", '[{"word":"],\\""}]', [{ word: '],"' }]],
    ["rows", " [ ]\n", []],
    ["tuples", "[1,2]\n[3]", [[1n, 2n], [3n]]],
    ["tuples", "[[1,2],[9007199254740993]]", [[1n, 2n], [9007199254740993n]]],
  ])("%s finds the items of the array %j", async (name, text, items) => {
    const { client } = getting("application/json", text);
    expect(await itemsOf(api[name](client))).toEqual(items);
  });

  test.each([
    ["application/json", JSON.stringify(WORDS, null, 2), WORDS],
    ["application/json", '{"word":"a"}\r\n{"word":"b"}\r\n', WORDS],
    ["application/json", '{"word":"a"}', [WORDS[0]]],
    ["application/jsonl", '{"word":"a"}\n{"word":"b"}', WORDS],
  ])(
    "an array with an itemSchema may be %s of %j",
    async (type, text, list) => {
      expect(await api.list(getting(type, text).client)).toEqual(list);
    },
  );

  test.each(['{"error":"no"}', '[{"word":"a"},'])(
    "%j is no such array",
    async (text) => {
      const { client } = getting("application/json", text, "defer");
      expect((await failure(api.list(client))).kind).toBe("invalid-response");
    },
  );

  test("a record that breaks off fails, and does not swallow the next", async () => {
    const read = (drift) =>
      itemsOf(
        api.records(
          getting(
            "application/json-seq",
            '\x1e{"word":\n\x1e{"word":"b"}\n',
            drift,
          ).client,
        ),
      );
    expect((await failure(read("defer"))).kind).toBe("invalid-response");
    expect((await read("pass"))[1]).toEqual({ word: "b" });
  });

  test("they need no content beside the extension", async () => {
    const { client } = getting(
      "application/json",
      '{"word":"a"}\n{"word":"b"}',
    );
    expect(await itemsOf(api.tail(client, { query: { live: true } }))).toEqual(
      WORDS,
    );
  });

  test("lines that the spec calls a string are sent as they are", async () => {
    const { client, sent } = getting("application/json", "{}");
    await api.bulk(client, { body: "1\n2\n" });
    expect(await sent[0].text()).toBe("1\n2\n");
  });
});

describe("whole bodies", () => {
  test.each([
    ["setVolume", "false", false],
    ["setVolume", "True\r\n", true],
    ["level", "2", 2],
    ["size", "9007199254740993", 9007199254740993n],
  ])("%s reads the text %j", async (name, text, value) => {
    const { client } = getting("text/plain", text);
    expect(await api[name](client, { body: 4 })).toBe(value);
  });

  test.each([
    ["setVolume", "false", false],
    ["level", "2\n", 2],
    ["size", '"9007199254740993"', 9007199254740993n],
  ])("%s reads the text %j labelled as JSON", async (name, text, value) => {
    const { client } = getting("application/json", text);
    expect(await api[name](client, { body: 4 })).toBe(value);
  });

  test("a text that is no such value fails", async () => {
    const { client } = getting("text/plain", "many", "defer");
    expect((await failure(api.size(client))).kind).toBe("invalid-response");
  });

  test.each([FORM, "text/plain"])(
    "a form labelled %s has its types",
    async (type) => {
      const { client } = getting(
        type,
        "id=0+7&ttl=5&seats=1&next[id]=8&next[ttl]=6\n",
      );
      expect(await api.ticket(client)).toEqual({
        id: "0 7",
        ttl: 5,
        seats: [1],
        next: { id: "8", ttl: 6 },
      });
    },
  );

  test.each(["id=%ff&ttl=5", "id=a&ttl=soon"])(
    "the form %j fails",
    async (text) => {
      const error = await failure(api.ticket(getting(FORM, text).client));
      expect(error.kind).toBe("invalid-response");
    },
  );

  test.each([
    ["text/plain", "OK", "OK"],
    ["application/json", "OK", "OK"],
    ["application/json", "12", 12],
  ])("with no schema, %s may bring %j", async (type, text, value) => {
    expect(await api.bulk(getting(type, text).client, { body: "" })).toBe(
      value,
    );
  });

  test("JSON labelled as text is delivered and reported, if it fits and drift is not rejected", async () => {
    const { client, reports } = getting("text/plain", '{"whole":"a"}', "defer");
    expect(await api.files(client, ROOT)).toEqual({ whole: "a" });
    expect(reports).toMatchObject([{ issues: [{ keyword: "contentType" }] }]);
    for (const [text, drift] of [
      ['{"whole":"a"}', "reject"],
      ["{}", "defer"],
    ]) {
      const error = await failure(
        api.files(getting("text/plain", text, drift).client, ROOT),
      );
      expect(error.issues).toMatchObject([{ keyword: "contentType" }]);
    }
  });
});

test.each([
  "Sun, 06 Nov 1994 08:49:37 GMT",
  "Sunday, 06-Nov-94 08:49:37 GMT",
  "Sun Nov  6 08:49:37 1994",
])("a declared header reads the date %j", async (expires) => {
  const answer = () =>
    new Response("", { headers: { "content-type": EVENTS, expires } });
  const { declaredHeaders } = await api
    .notes(recording(api, {}, answer).client)
    .result();
  expect(declaredHeaders.expires).toEqual(new Date("1994-11-06T08:49:37Z"));
});

describe("handlers and mocks", () => {
  const TICKET = { id: "a b", ttl: 5, seats: [1, 2] };
  const NESTED = { ...TICKET, next: { id: "c", ttl: 6 } };
  const ok = (body) => ({ status: 200, body });
  const handle = api.createHandler({
    auth: { key: () => ({}) },
    fallback: () => new Response(null, { status: 501 }),
    operations: {
      chat: () => ok(WORDS),
      bake: () => ok([{ step: "done" }]),
      setVolume: ({ body }) => ok(body === 7),
      bulk: ({ body }) => ok([body]),
      ticket: () => ok(TICKET),
      row: () => ok(NESTED),
    },
  });
  const { client } = recording(api, { drift: "reject" }, handle);
  const textOf = async (call) => (await call.response()).text();

  test("a handler reads and writes them", async () => {
    expect(await api.setVolume(client, { body: 7 })).toBe(true);
    expect(await api.setVolume(client, { body: null })).toBe(false);
    expect((await failure(api.setVolume(client, { body: 12 }))).status).toBe(
      400,
    );
    expect(await api.bulk(client, { body: "1\n" })).toEqual(["1\n"]);
    expect(await textOf(api.ticket(client))).toBe(
      "id=a+b&ttl=5&seats=1&seats=2",
    );
    expect(await textOf(api.bake(client))).toBe(
      'event: done\ndata: {"step":"done"}\n\ndata: over\n\n',
    );
    expect(await itemsOf(api.chat(client, LIVE))).toEqual(WORDS);
  });

  test("both write a form by its encoding", async () => {
    const fetch = api.createMockFetch().on("row", ok(NESTED));
    for (const one of [client, api.createClient({ fetch })]) {
      expect(await api.row(one)).toEqual(NESTED);
      expect(decodeURIComponent(await textOf(api.row(one)))).toBe(
        "id=a+b&ttl=5&seats=1,2&next[id]=c&next[ttl]=6",
      );
    }
  });

  test("a mock records what a compressed request holds", async () => {
    const fetch = api.createMockFetch();
    await fetch("/v1/ticket", {
      method: "POST",
      headers: {
        "content-type": "application/json",
        "content-encoding": "gzip",
      },
      body: gzipSync('{"a":1}'),
    });
    expect(fetch.calls[0].body).toEqual({ a: 1 });
  });

  test("a mock gives them, and records JSON of any label", async () => {
    const fetch = api.createMockFetch();
    const mocked = api.createClient({ fetch, drift: "reject" });
    expect(await api.setVolume(mocked, { body: 7 })).toBeTypeOf("boolean");
    expect(await api.size(mocked)).toBeTypeOf("bigint");
    expect(await itemsOf(api.rows(mocked))).toHaveLength(3);
    expect(await textOf(api.bake(mocked))).toMatch(
      /^event: .*data: over\n\n$/s,
    );
    expect((await api.ticket(mocked, { body: { a: 1 } })).ttl).toBeTypeOf(
      "number",
    );
    expect(fetch.calls.at(-1).body).toEqual({ a: 1 });
  });
});

test("the types say what comes", () => {
  writeFiles(root, {
    "usage.ts": `import * as api from "./client/index.js";
      import { createMockFetch } from "./client/mocks.js";
      const client = api.createClient();
      export const calls: [
        Promise<AsyncIterable<api.Word>>, Promise<api.Verse>, Promise<boolean>, Promise<api.Ticket>,
      ] = [
        api.chat(client, { body: { live: true } }), api.chat(client, { body: {} }),
        api.setVolume(client, { body: 4 }), api.ticket(client),
      ];
      createMockFetch().on("setVolume", { status: 200, body: false });`,
  });
  expect(typeErrors(root)).toEqual([]);
});
