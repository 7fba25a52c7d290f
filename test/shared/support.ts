import { join } from "node:path";
import { cli, contentsOf } from "../support/command.js";
import { openapi, workspace, writeFiles } from "../support/project.js";

export const common = (name) => ({ $ref: `common.yaml#/${name}` });
export const own = (name) => ({ $ref: `#/components/schemas/${name}` });
export const object = (properties) => ({
  type: "object",
  required: Object.keys(properties),
  properties,
});

const json = (schema) => ({ content: { "application/json": { schema } } });

export const returning = (operationId, schema) => ({
  [`/${operationId}`]: {
    get: {
      operationId,
      responses: { 200: { description: "", ...json(schema) } },
    },
  },
});

export const sending = (operationId, schema) => ({
  [`/${operationId}`]: {
    post: {
      operationId,
      requestBody: { required: true, ...json(schema) },
      responses: { 204: { description: "" } },
    },
  },
});

export const spec = (paths, schemas = {}) =>
  openapi({
    servers: [{ url: "https://shop.example" }],
    paths: Object.assign({}, ...paths),
    components: { schemas },
  });

export const COMMON = {
  Currency: { type: "string", enum: ["EUR", "USD"] },
  Money: object({ amount: { type: "integer" }, currency: common("Currency") }),
};

export const SPECS = {
  "common.yaml": COMMON,
  "orders.yaml": spec([returning("getOrder", own("Order"))], {
    Order: object({ total: common("Money") }),
  }),
  "payments.yaml": spec([sending("pay", common("Money"))]),
};

/** `both`, `orders` and `payments` are options. The rest is the config's own. */
export function configOf({ both, orders, payments, ...rest } = {}) {
  const apis = Object.entries({ orders, payments }).map(([name, options]) => ({
    input: `${name}.yaml`,
    output: `api/${name}`,
    formatter: "none",
    ...both,
    ...options,
  }));
  const config = { shared: "api/shared", apis, ...rest };
  return {
    "wireproof.config.mjs": `export default ${JSON.stringify(config)};`,
  };
}

/** Two APIs with a common file, in a project that has a cache. */
export function shop(config, files = {}) {
  const root = workspace({
    "node_modules/.keep": "",
    ...SPECS,
    ...configOf(config),
    ...files,
  });
  return {
    root,
    run: (...args) => cli(root, args),
    write: (changed) => writeFiles(root, changed),
    files: () => contentsOf(join(root, "api")),
  };
}
