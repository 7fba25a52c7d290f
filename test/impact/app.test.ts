import { expect, test } from "vitest";
import { integer, object, ref, string } from "../diff/support.js";
import { cli } from "../support/command.js";
import { writeFiles } from "../support/project.js";
import { APP, SERVER } from "./app.js";
import { shop } from "./shop.js";
import { configOf, repository, TSCONFIG } from "./support.js";

/** The names that the programs' comments give the changes. */
const NAMES = {
  item: "Order item is now optional",
  id: "Base id changed",
  city: "Order ship.city was removed",
  text: "Order notes.*.text was removed",
  currency: "Order currency was added",
  lost: "Status  can no longer be",
  size: "Order size may now be",
  cash: "Order pay can no longer be",
  limit: "listOrders query.limit maximum",
  cursor: "listOrders query.cursor may now be",
  sort: "listOrders query.sort default",
  tenant: 'listOrders headers["X-Tenant"] was removed',
  rate: "listOrders declaredHeaders",
  cancel: "cancelOrder  was removed",
  added: "ping  was added",
  scopes: "auth scopes",
  length: "Draft item maxLength",
  tag: "Draft tags[] maxLength",
  gift: "Draft gift is now deprecated",
  count: "Line count is now required",
  sku: "Line sku is now optional",
  reason: "CreateOrder422Response reason was removed",
  conflict: "createOrder error(409) was removed",
  owner: "getOwner response(200).name was removed",
  at: "at is now optional",
  server: "production  moved",
};

function changedShop() {
  const spec = shop();
  const { Base, Order, Status, Draft, Line } = spec.components.schemas;
  const [, order] = Order.allOf;
  const { get, post } = spec.paths["/orders"];
  const [limit, cursor, sort, tenant] = get.parameters;
  order.required = ["total", "status", "pay", "currency"];
  order.properties.currency = string;
  order.properties.ship = object({ "zip?": string });
  order.properties.notes.additionalProperties = object({ "by?": string });
  order.properties.size.enum.push("xl");
  order.properties.pay = ref("Card");
  Base.properties.id = integer;
  Status.enum.pop();
  limit.schema.maximum = 30;
  cursor.schema.type = ["string", "integer"];
  sort.schema.default = "old";
  tenant.name = "X-Account";
  delete get.responses[200].headers;
  delete spec.paths["/orders/{id}"].delete;
  spec.paths["/ping"] = {
    get: { operationId: "ping", responses: { 204: { description: "" } } },
  };
  post.security = [{ oauth: ["read", "write"] }];
  Draft.properties.item.maxLength = 10;
  Draft.properties.tags.items.maxLength = 5;
  Draft.properties.gift.deprecated = true;
  Line.required = ["count"];
  post.responses[422].content["application/json"].schema = object({
    "why?": string,
  });
  delete post.responses[409];
  spec.components.schemas.Owner = object({ item: string });
  spec.paths["/owner"].get.responses[200].content["application/json"].schema =
    ref("Owner");
  spec.webhooks.paid.post.requestBody.content[
    "application/json"
  ].schema.required = ["order"];
  spec.servers[0].url = "https://shop.example/v2";
  return spec;
}

/** The names on each line, as in `src/a.ts:3: item limit`. */
const listed = (pairs) =>
  [...new Set(pairs.map(([line]) => line))]
    .map(
      (line) =>
        `${line}: ${[...new Set(pairs.filter(([one]) => one === line).map(([, name]) => name))].sort().join(" ")}`,
    )
    .sort();

test.each([
  [
    "a client",
    APP,
    { mocks: true, tools: true, zod: true, tanstackQuery: true },
  ],
  ["a server", SERVER, { handlers: true }],
])("finds the lines of %s, and no others", async (_, files, options) => {
  const root = await repository({
    ...files,
    "shop.json": shop(),
    "tsconfig.json": TSCONFIG,
    "wireproof.config.ts": configOf(options),
  });
  writeFiles(root, { "shop.json": changedShop() });
  const { status, stdout, stderr } = await cli(
    root,
    ["impact", "--format=json"],
    { WIREPROOF_DEBUG: "1" },
  );
  expect({ status, stderr }).toEqual({ status: 1, stderr: "" });

  const lineAt = (file, line) =>
    `${file}:${line} ${files[file].split("\n")[line - 1].split(" //")[0].trim()}`;
  const found = JSON.parse(stdout).apis[0].changes.flatMap(
    ({ verdict, name, field, message, uses }) => {
      const text = `${name} ${field} ${message}`;
      const known = Object.keys(NAMES).find((key) => text.includes(NAMES[key]));
      return verdict === "compatible"
        ? []
        : uses.map(({ file, line, maybe }) => [
            lineAt(file, line),
            maybe ? "maybe" : (known ?? text),
          ]);
    },
  );
  const marked = Object.entries(files).flatMap(([file, text]) =>
    text.split("\n").flatMap((line, index) => {
      const names =
        / \/[/*] ([a-z ]+)|\{\/\* (\w+)/
          .exec(line)
          ?.slice(1)
          .join("")
          .split(" ") ?? [];
      return names.map((name) => [lineAt(file, index + 1), name]);
    }),
  );
  expect(listed(found)).toEqual(listed(marked));
});
