import { join } from "node:path";
import { expect, it } from "vitest";
import { repository, TSCONFIG } from "../impact/support.js";
import { cli, contentsOf } from "../support/command.js";
import { typeErrors, writeFiles } from "../support/project.js";
import { COMMON, common, configOf, object, SPECS } from "./support.js";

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
