// What `fieldNames` and `scalars` make of a spec, their faults, and the commands under them.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { camelName } from "../../generator/plan/field-names/spelling.js";
import {
  integer,
  linesOf,
  object,
  reads,
  ref,
  string,
  through,
  writes,
} from "../diff/support.js";
import { configOf, repository, TSCONFIG } from "../impact/support.js";
import { logOf, reportOf, specOf } from "../mend/support.js";
import * as shared from "../shared/support.js";
import { clientFor } from "../support/client.js";
import { cli, contentsOf } from "../support/command.js";
import { load, openapi, workspace, writeFiles } from "../support/project.js";
import { textOf } from "./support.js";

const CAMEL = { fieldNames: "camelCase" };
const SCALARS = { "scalars.ts": textOf("scalars.fixture.ts") };
const MODULES = {
  "barrel.ts": 'export * from "./scalars.js"; export * from "./barrel.js";',
  "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./*"] } } },
  "node_modules/money/package.json": { exports: "./main.js" },
  "node_modules/money/main.d.ts": "export declare const decimal: object;",
};
const DECIMAL = { scalars: { decimal: "./scalars.ts#decimal" } };
const decimal = { type: "number", format: "decimal" };

function project(spec, options, files = {}) {
  return workspace({
    "shop.json": openapi(spec),
    "wireproof.config.ts": configOf({ formatter: "none", ...options }),
    ...SCALARS,
    ...files,
  });
}

test.each(
  Object.entries({
    user_id: "userId",
    "X-Request-ID": "xRequestId",
    UserName: "userName",
    HTML_URL: "htmlUrl",
    address_line_1: "addressLine1",
    größe_cm: "größeCm",
    _created_at: "_createdAt",
    userID: "userID",
    $filter: "$filter",
    "page[page_size]": "page[page_size]",
    "+1": "+1",
    "3d_secure": "3d_secure",
    to_string: "to_string",
  }),
)("%s is spelt %s", (wire, name) => expect(camelName(wire)).toBe(name));

describe("names that would meet", async () => {
  const query = ["page_size", "pageSize", "sort_by"].map((name) => ({
    name,
    in: "query",
    schema: string,
  }));
  const { api, diagnostics } = await clientFor(
    openapi({
      paths: {
        "/a": { get: { ...reads("call", ref("Own")).get, parameters: query } },
      },
      components: {
        schemas: {
          Own: object({ a_b: string, aB: integer, c_d: string }),
          Base: object({ e_f: string, c_d: string }),
          Child: { allOf: [ref("Base"), object({ eF: integer })] },
          Either: {
            anyOf: [
              object({ in: object({ g_h: string }) }),
              object({ in: object({ gH: integer }) }),
            ],
          },
          Apart: object({ a_b: string }),
          Patterned: object(
            { x_a: string, y_a: string },
            { patternProperties: { "^x_": { minLength: 2 } } },
          ),
          Closed: {
            allOf: [ref("Apart")],
            properties: { k_l: string },
            patternProperties: { "^z": string },
            unevaluatedProperties: false,
          },
        },
      },
    }),
    CAMEL,
  );

  test("are each a warning", () => {
    expect(
      diagnostics
        .map(({ code, message }) => `${code} ${message.split(" would")[0]}`)
        .sort(),
    ).toEqual([
      'field-name-clash "aB" and "a_b"',
      'field-name-clash "eF" and "e_f"',
      'field-name-clash "gH" and "g_h"',
      'field-name-clash "pageSize" and "page_size"',
    ]);
  });

  test.each([
    ["isOwn", { a_b: "", aB: 1, cD: "" }],
    ["isBase", { e_f: "", cD: "" }],
    ["isChild", { e_f: "", eF: 1, cD: "" }],
    ["isEither", { in: { g_h: "" } }],
    ["isApart", { aB: "" }],
    ["isPatterned", { x_a: "ab", yA: "" }],
    ["isClosed", { aB: "" }],
  ])("stay as they are, and no others do: %s", (guard, value) => {
    expect(api[guard](value)).toBe(true);
  });

  test("stay so among parameters", async () => {
    let search;
    const fetch = async (url) => {
      ({ search } = new URL(url));
      return Response.json({ a_b: "", aB: 1, c_d: "" });
    };
    const client = api.createClient({ baseUrl: "http://localhost", fetch });
    const answer = await api.call(client, {
      query: { page_size: "1", pageSize: "2", sortBy: "3" },
    });
    expect([search, answer]).toEqual([
      "?page_size=1&pageSize=2&sort_by=3",
      { a_b: "", aB: 1, cD: "" },
    ]);
  });
});

describe("a fault in `scalars`", () => {
  const spec = through(reads, { Thing: object({ price: decimal }) });

  test.each([
    [
      { decimal: "./nowhere.ts#decimal" },
      /shop\.json:\d+:\d+.*invalid-scalar.*nowhere\.ts cannot be read/s,
    ],
    [
      { decimal: "./scalars.ts#decimals" },
      /shop\.json:\d+:\d+.*no value named decimals, only Decimal, decimal/s,
    ],
    [
      { Thing: "./scalars.ts#decimal" },
      /"Thing" names a schema that is not a plain string or number/,
    ],
    [
      { decimal: "./barrel.ts#decimals" },
      /barrel\.ts exports no value named decimals/,
    ],
    [
      { decimal: "money#decimals" },
      /shop\.json:\d+:\d+.*money exports no value named decimals/s,
    ],
    [
      { decimal: "@shop/none#decimal" },
      /shop\.json:\d+:\d+.*@shop\/none is not found/s,
    ],
    [{ decimal: "./scalars.ts" }, /scalars\.decimal.*a file and its export/],
  ])("is an error: %j", async (scalars, message) => {
    const root = project(spec, { scalars }, MODULES);
    const { status, stderr } = await cli(root, ["generate"]);
    expect(stderr).toMatch(message);
    expect(status).not.toBe(0);
  });

  test("is found although the spec has not changed", async () => {
    const root = project(spec, DECIMAL, { "node_modules/.keep": "" });
    expect((await cli(root, ["generate"])).status).toBe(0);
    writeFiles(root, { "scalars.ts": "export type decimal = number;" });
    expect((await cli(root, ["generate"])).stderr).toContain(
      "exports no value named decimal",
    );
  });

  test("is a warning where nothing has the key", async () => {
    const root = project(spec, {
      scalars: { decimel: "./scalars.ts#decimal" },
    });
    expect(await cli(root, ["generate"])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("unused-scalar"),
    });
  });
});

test.each([
  ["money", "money"],
  ["@/barrel", "@/barrel"],
  ["barrel.ts", "../../barrel.js"],
])("a scalar of %s is imported from %s", async (module, specifier) => {
  const root = project(
    through(reads, { Thing: object({ price: decimal }) }),
    { scalars: { decimal: `${module}#decimal` } },
    MODULES,
  );
  expect((await cli(root, ["generate"])).status).toBe(0);
  expect(contentsOf(join(root, "src/api"))["types.ts"]).toContain(
    `from "${specifier}"`,
  );
});

test("options that change no schema leave the client as it is", async () => {
  const spec = through(writes, { Thing: object({ fullName: string }) });
  const clients = [];
  for (const options of [{}, CAMEL]) {
    const root = project(spec, options);
    await cli(root, ["generate"]);
    clients.push(contentsOf(join(root, "src/api")));
  }
  expect(clients[1]).toEqual(clients[0]);
  expect(Object.keys(clients[0])).not.toContain("runtime/codec.ts");
});

test("`diff` uses the program's names, and tells of a new spelling on the wire", async () => {
  const before = through(reads, {
    Thing: object({ full_name: string, user_id: string }),
  });
  const after = through(reads, { Thing: object({ userId: string }) });
  expect(await linesOf(before, after, CAMEL)).toEqual([
    "breaking: Thing fullName was removed",
    "compatible: Thing userId is sent as userId, and no longer as user_id",
  ]);
});

test("`impact` follows the program's names", async () => {
  const specWith = (maximum, members) => {
    const spec = through(reads, { Thing: object({ id: string, ...members }) });
    spec.paths["/things"].get.parameters = [
      { name: "page_size", in: "query", schema: { ...integer, maximum } },
    ];
    return openapi(spec);
  };
  const root = await repository({
    "src/use.ts": [
      'import { call, createClient } from "./api/index.js";',
      'const thing = await call(createClient({ baseUrl: "" }), { query: { pageSize: 40 } });',
      "console.log(thing.fullName);",
    ].join("\n"),
    "shop.json": specWith(50, { full_name: string, nick_name: string }),
    "tsconfig.json": TSCONFIG,
    "wireproof.config.ts": configOf({ formatter: "none", ...CAMEL }),
  });
  writeFiles(root, { "shop.json": specWith(30, {}) });
  const { stdout } = await cli(root, ["impact"]);
  expect(stdout).toMatch(/query\.pageSize maximum.*\n\s+src\/use\.ts:2/);
  expect(stdout).toMatch(/fullName was removed\n\s+src\/use\.ts:3/);
  expect(stdout).toContain("2 changes touch your code. 1 does not.");
});

test("`mend` reads and writes the wire's names, and leaves a scalar's refusal alone", async () => {
  const issues = [
    { path: ["full_name"], keyword: "type", received: "null" },
    { path: ["unit_price"], keyword: "scalar", received: "number" },
  ];
  const root = workspace({
    "shop.json": specOf(ref("Pet"), {
      Pet: object({ full_name: string, unit_price: decimal }),
    }),
    "wireproof.config.ts": configOf({ ...CAMEL, ...DECIMAL }),
    "drift.jsonl": logOf(reportOf(issues)),
    ...SCALARS,
  });
  const { stdout, stderr } = await cli(root, [
    "mend",
    "shop.json",
    "drift.jsonl",
    "--out",
    "overlay.yaml",
  ]);
  const overlay = contentsOf(root)["overlay.yaml"];
  expect(overlay).toContain("full_name");
  expect(overlay).not.toContain("unit_price");
  expect(stdout + stderr).toMatch(/unit_price.*decode/s);
});

describe("a shared schema", () => {
  const files = {
    ...SCALARS,
    "common.yaml": { Money: object({ net_amount: decimal }) },
  };

  test("has the names and scalars of its APIs", async () => {
    const root = workspace({
      ...shared.SPECS,
      ...files,
      ...shared.configOf({ both: { ...CAMEL, ...DECIMAL } }),
    });
    expect((await cli(root, ["generate"])).status).toBe(0);
    const { createClient, getOrder } = load(join(root, "api/orders/index.ts"));
    const headers = { "content-type": "application/json" };
    const fetch = async () =>
      new Response('{"total":{"net_amount":1.50}}', { headers });
    expect(await getOrder(createClient({ fetch }))).toEqual({
      total: { netAmount: { digits: "1.50" } },
    });
  });

  test.each([CAMEL, DECIMAL])(
    "cannot have %j in one API alone",
    async (orders) => {
      const root = workspace({
        ...shared.SPECS,
        ...files,
        ...shared.configOf({ orders }),
      });
      expect((await cli(root, ["generate"])).stderr).toContain(
        `they differ in \`${Object.keys(orders)[0]}\``,
      );
    },
  );
});
