import { describe, expect, it } from "vitest";
import { clientFor } from "../support/client.js";
import { openapi } from "../support/project.js";
import { recording } from "./support.js";

const server = (name, url) => ({ name, url });
const get = (operationId, more) => ({
  get: { operationId, responses: { 204: { description: "Done" } }, ...more },
});
const inPath = (name, more) => ({
  name,
  in: "path",
  required: true,
  schema: { type: "string" },
  ...more,
});

const { api } = await clientFor(
  openapi({
    openapi: "3.2.0",
    servers: [
      server("production", "https://api.test"),
      server("sandbox", "https://sandbox.test"),
    ],
    paths: {
      "/plain?beta=true": get("plain", {
        parameters: [
          { name: "n", in: "query", schema: { type: "number" } },
          {
            name: "list",
            in: "query",
            explode: false,
            schema: { type: "array", items: { type: "number" } },
          },
        ],
      }),
      "/renamed": get("renamed", {
        servers: [
          server("live", "https://api.test/"),
          server("test", "https://sandbox.test"),
        ],
      }),
      "/versioned": get("versioned", {
        servers: [
          server("v2", "https://api.test/v2"),
          server("trial", "https://sandbox.test/v2"),
        ],
      }),
      "/upload": get("upload", {
        servers: [server("uploads", "https://uploads.test")],
      }),
      "/pets/{id}": get("pet", { parameters: [inPath("id")] }),
      "/allowed/{repo}/{path}": get("allowed", {
        parameters: ["repo", "path"].map((name) =>
          inPath(name, { allowEmptyValue: true }),
        ),
      }),
      "/defaulted/{path}": get("defaulted", {
        parameters: [
          inPath("path", { schema: { type: "string", default: "" } }),
        ],
      }),
    },
  }),
);

/** The URL that a call is sent to, or its refusal. */
async function addressOf(operation, options, clientOptions) {
  const { client, sent } = recording(api, clientOptions);
  const { error } = await api[operation](client, options).result();
  if (!error) return sent[0].url;
  expect([error.kind, error.operation, sent]).toEqual([
    "invalid-request",
    operation,
    [],
  ]);
  return { at: error.issues[0].path.join("."), message: error.message };
}

const refusal = (at, words = "") => ({
  at,
  message: expect.stringContaining(words),
});

describe("an operation with servers of its own", () => {
  it.each([
    ["renamed", "sandbox", "https://sandbox.test/renamed"],
    ["renamed", "production", "https://api.test/renamed"],
    ["renamed", undefined, "https://api.test/renamed"],
    ["versioned", "sandbox", "https://sandbox.test/v2/versioned"],
    ["versioned", "test", "https://sandbox.test/v2/versioned"],
    ["plain", "test", "https://sandbox.test/plain?beta=true"],
    ["upload", "production", "https://uploads.test/upload"],
    ["upload", "sandbox", refusal("server")],
    ["upload", "test", refusal("server")],
    ["upload", "misspelt", refusal("server")],
  ])("%s at %s goes to %j", async (operation, server, expected) => {
    expect(
      await addressOf(operation, {}, { baseUrl: undefined, server }),
    ).toEqual(expected);
  });
});

it("joins the queries of the base, the path and the call", async () => {
  const baseUrl = "http://shop.test/a/?v=2#top";
  expect(await addressOf("plain", { query: { n: 1 } }, { baseUrl })).toBe(
    "http://shop.test/a/plain?v=2&beta=true&n=1",
  );
});

it.each([
  ["pet", { path: { id: { id: 1 } } }, refusal("path.id")],
  ["pet", { path: { id: NaN } }, refusal("path.id", "finite")],
  ["pet", { path: { id: new URL("a:b") } }, "http://shop.test/pets/a%3Ab"],
  ["plain", { query: { n: NaN } }, refusal("query.n")],
  ["plain", { query: { n: {} } }, refusal("query.n")],
  ["plain", { query: { list: [1, Infinity] } }, refusal("query.list")],
  ["plain", { headers: { a: NaN } }, refusal("headers.a")],
  ["pet", { path: { id: "" } }, refusal("path.id", "allowEmptyValue")],
  ["allowed", { path: { repo: "a", path: "" } }, "http://shop.test/allowed/a/"],
  ["allowed", { path: { repo: "", path: "a" } }, refusal("path.repo")],
  ["allowed", { path: { repo: "a", path: ".." } }, refusal("path.path")],
  ["allowed", { path: { repo: "a" } }, refusal("path.path")],
  ["defaulted", { path: { path: "" } }, "http://shop.test/defaulted/"],
])("%s of %o gives %j", async (operation, options, expected) => {
  expect(await addressOf(operation, options)).toEqual(expected);
});
