import { once } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, describe, expect, it } from "vitest";
import { cli, contentsOf, succeed } from "../support/command.js";
import { PETS, PETS_BROKEN } from "../support/pets.js";
import {
  NODE_PROJECT,
  openapi,
  typeErrors,
  workspace,
  writeFiles,
} from "../support/project.js";

const firstCallIn = (stdout) => stdout.slice(stdout.indexOf("import {"));

const DOCUMENTS = {
  "/v3/openapi.json": JSON.stringify(
    openapi({
      info: { title: "Toy Shop API", version: "1" },
      servers: [{ url: "/api" }],
      paths: {
        "/a": {
          delete: {
            operationId: "a",
            responses: { 204: { description: "Gone" } },
          },
        },
        "/toys": {
          get: {
            operationId: "list_toys_toys_get",
            responses: {
              200: {
                description: "",
                content: { "application/json": { schema: { type: "array" } } },
              },
            },
          },
        },
      },
    }),
  ),
  "/api/toys": '["ball"]',
  "/private/pets.yaml": PETS,
  "/page": "<!doctype html><title>Docs</title>",
};

const server = createServer(({ url, headers }, response) => {
  const isAllowed =
    !url.startsWith("/private") || headers["x-key"] === "s3cret";
  const status = url in DOCUMENTS ? (isAllowed ? 200 : 401) : 404;
  response.writeHead(status, { "content-type": "application/json" });
  response.end(status === 200 ? DOCUMENTS[url] : "");
}).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(() => void server.close());
const ORIGIN = `http://127.0.0.1:${server.address().port}`;

it("sets a project up from a file, and prints a call that compiles, in CommonJS too", async () => {
  const root = workspace({
    "pets.yaml": PETS,
    "package.json": "{}\n",
    "src/.keep": "",
  });
  const { status, stdout, stderr } = await cli(root, ["init", "pets.yaml"]);
  expect([status, stderr]).toEqual([0, ""]);
  const files = contentsOf(root);
  expect(files["wireproof.config.ts"]).toMatchInlineSnapshot(`
    "import { defineConfig } from "wireproof";

    export default defineConfig({
      apis: [
        {
          input: "pets.yaml",
          output: "src/generated/pets",
          importExtension: ".js",
          names: "short",
          // Keep working where the server adds a value or a kind of object.
          enums: "open",
          unions: "open",
        },
      ],
    });
    "
  `);
  expect(stdout.replace(/\d+ files/, "N files")).toMatchInlineSnapshot(`
    "wireproof.config.ts: created
    package.json: added generate and generate:check to the scripts
    pets.yaml -> src/generated/pets: 1 operation, N files written

    A first call, for a file in this folder:

    import { createClient, getPet } from "./src/generated/pets/index.js";

    async function main() {
      const client = createClient({ baseUrl: "https://example.com" });
      const data = await getPet(client, { path: { id: "id" } });
      console.log(data);
    }

    void main();
    "
  `);
  expect(JSON.parse(files["package.json"]).scripts).toEqual({
    generate: "wireproof generate",
    "generate:check": "wireproof generate --check",
  });
  expect((await cli(root, ["generate", "--check"])).status).toBe(0);

  rmSync(join(root, "wireproof.config.ts"));
  writeFiles(root, { "first.ts": firstCallIn(stdout) });
  expect(
    typeErrors(root, { ...NODE_PROJECT, verbatimModuleSyntax: false }),
  ).toEqual([]);
});

it("keeps a URL as the source, and prints a call that reaches its server", async () => {
  const root = workspace();
  const { status, stdout } = await cli(root, [
    "init",
    `${ORIGIN}/v3/openapi.json`,
  ]);
  expect(status).toBe(0);
  expect((await cli(root, ["pull"])).stdout).toBe(
    "specs/toy-shop.json: unchanged\n",
  );

  writeFiles(root, { "first.ts": firstCallIn(stdout) });
  const outfile = join(root, "first.cjs");
  buildSync({ entryPoints: [join(root, "first.ts")], bundle: true, outfile });
  expect(stdout).toContain("await listToys(client)");
  expect(await succeed(root, [process.execPath, outfile])).toBe("[ 'ball' ]\n");
});

it("takes a header from the environment, and writes no secret", async () => {
  const root = workspace();
  const env = { PETS_KEY: "s3cret" };
  const args = [
    "init",
    `${ORIGIN}/private/pets.yaml`,
    "--header-env",
    "X-Key=PETS_KEY",
  ];
  expect((await cli(root, args, env)).status).toBe(0);
  expect(JSON.stringify(contentsOf(root))).not.toContain("s3cret");
  expect((await cli(root, ["pull"], env)).stdout).toContain("unchanged");
});

describe("writes nothing", () => {
  it.each([
    [
      "beside a config",
      ["pets.yaml"],
      { "wireproof.config.mjs": "" },
      2,
      "is already there",
    ],
    [
      "over a client",
      ["pets.yaml"],
      { "generated/pets/index.ts": "" },
      2,
      "generated/pets is in use",
    ],
    [
      "into the project's root",
      ["pets.yaml", "--out", "."],
      {},
      2,
      ". is in use",
    ],
    [
      "over a spec",
      [`${ORIGIN}/v3/openapi.json`],
      { "specs/toy-shop.json": "" },
      2,
      "is already there",
    ],
    ["for a missing file", ["pats.yaml"], {}, 1, "does not exist"],
    [
      "for a spec with an error",
      ["bad.yaml"],
      { "bad.yaml": PETS_BROKEN },
      1,
      "bad.yaml:15",
    ],
    [
      "for a failed download",
      [`${ORIGIN}/private/pets.yaml`],
      {},
      1,
      "answered 401",
    ],
    ["for a web page", [`${ORIGIN}/page`], {}, 1, `${ORIGIN}/page`],
    [
      "for another scheme",
      ["ftp://127.0.0.1/pets.yaml"],
      {},
      2,
      "HTTP or HTTPS URL",
    ],
    [
      "for an unset variable",
      [`${ORIGIN}/page`, "--header-env", "A=UNSET_KEY"],
      {},
      2,
      "is not set",
    ],
    [
      "for a broken package.json",
      ["pets.yaml"],
      { "package.json": '{\n"a": 1\n"b": 2}' },
      2,
      "comma expected at line 3",
    ],
    [
      "for scripts that are a list",
      ["pets.yaml"],
      { "package.json": { scripts: [] } },
      2,
      '"scripts"',
    ],
  ])("%s", async (_, args, files, expected, message) => {
    const root = workspace({ "pets.yaml": PETS, ...files });
    const before = contentsOf(root);
    const { status, stderr } = await cli(root, ["init", ...args]);
    expect(stderr).toContain(message);
    expect(status).toBe(expected);
    expect(contentsOf(root)).toEqual(before);
  });
});

it("adds no package.json inside another package", async () => {
  const root = workspace({ "pets.yaml": PETS });
  mkdirSync(join(root, "inner"));
  const { stderr } = await cli(join(root, "inner"), ["init", "../pets.yaml"]);
  expect(stderr).toContain("No script was added");
  expect(contentsOf(root)).not.toHaveProperty(["inner/package.json"]);
});

it("keeps an overlay that mends the spec, and warns of a client that the config leaves out", async () => {
  const update = { schemas: { Pett: { type: "string" } } };
  const root = workspace({
    "specs/pets.yaml": PETS_BROKEN,
    "specs/old.yaml": PETS,
    "generated/old/index.ts": "",
    "mend.json": {
      overlay: "1.0.0",
      info: { title: "Mend", version: "1" },
      actions: [{ target: "$.components", update }],
    },
  });
  const { status, stderr } = await cli(root, [
    "init",
    "specs/pets.yaml",
    "--overlay",
    "mend.json",
  ]);
  expect(status).toBe(0);
  expect(stderr).toContain("generated/old is no longer generated");
  expect(contentsOf(root)["wireproof.config.ts"]).toContain(
    'overlays: ["mend.json"]',
  );
});

it('offers "used" for a large API, and takes it as a flag', async () => {
  const paths = Array.from({ length: 150 }, (_, index) => [
    `/n${index}`,
    { get: { responses: { 204: { description: "" } } } },
  ]);
  const large = workspace({
    "api.json": openapi({ paths: Object.fromEntries(paths) }),
  });
  expect((await cli(large, ["init", "api.json"])).stdout).toContain(
    'add include: "used"',
  );

  const root = workspace({ "pets.yaml": PETS });
  const init = () => cli(root, ["init", "pets.yaml", "--include", "used"]);
  expect((await init()).stderr).toContain("there is no tsconfig.json");
  writeFiles(root, {
    "tsconfig.json": { compilerOptions: { module: "nodenext" } },
  });
  writeFiles(root, {
    "first.ts": firstCallIn((await init()).stdout).split("\nThe client has")[0],
  });
  expect((await cli(root, ["generate"])).stdout).toContain("1 operation");
});
