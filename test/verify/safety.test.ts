import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openapi } from "../support/project.js";
import { KEY, serve, verify } from "./support.js";

const DONE = { responses: { 204: { description: "" } } };
const JSON_FORMAT = ["--format", "json"];
const done = () => new Response(null, { status: 204 });
const linesOf = ({ log }) => log.map(({ line }) => line);
const reads = (...paths) =>
  openapi({
    paths: Object.fromEntries(paths.map((path) => [path, { get: DONE }])),
  });
const parameter = (name, place, more = {}) => ({
  name,
  in: place,
  required: true,
  schema: { type: "string" },
  ...more,
});

test("sends only GET and HEAD without --write, and no GET that stands for another method", async () => {
  const server = await serve(done);
  const methods = "get head post put patch delete options trace".split(" ");
  const override = (...where) => ({
    get: { ...DONE, parameters: [parameter(...where, { example: "DELETE" })] },
  });
  const paths = {
    "/a": Object.fromEntries(methods.map((method) => [method, DONE])),
    "/b": override("X-HTTP-Method-Override", "header"),
    "/c": override("_method", "query"),
  };
  const { unreached, stderr } = await verify(
    openapi({ paths }),
    server.url,
    JSON_FORMAT,
  );
  expect(linesOf(server)).toEqual(["GET /a", "HEAD /a"]);
  expect(unreached.map(({ reason }) => reason)).toEqual(
    Array(8).fill("it needs --write"),
  );
  expect(stderr).toContain(
    `Sending GET and HEAD to ${server.url}: at most 10000 a second and 1000 in all`,
  );
});

test("no redirect, link, server or path leads away from --url", async () => {
  const other = await serve(done);
  const server = await serve(({ url }) =>
    url.endsWith("/moved")
      ? Response.redirect(other.url, 307)
      : Response.json({ next: { code: "x/../../y" } }),
  );
  const servers = [{ url: other.url }];
  const links = {
    next: {
      operationId: "getItem",
      server: servers[0],
      parameters: { "path.ref": "$response.body#/next/code" },
    },
  };
  const any = {
    description: "",
    content: { "application/json": { schema: { type: "object" } } },
  };
  const paths = {
    "/moved": { servers, get: DONE },
    "/../out": { get: DONE },
    "/start": { get: { servers, responses: { 200: { ...any, links } } } },
    "/items/{ref}": {
      get: {
        operationId: "getItem",
        parameters: [parameter("ref", "path")],
        responses: { 200: any },
      },
    },
  };
  const { unreached } = await verify(
    openapi({ servers, paths }),
    `${server.url}/v1/`,
    JSON_FORMAT,
  );
  expect(other.log).toEqual([]);
  expect(linesOf(server)).toEqual([
    "GET /v1/moved",
    "GET /v1/start",
    "GET /v1/items/x%2F..%2F..%2Fy",
  ]);
  expect(unreached.map(({ reason }) => reason)).toEqual([
    "307: a redirect is not followed",
    "its path leads out of --url",
  ]);
});

test("keeps to the rate and to the count", async () => {
  const server = await serve(done);
  const began = performance.now();
  const flags = ["--rate", "20", "--max-requests", "3", ...JSON_FORMAT];
  const { unreached, stopped } = await verify(
    reads("/a", "/b", "/c", "/d"),
    server.url,
    flags,
  );
  expect(server.log).toHaveLength(3);
  expect(server.log[2].at - began).toBeGreaterThanOrEqual(100);
  expect(unreached).toMatchObject([{ route: "GET /d" }]);
  expect(stopped).toContain("--max-requests");
});

test("waits after a 429, which is no finding, and gives up where it lasts", async () => {
  const throttled = (seconds) =>
    new Response("", { status: 429, headers: { "retry-after": seconds } });
  const once = await serve(() =>
    once.log.length === 1 ? throttled("0.2") : done(),
  );
  expect(await verify(reads("/a"), once.url, JSON_FORMAT)).toMatchObject({
    findings: [],
    reached: 1,
  });
  expect(once.log[1].at - once.log[0].at).toBeGreaterThanOrEqual(200);

  for (const [seconds, count] of [
    ["0.001", 5],
    ["3600", 1],
  ]) {
    const always = await serve(() => throttled(seconds));
    expect((await verify(reads("/a", "/b"), always.url)).stderr).toContain(
      "429",
    );
    expect(always.log).toHaveLength(count);
  }
});

test("a credential in the query is sent, left out once, and never shown", async () => {
  const server = await serve(done);
  const spec = openapi({
    security: [{ key: [] }],
    paths: {
      "/a": { get: { ...DONE, parameters: [parameter("key", "query")] } },
    },
    components: {
      securitySchemes: { key: { type: "apiKey", in: "query", name: "key" } },
    },
  });
  const { stdout, stderr } = await verify(spec, server.url, [
    "--query-env",
    "key=KEY",
  ]);
  expect(linesOf(server)).toEqual([`GET /a?key=${KEY}`, "GET /a"]);
  expect(stdout).toContain("no-auth");
  expect(stdout + stderr).not.toContain(KEY);
});

test("an endless stream or download is left, and an operation that hangs stops no other", async () => {
  const endless = (type) =>
    new Response(
      new ReadableStream({
        pull: (stream) => stream.enqueue(Buffer.from("1\n".repeat(1000))),
      }),
      { headers: { "content-type": type } },
    );
  const types = {
    "/lines": "application/jsonl",
    "/bytes": "application/octet-stream",
  };
  const server = await serve(({ url }) => {
    const type = types[new URL(url).pathname];
    return type ? endless(type) : new Promise(() => {});
  });
  const giving = (type, media) => ({
    get: {
      responses: { 200: { description: "", content: { [type]: media } } },
    },
  });
  const paths = {
    "/a": { get: DONE },
    "/lines": giving(types["/lines"], { itemSchema: { type: "string" } }),
    "/bytes": giving(types["/bytes"], {}),
  };
  expect(
    await verify(openapi({ paths }), server.url, [
      "--timeout",
      "1",
      ...JSON_FORMAT,
    ]),
  ).toMatchObject({
    reached: 2,
    findings: [{ kind: "body", route: "GET /lines" }],
    unreached: [{ reason: "no answer in 1 s" }],
  });
});

test("a server that is down gets one error", async () => {
  const { url, close } = await serve(done);
  close();
  const { status, stdout, stderr } = await verify(
    reads("/a", "/b", "/c", "/d"),
    url,
  );
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr.trim().split("\n").slice(1)).toEqual([
    `error: ${url} does not answer (ECONNREFUSED). Check that the server runs, and check --url.`,
  ]);
});

test.each([
  [(url) => url.replace("//", "//me:hunter2@"), []],
  [(url) => `${url}?key=hunter2`, []],
  [(url) => url.replace("http://", ""), []],
  [String, ["--header-env", "Authorization=Bearer hunter2"]],
  [String, ["--header-env", "X-Key=NOT_SET"]],
  [String, ["--header-env", "X-Key=TWO_LINES"]],
  [String, ["--rate", "0"]],
  [String, ["--param", "unknown=hunter2"]],
  [String, ["--out", "openapi.yaml"]],
])(
  "wrong usage sends nothing, and repeats no secret: %#",
  async (changed, flags) => {
    const { url, log } = await serve(done);
    const { status, stderr, root } = await verify(
      reads("/a"),
      changed(url),
      flags,
      { TWO_LINES: "hunter2\nb" },
    );
    expect([status, log]).toEqual([2, []]);
    expect(stderr).not.toContain("hunter2");
    expect(readFileSync(join(root, "openapi.yaml"), "utf8")).toContain("/a");
  },
);
