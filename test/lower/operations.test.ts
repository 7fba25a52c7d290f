import { describe, expect, test } from "vitest";
import { openapi } from "../support/project.js";
import { HEAD, read, readOperation } from "../support/read.js";

const parameter = (name, place, more = {}) => ({
  name,
  in: place,
  schema: { type: "string" },
  ...more,
});
const listed = ({ parameters }) =>
  parameters.map((one) => `${one.in} ${one.name}`);

describe("parameters", () => {
  test("an operation's override its path's, headers in any case", async () => {
    const parameters = [parameter("X-A", "header"), parameter("b", "query")];
    const get = {
      parameters: [
        parameter("x-a", "header", { required: true }),
        parameter("b", "cookie"),
      ],
    };
    const { api, codes } = await read(
      openapi({ paths: { "/a": { parameters, get } } }),
    );
    expect(listed(api.operations[0])).toEqual([
      "query b",
      "header x-a",
      "cookie b",
    ]);
    expect(codes).toEqual([]);
  });

  test("beside a $ref, a description wins and other fields are reported", async () => {
    const { operation, codes } = await readOperation(
      {
        parameters: [
          {
            $ref: "#/components/parameters/A",
            description: "Near",
            required: true,
          },
        ],
      },
      {
        components: {
          parameters: {
            A: { $ref: "#/components/parameters/B" },
            B: parameter("b", "query", { description: "Far" }),
          },
        },
      },
    );
    expect(operation.parameters).toMatchObject([
      { name: "b", description: "Near", required: false },
    ]);
    expect(codes).toEqual(["invalid-field"]);
  });

  test.each([
    ["query", {}, { style: "form", explode: true }],
    ["path", {}, { style: "simple", explode: false, required: true }],
    ["query", { style: "pipeDelimited" }, { explode: false }],
    ["cookie", { style: "cookie" }, { explode: true }],
    ["header", { style: "form" }, { style: "simple" }],
    ["query", { required: "yes" }, { required: true }],
    [
      "query",
      { content: { "application/json": {} } },
      { mediaType: "application/json" },
    ],
  ])("in %s with %j", async (place, fields, expected) => {
    const path = place === "path" ? "/{a}" : "/a";
    const { operation } = await readOperation(
      { parameters: [parameter("a", place, fields)] },
      {},
      path,
    );
    expect(operation.parameters).toMatchObject([expected]);
  });
});

test.each([
  ["/a/{id}", [], "/a/{id}", ["path id"], ["undeclared-path-parameter"]],
  ["/a", [parameter("id", "path")], "/a", [], ["unused-path-parameter"]],
  ["/a/{key+}", [parameter("key", "path")], "/a/{key}", ["path key"], []],
  ["/#Action=List", [], "/", [], []],
  ["a", [], "/a", [], ["invalid-path"]],
  ["/a?beta=true", [], "/a?beta=true", [], []],
  ["/a{?q}", [parameter("q", "query")], "/a", ["query q"], []],
  [
    "/a?q={term}&v=1",
    [parameter("term", "path")],
    "/a?v=1",
    ["query q"],
    ["invalid-path"],
  ],
  ["/a", [parameter("Accept", "header")], "/a", [], ["ignored-parameter"]],
  [
    "/a",
    [parameter("q", "query"), parameter("q", "query")],
    "/a",
    ["query q"],
    ["duplicate-parameter"],
  ],
])(
  "the path %s with %j",
  async (written, parameters, path, expected, faults) => {
    const { operation, codes } = await readOperation(
      { parameters },
      {},
      written,
    );
    expect([operation.path, listed(operation), codes]).toEqual([
      path,
      expected,
      faults,
    ]);
  },
);

test("a path item merges with the one it refers to, and may have any method", async () => {
  const { api } = await read(
    openapi({
      paths: {
        "/a": { $ref: "#/components/pathItems/A", query: {} },
        "x-note": 1,
      },
      components: {
        pathItems: { A: { get: {}, additionalOperations: { COPY: {} } } },
      },
    }),
  );
  expect(api.operations.map(({ method }) => method)).toEqual([
    "COPY",
    "GET",
    "QUERY",
  ]);
});

test("responses are ordered from exact to default", async () => {
  const responses = {
    default: {},
    "4xx": {},
    500: {},
    200: null,
    "x-note": 1,
    ok: {},
  };
  const { operation, codes } = await readOperation({ responses });
  expect(operation.responses.map(({ status }) => status)).toEqual([
    200,
    500,
    "4XX",
    "default",
  ]);
  expect(codes).toEqual(["invalid-field"]);
});

test("all faults come in one run, each at its place", async () => {
  const { faults, diagnostics } = await read(`${HEAD}paths:
  /a:
    get: { operationId: same, paramters: [] }
    put:
      operationId: same
      parameters: [{ name: a, in: qeury }]
      responses: [200]
`);
  expect(faults).toEqual([
    "openapi.yaml:5:31 unknown-field",
    "openapi.yaml:7:7 duplicate-operation-id",
    "openapi.yaml:8:31 invalid-structure",
    "openapi.yaml:9:7 invalid-structure",
  ]);
  expect(diagnostics.map(({ mend }) => mend)).toEqual(
    expect.arrayContaining([
      "Did you mean `parameters`?",
      "Did you mean `query`?",
    ]),
  );
});

test("servers are named by name, description or URL", async () => {
  const servers = [
    { url: "https://a.test", name: "main", description: "Other" },
    { url: "https://b.test", description: "Production EU" },
    { url: "https://c.test", description: "Twin" },
    { url: "https://d.test", description: "Twin" },
    {
      url: "https://{tenant}.test/{v}",
      variables: { v: { default: 2, enum: [1, 2] } },
    },
    { url: "/" },
  ];
  const { api, codes } = await read(openapi({ servers }));
  expect(api.servers.map(({ name }) => name)).toEqual([
    "main",
    "productionEu",
    "twinCTest",
    "twinDTest",
    "tenantTestV",
    "default",
  ]);
  expect(api.servers[4].variables).toEqual([
    { name: "tenant", default: "{tenant}" },
    { name: "v", default: "2", values: ["1", "2"] },
  ]);
  expect(codes).toEqual(["invalid-server"]);
});

test("security keeps its order, with sending nothing last", async () => {
  const securitySchemes = {
    key: { type: "apiKey", in: "cookie", name: "k" },
    login: { type: "http", scheme: "Basic" },
    oauth: { type: "oauth2" },
    tls: { type: "mutualTLS" },
  };
  const security = [
    {},
    { oauth: ["a"], tls: [] },
    { login: [], key: [] },
    { session: [] },
  ];
  const { api, operation, codes } = await readOperation(
    {},
    { security, components: { securitySchemes } },
  );
  expect(api.securitySchemes.map(({ kind }) => kind)).toEqual([
    "apiKey",
    "basic",
    "token",
  ]);
  expect(operation.security).toEqual([["oauth"], ["key", "login"], []]);
  expect(codes).toEqual(["invalid-security"]);
});

test("webhooks and callbacks are payloads", async () => {
  const post = {
    requestBody: {
      content: { "application/json": { schema: { type: "object" } } },
    },
  };
  const { api } = await readOperation(
    {
      operationId: "subscribe",
      callbacks: { done: { "{$request.body#/url}": { post } } },
    },
    { "x-webhooks": { newPet: { post }, both: { post, put: post } } },
  );
  expect(api.payloads.map(({ name }) => name)).toEqual([
    "both post payload",
    "both put payload",
    "newPet payload",
    "subscribe done payload",
  ]);
});
