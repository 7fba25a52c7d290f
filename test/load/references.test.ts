import { once } from "node:events";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openapi, workspace } from "../support/project.js";
import { HEAD, read } from "../support/read.js";

const TARGET = { const: "target" };

/** Reads a spec whose schema `Start` refers to `reference`. */
async function follow(reference, schemas = {}, files = {}, options = {}) {
  const spec = openapi({
    components: { schemas: { Start: { $ref: reference }, ...schemas } },
  });
  const reading = await read(spec, options, files);
  let node = reading.plan?.spec.root.at("/components/schemas/Start");
  while (node?.get("$ref").exists)
    node = reading.plan.spec.follow(node.get("$ref"));
  return { ...reading, target: node?.get("const").value };
}

test.each([
  ["escapes", "#/components/schemas/a~1b~0c%20d", { "a/b~c d": TARGET }],
  ["a bare percent sign", "#/components/schemas/5%25", { "5%25": TARGET }],
  ["a missing slash", "#components/schemas/A", { A: TARGET }],
  ["an anchor", "#here", { A: { items: { $anchor: "here", ...TARGET } } }],
  ["a dynamic anchor", "#here", { A: { $dynamicAnchor: "here", ...TARGET } }],
  [
    "a URN",
    "urn:x:a#/$defs/b",
    { A: { $id: "urn:x:a", $defs: { b: TARGET } } },
  ],
  [
    "a nested, relative $id",
    "https://a.test/x/y/b",
    { A: { $id: "https://a.test/x/a", not: { $id: "y/b", ...TARGET } } },
  ],
  [
    "files that refer to their neighbours",
    "a%20b/one.yaml",
    {},
    { "a b/one.yaml": "$ref: two.json#/A", "a b/two.json": { A: TARGET } },
  ],
  [
    "a file beside one with a public $id",
    "one.json",
    {},
    {
      "one.json": { $id: "https://a.test/one.json", $ref: "two.json" },
      "two.json": TARGET,
    },
  ],
  [
    "an $id in a file that something else refers to",
    "urn:x:b",
    { Z: { $ref: "z.json" } },
    { "z.json": { $defs: { b: { $id: "urn:x:b", ...TARGET } } } },
  ],
  [
    "a pointer through a reference",
    "#/components/schemas/A/items",
    { A: { $ref: "a.json" } },
    { "a.json": { type: "array", items: TARGET } },
  ],
])("follows %s", async (_, reference, schemas, files = {}) => {
  const { target, codes } = await follow(reference, schemas, files);
  expect({ target, codes }).toEqual({ target: "target", codes: [] });
});

test("$self names the document", async () => {
  const schemas = {
    A: TARGET,
    B: { $ref: "https://a.test/api#/components/schemas/A" },
  };
  const spec = openapi({
    openapi: "3.2.0",
    $self: "https://a.test/api",
    components: { schemas },
  });
  expect((await read(spec)).codes).toEqual([]);
});

test("an $id in data names nothing, and a $ref in data is not read", async () => {
  const data = { $id: "urn:x:a", $ref: "data.json" };
  const { codes, files } = await follow("urn:x:a", {
    A: { const: data, examples: [data], "x-more": data },
  });
  expect({ codes, files }).toEqual({
    codes: ["dangling-ref"],
    files: ["openapi.yaml"],
  });
});

test("a pointer that overlooks an $id is read from the root, with a warning", async () => {
  const { target, codes } = await follow("#/components/schemas/A", {
    A: { $id: "urn:x:a", $ref: "#/components/schemas/B" },
    B: TARGET,
  });
  expect({ target, codes }).toEqual({
    target: "target",
    codes: ["inexact-ref"],
  });
});

test("paths and schemas may each be a file", async () => {
  const { api, codes } = await read(
    openapi({
      paths: { $ref: "paths.json" },
      components: { schemas: { $ref: "all.json" } },
    }),
    {},
    {
      "paths.json": { "/a": { get: {} } },
      "all.json": { A: { $anchor: "a", type: "string" }, B: { $ref: "#a" } },
    },
  );
  expect(codes).toEqual([]);
  expect(api.operations).toHaveLength(1);
  expect([...api.definitions.values()].map(({ name }) => name)).toEqual([
    "A",
    "B",
  ]);
});

test("reports every broken reference in one run, with the nearest name", async () => {
  const { faults, diagnostics, files } = await read(
    `${HEAD}components:
  schemas:
    Pet: { type: string }
    A: { $ref: "#/components/schemas/Pets" }
    B: { $ref: pets.yaml }
    C: { $ref: broken.yaml }
    D:
      $ref: #/components/schemas/Pet
    E: { $ref: "#/components/schemas/E/items" }
  responses:
    Unused: { $ref: "#/nowhere" }
`,
    {},
    { "pet.yaml": "type: string", "broken.yaml": "a: 1\n b: 2" },
  );
  expect(faults).toEqual([
    "broken.yaml:1:4 invalid-syntax",
    "openapi.yaml:6:10 dangling-ref",
    "openapi.yaml:7:10 dangling-ref",
    "openapi.yaml:10:7 dangling-ref",
    "openapi.yaml:11:10 dangling-ref",
    "openapi.yaml:13:15 unused-broken-ref",
  ]);
  expect(diagnostics.slice(1, 4).map(({ mend }) => mend)).toEqual([
    "Did you mean `Pet`?",
    "Did you mean `pet.yaml`?",
    expect.stringContaining("quotes"),
  ]);
  expect(files).toContain("pets.yaml");
});

test("a circle of references is an error", async () => {
  const paths = {
    "/a": { $ref: "#/paths/~1b" },
    "/b": { $ref: "#/paths/~1a" },
  };
  expect((await read(openapi({ paths }))).codes).toContain("circular-ref");
});

describe("URLs", () => {
  const local = pathToFileURL(`${workspace({ "a.json": TARGET })}/a.json`);
  const bodies = {
    "/v2/one.yaml": "$ref: two.yaml",
    "/v2/two.yaml": "const: target",
    "/local.yaml": `$ref: ${local}`,
  };
  let requests = 0;
  let origin;
  const server = createServer(({ url }, response) => {
    requests += 1;
    if (url.startsWith("/chain/")) {
      return response.end(`{"items": {"$ref": "${requests}"}}`);
    }
    if (url === "/moved") response.writeHead(302, { location: "/v2/one.yaml" });
    else response.writeHead(url in bodies ? 200 : 404);
    response.end(bodies[url]);
  });
  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    origin = `http://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => server.close());
  const fetching = (path) =>
    follow(origin + path, {}, {}, { remoteRefs: true });

  test("are not fetched by default", async () => {
    const before = requests;
    const { codes, diagnostics } = await follow(`${origin}/v2/one.yaml`);
    expect(codes).toEqual(["remote-ref"]);
    expect(diagnostics[0].mend).toContain("remoteRefs");
    expect(requests).toBe(before);
  });

  test("resolve their own references from where they were found", async () => {
    expect((await fetching("/moved")).target).toBe("target");
  });

  test("report a failure status", async () => {
    expect((await fetching("/none")).diagnostics[0].message).toContain("404");
  });

  test("end at a limit, where a server keeps naming more", async () => {
    const before = requests;
    expect((await fetching("/chain/start")).codes).toContain("limit-exceeded");
    expect(requests - before).toBe(1000);
  }, 60_000);

  test("cannot lead to a local file", async () => {
    const { codes, files } = await fetching("/local.yaml");
    expect({ codes, files }).toEqual({
      codes: ["remote-ref"],
      files: ["openapi.yaml"],
    });
  });
});
