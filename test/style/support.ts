import { readFileSync } from "node:fs";
import { join } from "node:path";
import { generate } from "../../generator/index.js";
import { linkPackages } from "../support/packages.js";
import { load, workspace } from "../support/project.js";

export const textOf = (name) =>
  readFileSync(join(import.meta.dirname, name), "utf8");

/** The shop with every output, its own scalars and camelCase names. */
export async function shop() {
  const root = linkPackages(
    workspace({ "scalars.ts": textOf("scalars.fixture.ts") }),
  );
  const scalar = (name) => join(root, `scalars.ts#${name}`);
  const { diagnostics } = await generate({
    input: join(import.meta.dirname, "shop.yaml"),
    output: join(root, "client"),
    formatter: "none",
    fieldNames: "camelCase",
    scalars: {
      decimal: scalar("decimal"),
      OrderId: scalar("orderId"),
      Cents: scalar("cents"),
    },
    dates: true,
    int64: "bigint",
    handlers: true,
    mocks: true,
    tools: true,
    jsonSchemas: true,
    tanstackQuery: true,
    zod: true,
  });
  const entries = ["index", "handlers", "mocks", "tools", "queries", "zod"].map(
    (name) => join(root, `client/${name}.ts`),
  );
  return { root, diagnostics, api: load(join(root, "scalars.ts"), ...entries) };
}
