import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli, contentsOf } from "../support/command.js";
import { writeFiles } from "../support/project.js";
import { shop } from "./shop.js";
import { configOf, repository, TSCONFIG } from "./support.js";

const LIST = `import { createClient, listOrders, type Order } from "./api/index.js";
const client = createClient({ baseUrl: "" });
await listOrders(client, {
  query: { limit: 40 }, // \`@all\` <b>100%</b>
});
export const show = (order: Order) => order.missing + order.item;
`;

function changedShop() {
  const spec = shop();
  spec.paths["/orders"].get.parameters[0].schema.maximum = 30;
  spec.components.schemas.Order.allOf[1].properties.item.deprecated = true;
  delete spec.paths["/me"];
  return spec;
}

async function project(files = {}) {
  const root = await repository({
    "src/list.ts": LIST,
    "shop.json": shop(),
    "tsconfig.json": TSCONFIG,
    "wireproof.config.ts": configOf({ formatter: "none" }),
    ...files,
  });
  writeFiles(root, { "shop.json": changedShop() });
  return root;
}

const REPORT = `Breaking
  function listOrders: query.limit maximum changed from 50 to 30
    src/list.ts:4  query: { limit: 40 }, // \`@all\` <b>100%</b>

Worth a look
  type Order: item is now deprecated
    src/list.ts:6  export const show = (order: Order) => order.missing + order.item;

2 changes touch your code. 1 does not.
`;

test("says the same of a program with errors, whatever the client's folder holds, and writes nothing", async () => {
  const root = await project();
  const expected = { status: 1, stdout: REPORT, stderr: "" };
  expect(await cli(root, ["impact"])).toEqual(expected);
  expect(Object.keys(contentsOf(join(root, "src")))).toEqual(["list.ts"]);
  writeFiles(root, {
    "wireproof.config.ts": configOf({ formatter: "none", include: "used" }),
  });
  expect((await cli(root, ["generate"])).status).toBe(0);
  expect(await cli(root, ["impact"])).toEqual(expected);
});

test("annotates lines, and tells of a template, an import that it cannot resolve and a syntax error", async () => {
  const root = await project({
    "src/a,b.vue": '<script>import { getMe } from "./api/index.js"</script>',
    "src/broken.ts": 'import { getMe } from "#api";\nconst = 1;',
    "index.html":
      '<script type="module">import { getMe } from "/src/api/index.ts"</script>',
    "about.html": "<p>No import here.</p>",
  });
  const { stdout, stderr } = await cli(root, ["impact", "--format=github"], {
    GITHUB_WORKSPACE: root,
  });
  expect(stdout.split("\n")).toEqual([
    "::error file=index.html,line=1,col=32,title=shop.json::function getMe was removed (GET /me)",
    "::error file=src/a%2Cb.vue,line=1,col=18,title=shop.json::function getMe was removed (GET /me)",
    "::error file=src/broken.ts,line=1,col=10,title=shop.json::function getMe was removed (GET /me) (may be touched: the import cannot be resolved)",
    "::error file=src/list.ts,line=4,col=12,title=shop.json::function listOrders: query.limit maximum changed from 50 to 30",
    "::warning file=src/list.ts,line=6,col=61,title=shop.json::type Order: item is now deprecated",
    "3 changes touch your code. 0 do not.",
    "::notice file=index.html::The template cannot be read, and may be touched.",
    "::notice file=src/a%2Cb.vue::The template cannot be read, and may be touched.",
    "",
  ]);
  expect(stderr).toMatch(/broken.ts:2: .* syntax error/);
});

test("passes where no breaking change touches the project that it is given", async () => {
  const root = await project({
    "web/tsconfig.json": TSCONFIG,
    "web/src/a.ts":
      'import type { Order } from "../../src/api/index.js";\nexport const a = ({ item }: Order) => item;',
  });
  const { status, stdout } = await cli(root, [
    "impact",
    "-p",
    "web",
    "--format=json",
  ]);
  const changes = [
    {
      verdict: "caution",
      name: "Order",
      uses: [{ file: "web/src/a.ts", line: 2, column: 21 }],
    },
  ];
  expect(JSON.parse(stdout)).toMatchObject({
    breaking: false,
    apis: [{ spec: "shop.json", changes, untouched: 2 }],
  });
  expect(status).toBe(0);
});

test("does not count a change twice for a type and its shape for requests", async () => {
  const withId = (required) => {
    const spec = shop();
    const properties = {
      id: { type: "string", readOnly: true },
      name: { type: "string" },
    };
    spec.components.schemas.User = { type: "object", properties, required };
    spec.components.schemas.Draft.properties.by = {
      $ref: "#/components/schemas/User",
    };
    return spec;
  };
  const root = await project({
    "shop.json": withId(["name"]),
    "src/list.ts":
      'import { createClient, getMe } from "./api/index.js";\n(await getMe(createClient())).name;',
  });
  writeFiles(root, { "shop.json": withId([]) });
  const { stdout } = await cli(root, ["impact"]);
  expect(stdout.match(/type \w+/g)).toEqual(["type User"]);
});

test("finds the imports of an API that is gone", async () => {
  const root = await project();
  writeFiles(root, {
    "other.json": shop(),
    "wireproof.config.ts": configOf({
      input: "other.json",
      output: "src/other",
    }),
  });
  const { status, stdout } = await cli(root, ["impact"]);
  expect(stdout).toMatch(/file index.ts was removed\n +src\/list.ts:2/);
  expect(status).toBe(1);
});

test("names what is missing", async () => {
  const root = await project();
  const failure = async (...args) => {
    const { status, stderr } = await cli(root, ["impact", ...args]);
    return `${status} ${stderr}`;
  };
  expect(await failure("--base=nowhere")).toMatch(/^2 .*no revision "nowhere"/);
  expect(await failure("--project=web")).toMatch(/^2 .*web does not exist/);
  writeFiles(root, { "tsconfig.json": { extends: "./base.json" } });
  expect(await failure()).toMatch(/^2 .*tsconfig.json: .*base.json/);
  rmSync(join(root, "tsconfig.json"));
  expect(await failure()).toMatch(/^2 .*Found no tsconfig.json/);
});

test("pull prints the report, with code as text in Markdown, and does not fail", async () => {
  const server = createServer((_, response) =>
    response.end(JSON.stringify(changedShop())),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const source = { url: `http://127.0.0.1:${server.address().port}` };
  const root = await project({ "wireproof.config.ts": configOf({ source }) });
  writeFiles(root, { "shop.json": shop() });
  const { status, stdout } = await cli(root, ["pull", "--format=markdown"]);
  expect(status).toBe(0);
  expect(stdout).toContain("2 changes touch your code. 1 does not.");
  expect(stdout).toContain(
    "  - `src/list.ts:4` ``query: { limit: 40 }, // `@all` <b>100%</b>``\n",
  );
});
