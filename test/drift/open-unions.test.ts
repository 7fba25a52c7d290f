import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { object, receive, ref } from "../schemas/support.js";
import { clientFor } from "../support/client.js";
import { load, openapi, typeErrors, writeFiles } from "../support/project.js";

const text = { type: "string" };
const content = (name) => ({ "application/json": { schema: ref(name) } });
const answers = (name) => ({
  200: { description: "Fine", content: content(name) },
});
const members = [ref("Card"), ref("Cash")];

const SPEC = openapi({
  paths: {
    "/payment": {
      get: { operationId: "getPayment", responses: answers("Payment") },
      patch: { operationId: "getUser", responses: answers("User") },
      post: { operationId: "getVersioned", responses: answers("Versioned") },
      put: {
        operationId: "putPayment",
        requestBody: { required: true, content: content("Request") },
        responses: answers("Receipt"),
      },
    },
  },
  components: {
    schemas: {
      Card: object({ kind: { const: "card" }, last4: text }),
      Cash: object({
        kind: { const: "cash" },
        state: { enum: ["due", "paid"] },
      }),
      Payment: { oneOf: members },
      Versioned: {
        oneOf: [
          object({ version: { const: 1 }, name: text }),
          object({ version: { const: 2 }, title: text }),
        ],
      },
      User: {
        oneOf: ["public", "private"].map((view) =>
          object(
            {
              view: { const: view },
              login: { ...text, description: view },
              plan: object({ seats: { type: "integer", description: view } }),
              icon: { const: `${view}.png` },
              details: object({ [view]: text }),
            },
            ["view", "login", "icon", "details"],
          ),
        ),
      },
      Receipt: {
        ...object({ kind: { enum: ["card", "cash"] }, id: text }),
        oneOf: members,
      },
      Request: object(
        {
          payment: ref("Payment"),
          refund: { oneOf: members },
          speed: { enum: ["slow", "fast"] },
          state: { enum: ["due", "paid", "void"] },
        },
        [],
      ),
    },
  },
});

let client;
beforeAll(async () => {
  client = await clientFor(SPEC, {
    unions: "open",
    enums: "open",
    mocks: true,
  });
});

test("a new member arrives unchanged", async () => {
  const body = { kind: "gift", code: [1] };
  const { data } = await receive(
    client.api,
    "getPayment",
    JSON.stringify(body),
  );
  expect(data).toStrictEqual(body);
});

test("a new member has what the known ones share, but for objects that differ", () => {
  const user = {
    view: "team",
    login: "a",
    icon: "team.png",
    details: { team: 1 },
  };
  const users = [user, { ...user, login: undefined }, { ...user, plan: {} }];
  expect(users.map(client.api.isUser)).toEqual([true, false, false]);
});

test("a list of the tags beside the union does not close it again", () => {
  expect(client.api.isReceipt({ kind: "gift", id: "1" })).toBe(true);
  expect(client.api.isReceipt({ kind: "gift" })).toBe(false);
});

test.each([{ kind: "card", last4: 1 }, { kind: 1 }, {}])(
  "%j is still a fault",
  (value) => {
    expect(client.api.isPayment(value)).toBe(false);
  },
);

test("a union whose tags are numbers takes any other number", () => {
  const values = [{ version: 3 }, { version: 2 }, { version: "3" }];
  expect(values.map(client.api.isVersioned)).toEqual([true, false, false]);
});

test("what only requests use stays closed", () => {
  expect(client.api.isRequest({ payment: { kind: "gift" } })).toBe(true);
  expect(client.api.isRequest({ state: "lost" })).toBe(false);
  expect(client.api.isRequest({ refund: { kind: "gift" } })).toBe(false);
  expect(client.api.isRequest({ speed: "warp" })).toBe(false);
});

test("mocks give only listed members", () => {
  const mocks = load(join(client.root, "client/mocks.ts"));
  const kinds = Array.from(
    { length: 30 },
    (_, seed) => mocks.mockPayment(undefined, { seed }).kind,
  );
  expect(new Set(kinds)).toEqual(new Set(["card", "cash"]));
});

test("known members narrow, a new one must be handled, and what came can be sent back", () => {
  writeFiles(client.root, {
    "usage.ts": `import type { Payment, Receipt, Request, UnknownTag, User, Versioned } from "./client/index.js";
      export function describe(payment: Payment): string {
        switch (payment.kind) {
          case "card": return payment.last4;
          case "cash": return payment.state;
          default: {
            // @ts-expect-error A new member may come.
            payment satisfies never;
            payment.kind satisfies UnknownTag;
            return payment.kind;
          }
        }
      }
      export const digits = (receipt: Receipt): string => receipt.kind === "card" ? receipt.last4 : receipt.id;
      export const label = (one: Versioned): string => one.version === 1 ? one.name : one.version === 2 ? one.title : one.version.toFixed();
      export const shared = (user: User): [string, string, number | undefined] => [user.login, user.icon, user.plan?.seats];
      export const echo = (payment: Payment): Request => ({ payment });
      // @ts-expect-error No response has this enum.
      export const warp: Request = { speed: "warp" };`,
  });
  expect(typeErrors(client.root)).toEqual([]);
});
