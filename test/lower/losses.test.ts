import { expect, test } from "vitest";
import { HEAD, read } from "../support/read.js";

const KEY =
  "components: { securitySchemes: { token: { type: http, scheme: bearer } } }";
const item = (text) => `${HEAD}paths:\n  /a: { ${text} }\n${KEY}`;
const schema = (text) => `${HEAD}components: { schemas: { A: { ${text} } } }`;
const json = (paths) =>
  `{"openapi":"3.1.0","info":{"title":"T","version":"1"},"paths":{${paths}}}`;

async function verdicts(spec, options = {}, action = "") {
  const { diagnostics } = await read(
    spec,
    { ...options, overlays: action ? ["overlay.yaml"] : [] },
    { "overlay.yaml": `overlay: 1.1.0\nactions: [{ ${action} }]` },
  );
  return diagnostics.map(({ severity, code }) => `${severity} ${code}`);
}

const MISSPELT = item("delete: { secruity: [token: []] }");
const TWICE = item("get: { operationId: one }, get: { operationId: two }");

test.each([
  ["error unknown-field", MISSPELT],
  ["error unknown-field", item("gte: {}")],
  ["error unknown-field", item("GET: {}")],
  ["error unknown-field", item("get: { paramters: [{ name: q, in: query }] }")],
  ["error unknown-field", item("get: {}, security: [token: []]")],
  ["error unknown-field", item("post: { requestbody: { content: {} } }")],
  ["warning unknown-field", item("get: { sumary: Text }")],
  ["warning unknown-field", item("get: {}, meta: {}")],
  ["error unknown-keyword", schema("type: object, propertes: { a: {} }")],
  ["error unknown-keyword", schema("ref: '#/components/schemas/B'")],
  ["warning unknown-keyword", schema("type: string, maxLenght: 3")],
  ["error duplicate-key", TWICE],
  ["error duplicate-key", item("get: { security: [token: []], security: [] }")],
  [
    "error duplicate-key",
    item("get: { parameters: [{ name: a, in: query, name: b, schema: {} }] }"),
  ],
  [
    "error duplicate-key",
    schema(
      "type: object, properties: { example: { type: string }, example: {} }",
    ),
  ],
  ["error duplicate-key", json('"/a":{"get":{}},"/a":{"put":{}}')],
  ["warning duplicate-key", json('"/a":{"get":{}},"/a":{"get":{}}')],
  ["warning duplicate-key", item("get: { summary: One, summary: Two }")],
  ["warning duplicate-key", schema("example: { a: [1], a: [2] }")],
  ["error invalid-security", item("get: { security: [tokne: []] }")],
])("%s: %s", async (verdict, spec) => {
  expect(await verdicts(spec)).toEqual([verdict]);
});

test.each([
  [
    "warning",
    MISSPELT,
    "target: \"$.paths['/a'].delete\", update: { security: [token: []] }",
  ],
  ["error", MISSPELT, "target: $.paths.*.*, update: { summary: Text }"],
  [
    "warning",
    TWICE,
    "target: \"$.paths['/a'].get\", update: { operationId: two }",
  ],
  [
    "warning",
    TWICE,
    "target: \"$.paths['/a']\", update: { put: { operationId: one } }",
  ],
  ["warning", TWICE, "target: \"$.paths['/a']\", remove: true"],
  ["error", TWICE, "target: $.info, update: { title: Other }"],
])("%s under an overlay: %s %s", async (severity, spec, action) => {
  expect(await verdicts(spec, {}, action)).toEqual([
    expect.stringContaining(severity),
  ]);
});

test.each([{}, { names: "short" }, { include: ["getOrder"] }])(
  "a shared id names none of its operations, with %j",
  async (options) => {
    const spec = item(
      "get: { operationId: getOrder }, delete: { operationId: getOrder }",
    );
    const { plan } = await read(spec, options);
    expect(
      plan.operations.map(({ method, names }) => [method, names.call]),
    ).toEqual([
      ["DELETE", "deleteA"],
      ["GET", "getA"],
    ]);
  },
);

test.each([
  "type: string, writeonly: true",
  "type: string, read_only: true",
  "type: object, properties: { a: {} }, requierd: [a]",
])("%s is an error only for a server", async (text) => {
  expect([
    ...(await verdicts(schema(text))),
    ...(await verdicts(schema(text), { handlers: true })),
  ]).toEqual(["warning unknown-keyword", "error unknown-keyword"]);
});
