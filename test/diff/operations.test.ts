import { expect, test } from "vitest";
import { integer, json, linesOf, object, ref, string } from "./support.js";

const spec = (parts, rest = {}) => ({
  paths: {
    "/pets": {
      post: { operationId: "call", responses: { 204: {} }, ...parts },
    },
  },
  ...rest,
});
const query = (rest = {}) => ({
  parameters: [{ name: "q", in: "query", schema: string, ...rest }],
});
const body = (types, rest = {}) => ({
  requestBody: {
    content: Object.fromEntries(
      types.map((type) => [type, { schema: ref("Pet") }]),
    ),
    ...rest,
  },
});
const answers = (responses) => ({ responses });
const events = (itemSchema) => ({
  content: { "text/event-stream": { schema: itemSchema } },
});
const pet = json(ref("Pet"));
const JSON_TYPE = "application/json";
const FORM = "application/x-www-form-urlencoded";

test.each([
  [
    "a new optional parameter",
    {},
    query(),
    ["compatible: call query.q was added, and is optional"],
  ],
  [
    "a new required parameter",
    {},
    query({ required: true }),
    ["breaking: call query.q was added, and is required"],
  ],
  ["a removed parameter", query(), {}, ["breaking: call query.q was removed"]],
  [
    "a parameter that is now required",
    query(),
    query({ required: true }),
    ["breaking: call query.q is now required"],
  ],
  [
    "a parameter's type",
    query(),
    query({ schema: integer }),
    ["breaking: call query.q changed from string to integer"],
  ],
  [
    "a parameter's style",
    query(),
    query({ explode: false }),
    [
      "compatible: call query.q is sent as form, and no longer as form, exploded",
    ],
  ],
  [
    "a new required body",
    {},
    body([JSON_TYPE], { required: true }),
    ["breaking: call body was added, and is required"],
  ],
  [
    "a removed body",
    body([JSON_TYPE]),
    {},
    ["breaking: call body was removed"],
  ],
  [
    "a removed media type",
    body([JSON_TYPE, FORM]),
    body([JSON_TYPE]),
    [`breaking: call body can no longer be ${FORM}`],
  ],
  [
    "a new media type",
    body([JSON_TYPE]),
    body([JSON_TYPE, FORM]),
    [`compatible: call body may now be ${FORM}`],
  ],
  [
    "another media type",
    body([JSON_TYPE]),
    body([FORM]),
    [`caution: call body is sent as ${FORM}, and no longer as ${JSON_TYPE}`],
  ],
  [
    "another success status",
    answers({ 200: pet }),
    answers({ 201: pet }),
    ["caution: call response(201) takes the place of status 200"],
  ],
  [
    "a second status with the same body",
    answers({ 200: pet }),
    answers({ 200: pet, 201: pet }),
    ["compatible: call response(201) was added"],
  ],
  [
    "a success that may be empty",
    answers({ 200: pet }),
    answers({ 200: pet, 204: {} }),
    ["breaking: call response(204) was added"],
  ],
  [
    "a body that is gone",
    answers({ 200: pet }),
    answers({ 200: {} }),
    ["breaking: call response(200) changed from a value to empty"],
  ],
  [
    "a new failure",
    answers({ 200: pet }),
    answers({ 200: pet, 404: pet }),
    ["caution: call error(404) was added"],
  ],
  [
    "a removed failure",
    answers({ 200: pet, 404: pet }),
    answers({ 200: pet }),
    ["breaking: call error(404) was removed"],
  ],
  [
    "a failure's body",
    answers({ 200: pet, 404: json(string) }),
    answers({ 200: pet, 404: json(integer) }),
    ["breaking: call error(404) changed from string to integer"],
  ],
  [
    "a value that becomes a stream",
    answers({ 200: pet }),
    answers({ 200: events(ref("Pet")) }),
    [
      "breaking: call response(200) changed from a value to a stream",
      "compatible: call response(200) comes as text/event-stream, and no longer as application/json",
    ],
  ],
  [
    "another end of a stream",
    { ...answers({ 200: pet }), "x-fern-streaming": { terminator: "[END]" } },
    { ...answers({ 200: pet }), "x-fern-streaming": { terminator: "over" } },
    ["json", "jsonl"].map(
      (type) =>
        `caution: call response(200 application/${type}) ends at "over", and no longer at "[END]"`,
    ),
  ],
  [
    "another parameter of a media type",
    { ...body([`${JSON_TYPE}; version=1`]), ...answers({ 200: pet }) },
    {
      ...body([`${JSON_TYPE}; version=2`]),
      ...answers({ 200: body([`${JSON_TYPE}; version=2`]).requestBody }),
    },
    [
      "caution: call body has version=2 in its media type, where it had version=1",
      "caution: call response(200) has version=2 in its media type, where it had no parameter",
    ],
  ],
  [
    "a renamed function",
    {},
    { operationId: "adopt" },
    ["breaking: call was renamed to adopt"],
  ],
  [
    "a deprecation",
    {},
    { deprecated: true },
    ["caution: call is now deprecated"],
  ],
  [
    "prose and tags",
    {},
    { summary: "S", description: "D", tags: ["pets"] },
    [],
  ],
])("%s", async (_, before, after, expected) => {
  const rest = { components: { schemas: { Pet: object({ name: string }) } } };
  expect(await linesOf(spec(before, rest), spec(after, rest))).toEqual(
    expected,
  );
});

test("functions come, go and move", async () => {
  const get = (operationId) => ({
    get: { operationId, responses: { 204: {} } },
  });
  expect(
    await linesOf(
      { paths: { "/a": get("a"), "/b": get("b") } },
      { paths: { "/v2/a": get("a"), "/c": get("c") } },
    ),
  ).toEqual([
    "breaking: b was removed (GET /b)",
    "caution: a moved from GET /a to GET /v2/a",
    "compatible: c was added (GET /c)",
  ]);
});

test("a shared parameter is reported once", async () => {
  const shared = (maximum) => ({
    paths: Object.fromEntries(
      ["/a", "/b"].map((path) => [
        path,
        {
          get: {
            parameters: [{ $ref: "#/components/parameters/limit" }],
            responses: { 204: {} },
          },
        },
      ]),
    ),
    components: {
      parameters: {
        limit: { name: "limit", in: "query", schema: { ...integer, maximum } },
      },
    },
  });
  expect(await linesOf(shared(100), shared(50))).toEqual([
    "breaking: query.limit maximum changed from 100 to 50",
  ]);
});

test("pagination", async () => {
  const plain = {
    ...query({ schema: integer }),
    ...answers({ 200: json({ type: "array", items: string }) }),
  };
  const paged = (style) =>
    spec({ ...plain, "x-pagination": { style, parameter: "q" } });
  expect(await linesOf(spec(plain), paged("page"))).toEqual([
    "compatible: call pagination was added",
  ]);
  expect(await linesOf(paged("page"), spec(plain))).toEqual([
    "breaking: call pagination was removed",
  ]);
  expect(await linesOf(paged("page"), paged("offset"))).toEqual([
    "caution: call pagination changed from page in q to offset in q",
  ]);
});

test("servers", async () => {
  const server = (description, url, regions = ["eu", "us"]) => ({
    description,
    url: `https://{region}.${url}`,
    variables: { region: { default: "eu", enum: regions } },
  });
  const before = [
    server("Live", "a.test"),
    server("Staging", "b.test"),
    server("Old", "c.test"),
  ];
  const after = [server("Sandbox", "b.test"), server("Live", "d.test", ["eu"])];
  expect(await linesOf({ servers: before }, { servers: after })).toEqual([
    'breaking: live region can no longer be "us"',
    "breaking: old was removed",
    "breaking: staging was renamed to sandbox",
    "caution: live moved from https://{region}.a.test to https://{region}.d.test",
    "caution: sandbox is now the default, at https://{region}.b.test",
  ]);
});

test("authentication", async () => {
  const key = { type: "apiKey", in: "header", name: "X-Key" };
  const token = { type: "http", scheme: "bearer" };
  const secured = (security, securitySchemes = { key, token }) =>
    spec({}, { security, components: { securitySchemes } });
  const byKey = secured([{ key: [] }]);
  expect(await linesOf(secured([]), byKey)).toEqual([
    "breaking: auth changed from none to key",
  ]);
  const [read, write] = [["read"], ["read", "write"]].map((token) =>
    secured([{ key: [] }, { token }]),
  );
  expect(await linesOf(read, write)).toEqual([
    'breaking: auth scopes changed from "read" or none to "read" and "write" or none',
  ]);
  expect(await linesOf(write, read)).toEqual([
    expect.stringMatching(/^compatible/),
  ]);
  expect(await linesOf(byKey, secured([]))).toEqual([
    "breaking: auth changed from key to none",
  ]);
  expect(await linesOf(byKey, secured([{ key: [], token: [] }]))).toEqual([
    "breaking: auth changed from key to key and token",
  ]);
  expect(await linesOf(byKey, secured([{ token: [] }, { key: [] }]))).toEqual([
    "compatible: auth changed from key to key or token",
  ]);
  expect(await linesOf(byKey, secured([{ key: [] }], { key: token }))).toEqual([
    'breaking: key changed from a key in the header "x-key" to a Bearer token',
    "breaking: token was removed",
  ]);
});

test("a webhook's payload is read, like a response", async () => {
  const hook = (members) => ({
    webhooks: { adopted: { post: { requestBody: pet } } },
    components: { schemas: { Pet: object(members) } },
  });
  expect(
    await linesOf(
      hook({ name: string }),
      hook({ "name?": string, age: integer }),
    ),
  ).toEqual([
    "breaking: Pet name is now optional",
    "compatible: Pet age was added, and is required",
  ]);
});
