import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { REPOSITORY } from "../support/command.js";
import { load, typeErrors } from "../support/project.js";
import {
  COMMON,
  common,
  configOf,
  object,
  own,
  returning,
  sending,
  shop,
  spec,
} from "./support.js";

const kind = (name) => ({ type: "string", enum: [name] });
const OPEN = { enums: "open", unions: "open" };
const BARREL = `
  export * as orders from "./api/orders/index.js";
  export * as payments from "./api/payments/index.js";`;

describe("two clients with every output", () => {
  const project = shop(
    {
      both: {
        ...OPEN,
        mocks: true,
        zod: true,
        tools: true,
        openapiTypes: true,
      },
      payments: { handlers: true, jsonSchemas: true, validateRequests: true },
    },
    {
      "common.yaml": {
        ...COMMON,
        Channel: { type: "string", enum: ["web", "shop"] },
        Level: {
          type: "integer",
          enum: [1, 2],
          "x-enum-varnames": ["Low", "High"],
        },
        Customer: object({
          id: { type: "string", readOnly: true },
          level: common("Level"),
        }),
        Card: object({ kind: kind("card") }),
        Bank: object({ kind: kind("bank") }),
        Method: { oneOf: [common("Card"), common("Bank")] },
      },
      "orders.yaml": spec(
        [
          returning("getOrder", own("Order")),
          sending("track", common("Channel")),
        ],
        {
          Order: object({
            total: own("Price"),
            customer: common("Customer"),
            method: common("Method"),
          }),
          Price: common("Money"),
          Customer: { type: "number" },
        },
      ),
      "payments.yaml": spec(
        [
          sending("pay", common("Money")),
          sending("enrol", common("Customer")),
          returning("getCard", common("Card")),
        ],
        { Via: common("Channel") },
      ),
      "barrel.ts": BARREL,
      "use.ts": `
        import { orders, payments } from "./barrel.js";
        const order = await orders.getOrder(orders.createClient());
        await payments.pay(payments.createClient(), { body: order.total });
        await payments.enrol(payments.createClient(), { body: { level: orders.Level.Low } });
        export const total: payments.Money = { amount: 1, currency: "CHF" };
        export const count: orders.Customer = 1;
        export const customer: orders.CommonCustomer = {} as payments.Customer;
        // @ts-expect-error
        export const channel: payments.Via = "phone";
        // @ts-expect-error
        await payments.pay(orders.createClient(), { body: total });`,
    },
  );
  let orders, payments, result;
  beforeAll(async () => {
    symlinkSync(
      join(REPOSITORY, "node_modules/zod"),
      join(project.root, "node_modules/zod"),
      "junction",
    );
    result = await project.run("generate", "--format", "json");
    ({ orders, payments } = load(join(project.root, "barrel.ts")));
  });

  it("compile, take each other's values, and refuse each other's client", () => {
    expect(JSON.parse(result.stdout).diagnostics).toEqual([]);
    expect(typeErrors(project.root)).toEqual([]);
  });

  it("have one runtime and one declaration of each common schema", () => {
    const files = Object.entries(project.files());
    const holding = (text) =>
      files.filter(([, code]) => code.includes(text)).map(([name]) => name);
    expect(holding("function clientOf")).toEqual(["shared/runtime/client.ts"]);
    expect(holding("interface Money ")).toEqual(["shared/types.ts"]);
    expect(holding("function isMoney(")).toEqual(["shared/validators.ts"]);
    expect(holding("interface Order ")).toEqual(["orders/types.ts"]);
  });

  it("export the same values, each by its own name", () => {
    expect(orders.CallError).toBe(payments.CallError);
    expect(orders.isPrice).toBe(payments.isMoney);
    expect(orders.priceSchema).toBe(payments.moneySchema);
    expect(orders.currencyValues).toBe(payments.currencyValues);
    expect(orders.isCommonCustomerInput).toBe(payments.isCustomerInput);
    expect(orders.isCard).toBe(payments.isCard);
    expect([orders.isCustomer(1), payments.isCustomer(1)]).toEqual([
      true,
      false,
    ]);
    const { jsonSchema } = payments.moneySchema["~standard"];
    expect(jsonSchema.output({ target: "draft-2020-12" }).required).toEqual([
      "amount",
      "currency",
    ]);
  });

  it("open a schema only if one of them returns it, and never a tag", () => {
    expect(payments.isMoney({ amount: 1, currency: "CHF" })).toBe(true);
    expect(payments.isVia("phone")).toBe(false);
    expect(payments.isCard({ kind: "cash" })).toBe(false);
  });

  it("still hold a checked request to the spec", async () => {
    const client = payments.createClient({
      fetch: async () => new Response(null, { status: 204 }),
    });
    const pay = (currency) =>
      payments.pay(client, { body: { amount: 1, currency } }).result();
    expect((await pay("EUR")).ok).toBe(true);
    expect((await pay("CHF")).error.kind).toBe("invalid-request");
  });

  it("defer drift inside a shared schema", async () => {
    const answer = {
      total: { amount: "ten", currency: "EUR" },
      customer: { id: "c", level: 1 },
      method: { kind: "card" },
    };
    const client = orders.createClient({
      fetch: async () => Response.json(answer),
      onDrift() {},
    });
    const order = await orders.getOrder(client);
    expect(order.total.currency).toBe("EUR");
    expect(() => order.total.amount).toThrow(payments.CallError);
  });
});

it("shares a schema with the team's scalars and field names", async () => {
  const style = {
    fieldNames: "camelCase",
    scalars: { cents: "./cents.ts#cents" },
    sdk: true,
  };
  const files = {
    "common.yaml": {
      Money: object({ minor_units: { type: "string", format: "cents" } }),
    },
    "cents.ts":
      "export const cents = { decode: (wire: string) => BigInt(wire), encode: (value: bigint) => String(value) };",
    "barrel.ts": BARREL,
  };
  const { root, run, write } = shop({ orders: style }, files);
  expect((await run("generate")).stderr).toContain(
    "differ in `scalars` and `fieldNames`",
  );
  write(configOf({ both: style }));
  await run("generate");
  expect(typeErrors(root)).toEqual([]);

  const { orders, payments } = load(join(root, "barrel.ts"));
  const fetch = vi.fn(async () =>
    Response.json({ total: { minor_units: "5" } }),
  );
  const { total } = await orders.getOrder(orders.createClient({ fetch }));
  expect(total).toEqual({ minorUnits: 5n });
  expect(payments.isMoney).toBe(orders.isMoney);
  await payments.pay(payments.createClient({ fetch }), { body: total });
  expect(fetch.mock.lastCall[1].body).toBe('{"minor_units":"5"}');
});

describe("options that differ", () => {
  const dated = {
    ...COMMON,
    Money: object({
      at: { type: "string", format: "date-time" },
      currency: common("Currency"),
    }),
  };

  it.each([
    ["dates", { dates: true, int64: "bigint" }],
    ["enums", { enums: "open", unions: "open", mocks: true }],
  ])("are an error that names %s, and no other", async (name, orders) => {
    const { run } = shop({ orders }, { "common.yaml": dated });
    const { status, stdout } = await run("generate", "--format", "json");
    const { diagnostics, files } = JSON.parse(stdout);
    expect([status, files]).toEqual([1, []]);
    expect(diagnostics).toMatchObject([
      {
        code: "shared-conflict",
        file: "common.yaml",
        line: 1,
        mend: `Give both APIs the same \`${name}\`.`,
      },
    ]);
    expect(diagnostics[0].message).toContain("orders.yaml and payments.yaml");
  });

  it("are an error for an overlay of the common file, unless both have it", async () => {
    const overlay = {
      overlay: "1.0.0",
      info: { title: "Mend", version: "1" },
      actions: [
        {
          "x-file": "common.yaml",
          target: "$.Money.properties.amount",
          update: { type: "number" },
        },
      ],
    };
    const overlays = ["overlay.yaml"];
    const { run, write, files } = shop(
      { orders: { overlays } },
      { "overlay.yaml": overlay },
    );
    expect((await run("generate")).stderr).toContain(
      "share `Money`, but they differ in `overlays`",
    );
    write(configOf({ both: { overlays } }));
    await run("generate");
    expect(files()["shared/validators.ts"]).toContain(
      'requiredNumber("amount", value.amount)',
    );
  });

  it("are an error for importExtension", async () => {
    const { stderr } = await shop({ orders: { importExtension: ".ts" } }).run(
      "generate",
    );
    expect(stderr).toContain("differ in `importExtension`");
  });

  it("do no harm where the schemas stay the same", async () => {
    const { run, files } = shop(
      { orders: { dates: true, names: "short" }, payments: { enums: "open" } },
      {
        "orders.yaml": {
          ...spec([sending("order", common("Money"))]),
          openapi: "3.0.3",
        },
      },
    );
    expect((await run("generate")).status).toBe(0);
    expect(files()["shared/types.ts"]).toContain("interface Money ");
  });
});

describe("which schemas are shared", () => {
  const declared = (project, folder) =>
    (project.files()[`${folder}/types.ts`] ?? "").match(
      /(?<=^export (?:interface|type) )\w+/gm,
    ) ?? [];

  it("none of a file that `include` leaves to one spec", async () => {
    const project = shop(
      { payments: { include: ["ping"] } },
      {
        "payments.yaml": spec([
          sending("pay", common("Money")),
          returning("ping", { type: "string" }),
        ]),
      },
    );
    await project.run("generate");
    expect(declared(project, "orders")).toEqual(["Currency", "Money", "Order"]);
    expect(declared(project, "shared")).toEqual([]);
  });

  it("none between two clients of one spec", async () => {
    const project = shop({ payments: { input: "orders.yaml", enums: "open" } });
    expect((await project.run("generate")).status).toBe(0);
    expect(declared(project, "shared")).toEqual([]);
  });

  it("those that one spec takes from another", async () => {
    const project = shop(
      {},
      {
        "orders.yaml": spec([], {
          Order: object({ id: { type: "string" } }),
          Cart: { type: "string" },
        }),
        "payments.yaml": spec([
          sending("pay", { $ref: "orders.yaml#/components/schemas/Order" }),
        ]),
      },
    );
    await project.run("generate");
    expect(declared(project, "orders")).toEqual(["Cart"]);
    expect(declared(project, "shared")).toEqual(["Order"]);
  });

  it("the enum of a tag that one API only sends and the other returns", async () => {
    const project = shop(
      { both: OPEN },
      {
        "common.yaml": {
          CardKind: kind("card"),
          Method: {
            oneOf: [
              object({ kind: common("CardKind") }),
              object({ kind: kind("bank") }),
            ],
          },
        },
        "orders.yaml": spec([returning("getMethod", common("Method"))]),
        "payments.yaml": spec([sending("pay", common("Method"))]),
      },
    );
    await project.run("generate");
    expect(declared(project, "shared")).toEqual(["CardKind", "Method"]);
  });

  it("namesakes of two common files", async () => {
    const both = (name) =>
      spec([
        returning(
          name,
          object({ a: common("Money"), b: { $ref: "legacy.yaml#/Money" } }),
        ),
      ]);
    const project = shop(
      {},
      {
        "legacy.yaml": { Money: { type: "number" } },
        "orders.yaml": both("a"),
        "payments.yaml": both("b"),
      },
    );
    await project.run("generate");
    expect(declared(project, "shared")).toEqual([
      "Currency",
      "LegacyMoney",
      "Money",
    ]);
  });

  it("not one that is a file to one spec and text to the other", async () => {
    const upload = sending("upload", {});
    upload["/upload"].post.requestBody.content = {
      "multipart/form-data": { schema: common("Receipt") },
    };
    const project = shop(
      {},
      {
        "common.yaml": {
          ...COMMON,
          Receipt: object({
            scan: { type: "string", format: "binary" },
            total: common("Money"),
          }),
        },
        "orders.yaml": spec([returning("getReceipt", common("Receipt"))]),
        "payments.yaml": spec([upload]),
      },
    );
    const { status, stderr } = await project.run("generate");
    expect([status, stderr]).toEqual([
      0,
      expect.stringContaining("unshared-schema"),
    ]);
    expect(declared(project, "shared")).toEqual(["Currency", "Money"]);
    expect(project.files()["payments/types.ts"]).toContain("scan: Blob");
    expect(project.files()["orders/types.ts"]).toContain("scan: string");
  });
});
