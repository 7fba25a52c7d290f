import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { LIMITS } from "../../generator/spec/load/limits.js";
import { logOf, mend, object, reportOf, specOf } from "../mend/support.js";
import { cli, contentsOf } from "../support/command.js";
import { workspace, writeFiles } from "../support/project.js";

function specWith(...ids) {
  const paths = ids.map((id) => [
    `/${id}`,
    { get: { operationId: id, responses: { 204: { description: "OK" } } } },
  ]);
  return JSON.stringify({
    openapi: "3.1.0",
    info: { title: "Shop", version: "1" },
    paths: Object.fromEntries(paths),
  });
}

const OLD = specWith("stay", "leave");
const NEW = specWith("stay", "arrive");

/** Serves on loopback, and notes the key of each request. */
async function serve(answer) {
  const keys = [];
  const server = createServer((request, response) => {
    keys.push(request.headers["x-key"]);
    answer(response, request.url);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, keys };
}

function redirect(response, location) {
  response.writeHead(302, { location }).end();
}

/** A project with an API for each source, which is given as code. */
function project(...sources) {
  const apis = sources.map(
    (source, index) =>
      `{ input: "${index}.json", output: "out${index}", formatter: "none", source: ${source} }`,
  );
  return workspace({
    "wireproof.config.ts": `export default { apis: [${apis.join()}] };`,
    "0.json": OLD,
  });
}

test("writes the download, and prints what changed for callers", async () => {
  const { url } = await serve((response) => response.end(NEW));
  const root = project(`{ url: "${url}" }`, `{ url: "${url}" }`);
  const { status, stdout } = await cli(root, ["pull"]);
  expect(status).toBe(0);
  expect(stdout).toContain("0.json: updated\n1.json: created\n");
  expect(stdout).toMatch(/Breaking\n.*leave was removed/);
  expect(contentsOf(root)).toMatchObject({ "0.json": NEW, "1.json": NEW });
  expect((await cli(root, ["pull", "1.json"])).stdout).toBe(
    "1.json: unchanged\n",
  );
});

/** Pulls a spec in which `total` has become a string, after `prepare` has made an overlay for the old one. */
async function pullPastOverlay(prepare) {
  const withTotal = (type) =>
    JSON.stringify(specOf(object({ total: { type } })));
  const { url } = await serve((response) => response.end(withTotal("string")));
  const root = workspace({
    "wireproof.config.mjs": `export default { apis: [{ input: "openapi.yaml", output: "out", overlays: ["overlay.yaml"], source: { url: "${url}" } }] };`,
    "openapi.yaml": withTotal("number"),
    "drift.jsonl": logOf(
      reportOf([{ path: ["total"], keyword: "type", received: "null" }]),
    ),
  });
  await prepare(root);
  return cli(root, ["pull"]);
}

test("names a mend that has gone stale, and reports the real change", async () => {
  const { stdout, stderr } = await pullPastOverlay(mend);
  expect(stdout).toMatch(/Breaking\n.*total.*string/);
  expect(stdout).not.toContain("hides");
  expect(stderr.match(/unmatched-action.*/g)).toEqual([
    expect.stringContaining("total may be null"),
  ]);
});

test("names a change that an action without a filter hides", async () => {
  const actions = [
    { target: "$..properties.total", update: { type: "integer" } },
  ];
  const { stdout } = await pullPastOverlay((root) =>
    writeFiles(root, { "overlay.yaml": { overlay: "1.0.0", actions } }),
  );
  expect(stdout).toMatch(/an overlay hides this change: .*total.*string/);
});

test("names each file of the spec that it does not fetch", async () => {
  const text = JSON.stringify(specOf({ $ref: "pet.json" }));
  const { url } = await serve((response) => response.end(text));
  const root = project(`{ url: "${url}" }`);
  writeFiles(root, { "0.json": text, "pet.json": { type: "string" } });
  expect((await cli(root, ["pull"])).stdout).toContain(
    "0.json: unchanged\npet.json: not fetched",
  );
});

test("prints only the changes as JSON", async () => {
  const { url } = await serve((response) => response.end(NEW));
  const { stdout } = await cli(project(`{ url: "${url}" }`), [
    "pull",
    "--format",
    "json",
  ]);
  expect(JSON.parse(stdout)).toMatchObject({
    breaking: true,
    apis: [{ spec: "0.json" }],
  });
});

test("headers come from the environment, and stay on their origin", async () => {
  const other = await serve((response) =>
    redirect(response, `${home.url}/spec`),
  );
  const home = await serve((response, path) => {
    if (path === "/spec") response.end(NEW);
    else redirect(response, path === "/" ? "/moved" : other.url);
  });
  const root = project(
    `{ url: "${home.url}", headers: { "X-Key": process.env.SHOP_KEY } }`,
  );
  expect((await cli(root, ["pull"], { SHOP_KEY: "secret" })).status).toBe(0);
  expect(home.keys).toEqual(["secret", "secret", undefined]);
  expect(other.keys).toEqual([undefined]);
});

test.each([
  ["process.env.NOT_SET", "has no value"],
  ["`Bearer ${process.env.NOT_SET}`", "has no value"],
  ['"sec\\nret"', "does not allow"],
])("the header %s stops pull, and not lint", async (value, message) => {
  const { url, keys } = await serve((response) => response.end(NEW));
  const root = project(`{ url: "${url}", headers: { "X-Key": ${value} } }`);
  const { status, stderr } = await cli(root, ["pull"]);
  expect(status).toBe(2);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain("sec");
  expect((await cli(root, ["lint"])).status).toBe(0);
  expect(keys).toEqual([]);
});

test.each([
  ["a failure", (response) => response.writeHead(503).end(NEW), "answered 503"],
  [
    "a sign-in page",
    (response) => response.end("<html>Sign in</html>"),
    "HTML",
  ],
  [
    "other JSON",
    (response) => response.end('{"error":"no"}'),
    "not an OpenAPI document",
  ],
  [
    "a sign-in page of several lines",
    (response) =>
      response.end(
        "<!DOCTYPE html>\n<style>a { color: red }</style>\n<p>Note: sign in",
      ),
    "HTML",
  ],
  [
    "a spec's first line",
    (response) => response.end("openapi: 3.1.0"),
    "cut short",
  ],
  ["a part", (response) => response.writeHead(206).end(NEW), "answered 206"],
  ["nothing", (response) => response.end(), "empty"],
  [
    "half a spec",
    (response) => response.end(NEW.slice(0, 60)),
    "invalid-syntax",
  ],
  [
    "a lost connection",
    (response) => response.write(NEW, () => response.destroy()),
    "cannot be fetched",
  ],
  [
    "too much",
    (response) =>
      response
        .writeHead(200, { "content-length": LIMITS.fileBytes + 1 })
        .write(NEW),
    "larger than the limit",
  ],
  ["a loop", (response) => redirect(response, "/"), "redirects more than"],
])(
  "%s leaves the file as it was, and the next source is fetched",
  async (_, answer, message) => {
    const bad = await serve(answer);
    const good = await serve((response) => response.end(NEW));
    const root = project(
      `{ url: "${bad.url}/?token=secret" }`,
      `{ url: "${good.url}" }`,
    );
    const { status, stderr } = await cli(root, ["pull", "--force"]);
    expect(stderr).toContain(message);
    expect(stderr).toContain("0.json was left as it was.");
    expect(stderr).not.toContain("secret");
    expect(status).toBe(1);
    expect(contentsOf(root)).toMatchObject({ "0.json": OLD, "1.json": NEW });
  },
);

test("a spec with errors needs --force", async () => {
  const broken = NEW.replace('{"description":"OK"}', '{"$ref":"#/gone"}');
  const { url } = await serve((response) => response.end(broken));
  const root = project(`{ url: "${url}" }`);
  expect(await cli(root, ["pull"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("dangling-ref"),
  });
  expect(contentsOf(root)["0.json"]).toBe(OLD);
  expect(await cli(root, ["pull", "--force"])).toMatchObject({
    status: 0,
    stdout: "0.json: updated, with errors\n",
  });
  expect(contentsOf(root)["0.json"]).toBe(broken);
});

test.each([
  ["undefined", [], "No API has a source"],
  ['{ url: "shop.yaml" }', [], "must be an HTTP or HTTPS URL"],
  [
    '{ url: "http://127.0.0.1" }',
    ["other.json"],
    "not an input that has a source",
  ],
])("the source %s with %j is wrong usage", async (source, args, message) => {
  expect(await cli(project(source), ["pull", ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
