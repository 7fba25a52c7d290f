import { once } from "node:events";
import { gzipSync } from "node:zlib";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { listen } from "../../generator/cli/commands/listening.js";
import { mockServer } from "../../generator/cli/commands/mock/server.js";
import { MockService } from "../../generator/cli/commands/mock/service.js";
import { clientFor } from "../support/client.js";
import { run, start, wireproof } from "../support/command.js";
import { openapi, workspace } from "../support/project.js";
import { object, read, reply } from "./support.js";

const string = { type: "string" };
const count = { type: "integer", minimum: 1 };
const SHAPES = {
  scalar: { schema: count, good: 5, bad: 0 },
  array: {
    schema: { type: "array", items: count, minItems: 2 },
    good: [1, 2],
    bad: [1, 0],
  },
  object: {
    schema: object({ n: count, s: string }),
    good: { n: 1, s: "7" },
    bad: { n: 0, s: "7" },
  },
};
const PLACES = {
  path: "path",
  query: "query",
  header: "headers",
  cookie: "cookies",
};
const STYLES = [
  ...[
    "path simple",
    "path label",
    "path matrix",
    "query form",
    "header simple",
    "cookie form",
    "cookie cookie",
  ].flatMap((style) =>
    Object.keys(SHAPES).flatMap((shape) => [
      `${style} ${shape} plain`,
      `${style} ${shape} exploded`,
    ]),
  ),
  "query spaceDelimited array plain",
  "query pipeDelimited object plain",
  "query deepObject object exploded",
  ...Object.keys(PLACES).map((place) => `${place} json object plain`),
];

const done = { 204: { description: "" } };
const stylePaths = STYLES.map((label, index) => {
  const [place, style, shape, explode] = label.split(" ");
  const { schema } = SHAPES[shape];
  const form =
    style === "json"
      ? { content: reply(schema).content }
      : { style, explode: explode === "exploded", schema };
  const parameters = [{ name: "v", in: place, required: true, ...form }];
  return [
    `/s${index}${place === "path" ? "/{v}" : ""}`,
    { get: { operationId: `s${index}`, parameters, responses: done } },
  ];
});
const post = (operationId, ...body) => ({
  post: {
    operationId,
    requestBody: { required: true, ...reply(...body) },
    responses: done,
  },
});
const fields = {
  n: count,
  tags: { type: "array", items: string },
  meta: object({ lines: { type: "array", items: object({ n: count }) } }),
};
const SPEC = openapi({
  openapi: "3.2.0",
  servers: [{ url: "https://shop.invalid/v1" }],
  security: [{ key: [] }],
  components: {
    securitySchemes: { key: { type: "apiKey", in: "header", name: "x-key" } },
  },
  paths: {
    ...Object.fromEntries(stylePaths),
    "/json": post("json", object(fields)),
    "/form": post(
      "form",
      object(fields, { additionalProperties: false }),
      "application/x-www-form-urlencoded",
      {
        encoding: { meta: { style: "deepObject", explode: true } },
      },
    ),
    "/multipart": post(
      "multipart",
      object({ ...fields, file: { ...string, format: "binary" } }),
      "multipart/form-data",
    ),
    "/sizes": post(
      "sizes",
      object({ sizes: { type: "array", items: { enum: ["S", "M"] } } }),
      "application/x-www-form-urlencoded",
    ),
    "/pet": {
      get: {
        responses: {
          200: reply(object({ name: { const: "Rex" } })),
          404: reply({ const: "gone" }),
          "5XX": { description: "" },
        },
      },
    },
    "/door": {
      get: {
        responses: {
          200: reply({ ...string, pattern: "^(?=secret-handshake$).*$" }),
        },
      },
    },
  },
});

const model = await read(SPEC);
const server = mockServer(new MockService(model, 0));
const origin = await listen(server, 0);
afterAll(() => server.close().closeAllConnections());
const { address, port } = server.address();
const { api } = await clientFor(SPEC);
const client = api.createClient({ baseUrl: origin, retries: 0 });

async function ask(path, init?) {
  const response = await fetch(origin + path, init);
  return [response.status, await response.json().catch(() => undefined)];
}

/** The dotted paths of the issues that the server finds in a call. */
async function issuesIn(call) {
  const { ok, error } = await call.result();
  return ok
    ? []
    : JSON.parse(error.text).issues.map(({ path }) => path.join("."));
}

test("it answers on loopback, with or without the base path, and with no key", async () => {
  expect(address).toBe("127.0.0.1");
  expect(await ask("/pet")).toEqual([200, { name: "Rex" }]);
  expect(await ask("/v1/pet")).toEqual([200, { name: "Rex" }]);
  expect((await ask("/v2/pet"))[0]).toBe(404);
  expect((await ask("/%zz"))[0]).toBe(404);
  const { status, headers } = await fetch(`${origin}/pet`, { method: "PUT" });
  expect([status, headers.get("allow")]).toEqual([405, "GET"]);
  expect(await ask("/door")).toMatchObject([
    501,
    { detail: expect.stringContaining("needs an example") },
  ]);
});

test("it answers HEAD and OPTIONS where the spec has neither", async () => {
  expect(await ask("/pet", { method: "HEAD" })).toEqual([200, undefined]);
  const { status, headers } = await fetch(`${origin}/pet`, {
    method: "OPTIONS",
  });
  expect([status, headers.get("allow")]).toEqual([204, "GET"]);
});

test.each(STYLES.map((label, index) => [label, index]))(
  "it reads a parameter: %s",
  async (label, index) => {
    const [place, , shape] = label.split(" ");
    const call = (v) =>
      issuesIn(api[`s${index}`](client, { [PLACES[place]]: { v } }));
    expect(await call(SHAPES[shape].good)).toEqual([]);
    expect(await call(SHAPES[shape].bad)).toEqual([
      `${PLACES[place]}.v${{ scalar: "", array: ".1", object: ".n" }[shape]}`,
    ]);
  },
);

test.each(["json", "form", "multipart"])("it reads a %s body", async (name) => {
  const file = name === "multipart" ? { file: new Blob(["x"]) } : {};
  const call = (n) =>
    issuesIn(
      api[name](client, {
        body: { n, tags: ["1"], meta: { lines: [{ n: 1 }, { n }] }, ...file },
      }),
    );
  expect(await call(1)).toEqual([]);
  expect(await call(0)).toEqual(["body.n", "body.meta.lines.1.n"]);
});

test("it names what is missing, malformed, of the wrong type or too large", async () => {
  const send = (path, type, body) =>
    ask(path, { method: "POST", headers: { "content-type": type }, body });
  const refusal = (status, message) => [
    status,
    { issues: expect.arrayContaining([expect.objectContaining({ message })]) },
  ];
  expect(
    await ask(`/s${STYLES.indexOf("query form scalar plain")}`),
  ).toMatchObject(refusal(400, "Expected this required parameter"));
  expect(
    await ask(`/s${STYLES.indexOf("path label scalar plain")}/5`),
  ).toMatchObject(refusal(400, "Expected a value in the label style"));
  expect(await send("/json", "application/json", "")).toMatchObject(
    refusal(400, "Expected a body"),
  );
  expect(
    await send("/json", "Application/JSON; charset=utf-8", "{"),
  ).toMatchObject(refusal(400, "Expected well-formed JSON"));
  expect(await send("/json", "text/plain", "{}")).toMatchObject(
    refusal(415, "Expected application/json"),
  );
  expect(
    await send("/multipart", "multipart/form-data; boundary=b", "x"),
  ).toMatchObject(refusal(400, "Expected well-formed multipart/form-data"));
  const [, { issues }] = await send(
    "/form",
    "application/x-www-form-urlencoded",
    "n=1&tags=a&meta[lines][][n]=1&__proto__[x]=1",
  );
  expect([issues.map(({ path }) => path), {}.x]).toEqual([
    [["body", "__proto__"]],
    undefined,
  ]);
  expect(
    (
      await send("/json", "application/json", Buffer.alloc(32 * 2 ** 20 + 1))
    )[0],
  ).toBe(413);
});

test("it decodes a compressed body", async () => {
  const statusOf = async (coding, text) => {
    const headers = {
      "content-type": "application/x-www-form-urlencoded",
      "content-encoding": coding,
    };
    return (
      await ask("/sizes", { method: "POST", headers, body: gzipSync(text) })
    )[0];
  };
  expect(await statusOf("gzip", "sizes=S")).toBe(204);
  expect(await statusOf("gzip", "sizes=XL")).toBe(400);
  expect(await statusOf("compress", "sizes=S")).toBe(415);
});

test("it takes a list that is written as JSON", async () => {
  const statusOf = async (sizes) =>
    (
      await ask("/sizes", {
        method: "POST",
        body: new URLSearchParams({ sizes }),
      })
    )[0];
  expect(await statusOf('["S","M"]')).toBe(204);
  expect(await statusOf('["XL"]')).toBe(400);
});

test("Prefer picks a declared status", async () => {
  const prefer = (value) => ask("/pet", { headers: { prefer: value } });
  expect(await prefer("code=404")).toEqual([404, "gone"]);
  expect(await prefer('wait=5, Code="503"')).toEqual([503, undefined]);
  expect(await prefer("code=418")).toMatchObject([
    400,
    {
      detail: "Prefer asks for code=418, but GET /pet declares 200, 404, 5XX.",
    },
  ]);
  expect((await prefer("code=soon"))[0]).toBe(400);
});

test("a page on another origin may call it", async () => {
  const page = "http://localhost:5173";
  const preflight = await fetch(`${origin}/json`, {
    method: "OPTIONS",
    headers: {
      origin: page,
      "access-control-request-method": "POST",
      "access-control-request-headers": "x-key,prefer",
    },
  });
  expect(preflight.status).toBe(204);
  expect(Object.fromEntries(preflight.headers)).toMatchObject({
    "access-control-allow-origin": page,
    "access-control-allow-methods": "POST",
    "access-control-allow-headers": "x-key,prefer",
  });
  const { headers } = await fetch(`${origin}/json`, {
    headers: { origin: page },
  });
  expect(headers.get("access-control-allow-origin")).toBe(page);
  expect(headers.get("access-control-expose-headers")).toContain("allow");
});

test.each([
  [undefined, 200, "*"],
  ["http://127.0.0.1:3000", 200, "http://127.0.0.1:3000"],
  ["http://[::1]:3000", 200, "http://[::1]:3000"],
  ["https://shop.test", 200, "https://shop.test"],
  ["https://example.com", 403, null],
  ["https://localhost.example.com", 403, null],
  ["null", 403, null],
])("a page at %s gets %i", async (page, status, allowed) => {
  const reply = await fetch(`${origin}/pet`, {
    headers: page && { origin: page },
  });
  expect(reply.status).toBe(status);
  expect(reply.headers.get("access-control-allow-origin")).toBe(allowed);
});

test("the command prints its URL, obeys the config, and stops on SIGINT", async () => {
  const cwd = workspace({
    "shop.json": SPEC,
    "wireproof.config.js":
      'export default { apis: [{ input: "shop.json", output: "out", exclude: ["/door"] }] };',
  });
  const page = "https://example.com";
  const flags = ["--port", "0", "--origin", `${page}/`];
  const mock = start(cwd, wireproof("mock", "shop.json", ...flags));
  onTestFinished(() => void mock.child.kill());
  await Promise.race([once(mock.child.stdout, "data"), mock.closed]);
  const [url] =
    mock.stdout.match(/http:\/\/127\.0\.0\.1:\d+/) ?? expect.fail(mock.stderr);
  expect(await (await fetch(`${url}/pet`)).json()).toEqual({ name: "Rex" });
  expect((await fetch(`${url}/door`)).status).toBe(404);
  const { headers } = await fetch(`${url}/pet`, { headers: { origin: page } });
  expect(headers.get("access-control-allow-origin")).toBe(page);
  mock.child.kill("SIGINT");
  expect(await mock.closed).toEqual([0, null]);
});

test("the command explains a port in use", async () => {
  const cwd = workspace({ "shop.json": SPEC });
  expect(
    await run(cwd, wireproof("mock", "shop.json", "--port", String(port))),
  ).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`Port ${port} is in use`),
  });
});
