import { object, ref } from "../schemas/support.js";
import { clientFor } from "../support/client.js";
import { openapi } from "../support/project.js";

const text = { type: "string" };
const listOf = (items) => ({ type: "array", items });
const answer = (schema, type = "application/json") => ({
  description: "Fine",
  content: { [type]: { schema } },
});
const get = (operationId, responses, rest = {}) => ({
  get: { operationId, responses, ...rest },
});

const schemas = {
  Order: object(
    {
      id: { type: "integer", minimum: 1 },
      name: { type: "string", maxLength: 5, pattern: "^[a-z]+$" },
      note: text,
      state: { enum: ["open", "paid"] },
      size: { anyOf: [{ enum: [1, 2] }, { type: "boolean" }] },
      tags: listOf(text),
      owner: { ...object({ login: text }), additionalProperties: false },
      prices: { type: "object", additionalProperties: { type: "number" } },
      point: { ...listOf({ type: "number" }), minItems: 2, maxItems: 2 },
      payment: ref("Payment"),
      contact: ref("Contact"),
      placed: { type: "string", format: "date-time" },
      serial: { type: "integer", format: "int64" },
    },
    ["id", "name"],
  ),
  Card: object({ kind: { const: "card" }, amount: text, last4: text }),
  Cash: object({ kind: { const: "cash" }, amount: text, till: text }),
  Payment: { oneOf: [ref("Card"), ref("Cash")] },
  Contact: {
    oneOf: [
      object({ email: text }),
      object({
        phone: { ...text, maxLength: 3 },
        since: { ...text, format: "date-time" },
      }),
    ],
  },
  Noted: { allOf: [ref("Order"), { required: ["note"] }] },
};

const SPEC = openapi({
  paths: {
    "/order": get("getOrder", {
      200: answer(ref("Order")),
      404: answer(object({ reason: text })),
    }),
    "/noted": get("getNoted", { 200: answer(ref("Noted")) }),
    "/orders": get("listOrders", { 200: answer(listOf(ref("Order"))) }),
    "/feed": get("watchOrders", {
      200: answer(ref("Order"), "application/x-ndjson"),
    }),
    "/pages": get(
      "pageOrders",
      { 200: answer(object({ items: listOf(ref("Order")), next: text })) },
      {
        parameters: [{ name: "at", in: "query", schema: text }],
        "x-pagination": {
          style: "cursor",
          parameter: "at",
          next: "next",
          items: "items",
        },
      },
    ),
  },
  components: { schemas },
});

export const ORDER = { id: 1, name: "tea" };

export function ordersClient(options) {
  return clientFor(SPEC, options);
}

/** A client whose server gives these answers in turn. Each is a Response, or a value to send as JSON. */
export function answering(api, options, ...answers) {
  const fetch = async () => {
    const next = answers.shift();
    return next instanceof Response ? next : Response.json(next);
  };
  return api.createClient({ baseUrl: "http://127.0.0.1", fetch, ...options });
}

export function typed(type, body, status = 200) {
  return new Response(body, { status, headers: { "content-type": type } });
}

export function lines(...items) {
  const body = items.map((item) => JSON.stringify(item)).join("\n");
  return typed("application/x-ndjson", body);
}

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}
