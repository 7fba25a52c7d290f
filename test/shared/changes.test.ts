import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { repository, TSCONFIG } from "../impact/support.js";
import { cli, contentsOf } from "../support/command.js";
import { typeErrors, writeFiles } from "../support/project.js";
import {
  COMMON,
  common,
  configOf,
  object,
  returning,
  spec,
  SPECS,
} from "./support.js";

const APP = `import { createClient, getOrder } from "../api/orders/index.js";
import type { Money } from "../api/payments/index.js";
type Tree = Record<"left" | "right", { next: Tree }>;
export const walk = (tree: Tree): unknown => JSON.stringify(tree);
const format = (money: Money) => money.amount;
format((await getOrder(createClient())).total);`;

const PROJECT = { ...SPECS, "tsconfig.json": TSCONFIG, "src/app.ts": APP };

const json = async (root, ...args) =>
  JSON.parse((await cli(root, [...args, "--format", "json"])).stdout);

it("finds the code that reads one client's value by another's type, and no generated code", async () => {
  const root = await repository({ ...PROJECT, ...configOf() });
  await cli(root, ["generate"]);
  writeFiles(root, {
    "common.yaml": {
      ...COMMON,
      Money: object({ currency: common("Currency") }),
    },
  });
  const { apis } = await json(root, "impact", "--base", "HEAD");
  expect(apis[0].changes).toMatchObject([
    { verdict: "breaking", name: "Money", field: "amount" },
  ]);
  const uses = apis.flatMap(({ changes }) =>
    changes.flatMap(({ uses }) => uses),
  );
  expect(new Set(uses.map(({ file }) => file))).toEqual(
    new Set(["src/app.ts"]),
  );
  expect(apis[0].changes[0].uses.map(({ line }) => line)).toEqual([6]);
});

it("shares what is used", async () => {
  const root = await repository({
    ...PROJECT,
    ...configOf({ both: { include: "used", enums: "open" } }),
  });
  expect((await cli(root, ["generate"])).status).toBe(0);
  const files = contentsOf(join(root, "api"));
  expect(
    Object.keys(files).filter((name) => name.includes("operations")),
  ).toEqual(["orders/operations/default.ts"]);
  expect(files["shared/types.ts"]).toContain("interface Money ");
  expect(typeErrors(root)).toEqual([]);
});

it("pulls one spec, tells what that touches, and leaves every client as it was", async () => {
  const next = spec([returning("getOrder", object({ sum: common("Money") }))]);
  const server = createServer((_, response) =>
    response.end(JSON.stringify(next)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const source = {
    url: `http://127.0.0.1:${server.address().port}/orders.json`,
  };
  const root = await repository({
    ...PROJECT,
    ...configOf({ both: { enums: "open" }, orders: { source } }),
  });
  await cli(root, ["generate"]);
  const before = contentsOf(join(root, "api"));

  const { apis } = await json(root, "pull", "orders.yaml");
  const uses = apis[0].changes.flatMap(({ uses }) => uses);
  expect(new Set(uses.map(({ file, line }) => `${file}:${line}`))).toEqual(
    new Set(["src/app.ts:6"]),
  );
  expect(contentsOf(join(root, "api"))).toEqual(before);
});

it("judges a change of a common file that a workspace links to", async () => {
  const linked = { $ref: "vendor/node_modules/common/money.yaml" };
  const root = await repository({
    ...configOf(),
    "common/money.yaml": object({ amount: { type: "integer" } }),
    "orders.yaml": spec([returning("getTotal", linked)]),
    "payments.yaml": spec([returning("getDue", { $ref: "common/money.yaml" })]),
  });
  mkdirSync(join(root, "vendor/node_modules"), { recursive: true });
  symlinkSync(
    join(root, "common"),
    join(root, "vendor/node_modules/common"),
    "junction",
  );
  writeFiles(root, {
    "common/money.yaml": object({ cents: { type: "integer" } }),
  });
  await cli(root, ["generate"]);
  expect(contentsOf(join(root, "api"))["shared/types.ts"]).toContain(
    "interface Money ",
  );
  const { apis } = await json(root, "diff", "--base", "HEAD");
  expect(apis.map(({ changes }) => changes[0])).toMatchObject([
    { verdict: "breaking", field: "amount" },
    { verdict: "breaking", field: "amount" },
  ]);
});
