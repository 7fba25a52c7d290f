// Operations as real back ends declare them, through one generated client.
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { collect, failure, recording } from "../client/support.js";
import { clientFor } from "../support/client.js";
import { load, openapi, typeErrors, writeFiles } from "../support/project.js";

const string = { type: "string" };
const integer = { type: "integer" };
const object = (properties, more = {}) => ({
  type: "object",
  properties,
  ...more,
});
const inPath = (name, schema = string) => ({
  name,
  in: "path",
  required: true,
  schema,
});
const answers = (content, description = "") => ({
  responses: { 200: { description, content } },
});
const get = (operationId, more = {}) => ({
  get: { operationId, responses: { 204: { description: "" } }, ...more },
});
const json = (schema) => ({
  type: "string",
  contentMediaType: "application/json",
  contentSchema: schema,
});
const event = (name, data) =>
  object({ event: { const: name }, data }, { required: ["event", "data"] });

const SPEC = openapi({
  openapi: "3.2.0",
  components: { schemas: { Any: { title: "Any" } } },
  paths: {
    "/trams": get("listTrams", {
      parameters: [
        {
          name: "paging",
          in: "query",
          schema: object({
            size: integer,
            sort: { type: "array", items: string },
          }),
        },
      ],
    }),
    "/depots/{depot}/{file+}": get("getFile", {
      parameters: [inPath("depot"), inPath("file")],
    }),
    "/proxy/{rest+}": get("proxy"),
    "/v2/{line=cities/*/lines/*}:close": get("closeLine", {
      parameters: [inPath("line")],
    }),
    "/stops/{id:int:min(1)}": get(undefined, {
      parameters: [inPath("id", integer)],
    }),
    "/years/{year:\\d{4}}/{month?}": get("getMonth", {
      parameters: [inPath("year"), inPath("month")],
    }),
    "/v2/{city}/roles/{arn}": get("getRole", {
      parameters: [
        inPath("city", { ...string, pattern: "^cities/[^/]+$" }),
        inPath("arn", { ...string, pattern: "arn:.+:role/.+" }),
      ],
    }),
    "/signal": get(
      "getSignal",
      answers({ "*/*": { schema: { ...string, enum: ["GO", "STOP"] } } }),
    ),
    "/notice": get("getNotice", answers({ "*/*": { schema: string } })),
    "/count": get("getCount", answers({ "*/*": { schema: integer } })),
    "/open": get(
      "getOpen",
      answers({ "*/*": { schema: { type: "boolean" } } }),
    ),
    "/map": get(
      "getMap",
      answers({ "*/*": { schema: { ...string, format: "byte" } } }),
    ),
    "/anything": get(
      "getAnything",
      answers({ "application/json": { schema: {} } }),
    ),
    "/whatever": get(
      "getWhatever",
      answers({
        "application/json": { schema: { $ref: "#/components/schemas/Any" } },
      }),
    ),
    "/pulse": get(
      "watchPulse",
      answers({
        "text/event-stream": {
          schema: { anyOf: [object({ beat: integer }), { const: "ping" }] },
        },
      }),
    ),
    "/jingle": get("getJingle", answers({ "audio/ogg": {} })),
    "/moves": get(
      "watchMoves",
      answers({
        "application/x-ndjson": { itemSchema: object({ stop: integer }) },
      }),
    ),
    "/trams:watch": get(
      "watchTrams",
      answers({
        "application/json": {
          schema: object(
            { result: integer },
            { title: "Stream result of v2Tram" },
          ),
        },
      }),
    ),
    "/news": get(
      "watchNews",
      answers({
        "text/event-stream": {
          itemSchema: {
            oneOf: [
              event("note", string),
              event("delay", json(object({ minutes: integer }))),
            ],
          },
        },
      }),
    ),
    "/fares": {
      post: {
        operationId: "setFare",
        requestBody: {
          content: {
            "application/json;v=3; charset=latin1": { schema: integer },
          },
        },
        ...answers({
          "application/json; v=3": { schema: integer },
          "text/csv; header=present": { schema: string },
        }),
      },
    },
    "/photos": {
      post: {
        operationId: "addPhoto",
        requestBody: {
          content: {
            "multipart/form-data": {
              schema: object({
                image: {
                  type: "array",
                  items: integer,
                  contentMediaType: "image/png",
                },
              }),
            },
          },
        },
        responses: { 204: { description: "" } },
      },
    },
    "/search": get("search", {
      parameters: [
        {
          name: "all",
          in: "querystring",
          content: {
            "application/x-www-form-urlencoded": {
              schema: object({ ids: { type: "array", items: integer } }),
              encoding: { ids: { style: "pipeDelimited" } },
            },
          },
        },
      ],
    }),
  },
});

let api, root;
beforeAll(async () => {
  ({ api, root } = await clientFor(SPEC, {
    validateRequests: true,
    mocks: true,
  }));
});

async function sentBy(name, options) {
  const { client, sent } = recording(
    api,
    {},
    () => new Response(null, { status: 204 }),
  );
  await api[name](client, options).result();
  return sent[0];
}

function answered(name, body, type, { status = 200, of = api } = {}) {
  const headers = type ? { "content-type": type } : {};
  const bytes = body === null ? null : Buffer.from(body);
  return of[name](
    recording(of, {}, () => new Response(bytes, { status, headers })).client,
  );
}

test.each([
  [
    "listTrams",
    { query: { paging: { size: 2, sort: ["line", "age,desc"] } } },
    "/trams?size=2&sort=line&sort=age%2Cdesc",
  ],
  ["listTrams", { query: { paging: { sort: [] } } }, "/trams"],
  [
    "getFile",
    { path: { depot: "a/b", file: "plans/hall #1.pdf" } },
    "/depots/a%2Fb/plans/hall%20%231.pdf",
  ],
  [
    "getFile",
    { path: { depot: "a", file: "x/%2e%2e/y" } },
    "/depots/a/x/%252e%252e/y",
  ],
  ["proxy", { path: { "rest+": "a/b/" } }, "/proxy/a/b/"],
  [
    "closeLine",
    { path: { line: "cities/ulm/lines/2" } },
    "/v2/cities/ulm/lines/2:close",
  ],
  ["getStopsById", { path: { id: 7 } }, "/stops/7"],
  ["getMonth", { path: { year: "2031", month: "5" } }, "/years/2031/5"],
  [
    "getRole",
    { path: { city: "cities/ulm", arn: "arn:x:role/y" } },
    "/v2/cities/ulm/roles/arn%3Ax%3Arole%2Fy",
  ],
  ["search", { query: { all: { ids: [1, 2] } } }, "/search?ids=1%7C2"],
])("%s with %j asks for %s", async (name, options, path) => {
  expect((await sentBy(name, options)).url).toBe(`http://shop.test${path}`);
});

test.each(["../a", "a/./b", "a/..", ""])(
  "a value of several segments cannot be %j",
  async (file) => {
    const error = await failure(
      api.getFile(recording(api).client, { path: { depot: "a", file } }),
    );
    expect(error.kind).toBe("invalid-request");
  },
);

test("a media type's parameters are sent, except a charset that the client does not write", async () => {
  const { headers } = await sentBy("setFare", { body: 3 });
  expect(headers.get("content-type")).toBe("application/json; v=3");
  expect(headers.get("accept")).toBe(
    "application/json; v=3, text/csv; header=present;q=0.9",
  );
  const chosen = await sentBy("setFare", { body: 3, accept: "text/csv" });
  expect(chosen.headers.get("accept")).toBe("text/csv; header=present");
});

test("a list of integers with a media type is sent as a file", async () => {
  const form = await (
    await sentBy("addPhoto", { body: { image: new File(["png"], "a.png") } })
  ).formData();
  expect(await form.get("image").text()).toBe("png");
});

test.each([
  ["getSignal", '"GO"', "application/json", "GO"],
  ["getSignal", "GO", "application/json", "GO"],
  ["getNotice", '"Mind" the gap', "application/json", '"Mind" the gap'],
  ["getNotice", '"Mind"', "text/plain", '"Mind"'],
  ["getAnything", null, undefined, undefined],
  ["getAnything", "[1]", "application/json", [1]],
  ["getAnything", "[1]", "text/csv", "[1]"],
  ["getWhatever", "a,b", "text/csv", "a,b"],
  ["setFare", "3", "application/json", 3],
])("%s reads %j under %s", async (name, body, type, result) => {
  expect(await answered(name, body, type)).toEqual(result);
});

test("a route without a model may answer 204", async () => {
  expect(
    await answered("getAnything", null, undefined, { status: 204 }),
  ).toBeUndefined();
});

test.each([
  ["getMap", "image/png"],
  ["getAnything", "application/zip"],
  ["getJingle", "video/webm"],
])("%s keeps every byte of %s", async (name, type) => {
  const blob = await answered(name, [0xff, 0, 0xfe], type);
  expect([...new Uint8Array(await blob.arrayBuffer())]).toEqual([
    0xff, 0, 0xfe,
  ]);
});

test.each([
  ["getSignal", '"WAIT"', "application/json"],
  ["getJingle", "<p>Log in</p>", "text/html"],
  ["getJingle", "{}", "application/json"],
  ["getAnything", "{", "application/json"],
])("%s rejects %j under %s", async (name, body, type) => {
  expect((await failure(answered(name, body, type))).kind).toBe(
    "invalid-response",
  );
});

test.each([
  [
    "watchMoves",
    '{"stop":1}\n{"stop":2}\n',
    "application/json",
    [{ stop: 1 }, { stop: 2 }],
  ],
  ["watchMoves", '{"stop":1}\n', "text/plain; charset=utf-8", [{ stop: 1 }]],
  [
    "watchPulse",
    'data: {"beat":1}\n\ndata: ping\n\n',
    "text/event-stream",
    [{ beat: 1 }, "ping"],
  ],
  [
    "watchTrams",
    '{"result":1}\n{"result":2}\n',
    "application/json",
    [{ result: 1 }, { result: 2 }],
  ],
  [
    "watchNews",
    'event: note\ndata: 12\n\nevent: note\ndata: "Hi"\n\nevent: delay\ndata: {"minutes":4}\n\n',
    "text/event-stream",
    [
      { event: "note", data: "12" },
      { event: "note", data: '"Hi"' },
      { event: "delay", data: { minutes: 4 } },
    ],
  ],
])("%s is iterated", async (name, body, type, items) => {
  expect(await collect(await answered(name, body, type))).toEqual(items);
});

test("a mock writes the text events of a mixed stream without quotes", async () => {
  const { createMockFetch } = load(join(root, "client/mocks.ts"));
  const client = api.createClient({
    baseUrl: "http://shop.test",
    fetch: createMockFetch(),
  });
  const notes = (await collect(await api.watchNews(client))).filter(
    ({ event }) => event === "note",
  );
  expect(notes.map(({ data }) => data[0])).toEqual([
    expect.stringMatching(/\w/),
  ]);
});

test("the types say the same", () => {
  writeFiles(root, {
    "usage.ts": `import * as api from "./client/index.js";
const client = api.createClient({});
export const map: Blob = await api.getMap(client);
await api.getStopsById(client, { path: { id: 7 } });
// @ts-expect-error The router's syntax is no part of the name.
await api.getStopsById(client, { path: { "id:int:min(1)": "7" } });
await api.addPhoto(client, { body: { image: map } });
await api.addPhoto(client, { body: { image: [1] } });
export const trams: AsyncIterable<api.WatchTramsResponse> = await api.watchTrams(client);
for await (const item of await api.watchNews(client)) {
  if (item.event === "delay") item.data.minutes?.toFixed();
  else item.data.trim();
}`,
  });
  expect(typeErrors(root)).toEqual([]);
});

describe("Swagger's produces", () => {
  let of;
  beforeAll(async () => {
    const producing = (id, type, schema) =>
      get(id, {
        produces: [type],
        responses: { 200: { description: "", schema } },
      });
    ({ api: of } = await clientFor({
      swagger: "2.0",
      info: { title: "Test", version: "1" },
      produces: ["text/csv"],
      paths: {
        "/report": get("getReport", {
          responses: { 200: { description: "" } },
        }),
        "/rows": producing("getRows", "text/csv"),
        "/count": producing("getCount", "text/plain", integer),
      },
    }));
  });

  test.each([
    ["getRows", "a,b\n", "text/csv", "a,b\n"],
    ["getReport", "a,b\n", "text/csv", "a,b\n"],
    ["getRows", null, undefined, ""],
    ["getCount", "42\n", "text/plain", 42],
    ["getCount", "42", "application/json", 42],
  ])("%s reads %j under %s", async (name, body, type, result) => {
    expect(await answered(name, body, type, { of })).toEqual(result);
  });
});

test.each([
  ["getCount", "42", "text/plain;charset=UTF-8", 42],
  ["getCount", "42\n", "application/json", 42],
  ["getOpen", "false", "text/plain", false],
])(
  "%s, under any media type, reads %j as %s",
  async (name, body, type, value) => {
    expect(await answered(name, body, type)).toBe(value);
  },
);

test.each([
  ["many", "text/plain"],
  ["true", "text/plain"],
  ["<p>Sign in</p>", "text/html"],
])("a number under any media type is not %j as %s", async (body, type) => {
  await expect(answered("getCount", body, type)).rejects.toMatchObject({
    kind: "invalid-response",
  });
});
