// A small API, for the programs that `impact` is tried on.
import {
  integer,
  json,
  list,
  object,
  ref,
  string,
  tagged,
} from "../diff/support.js";
import { openapi } from "../support/project.js";

const parameter = (name, schema, rest = {}) => ({
  name,
  in: "query",
  schema,
  ...rest,
});
const id = parameter("id", string, { in: "path", required: true });
const oneOf = (...values) => ({ type: "string", enum: values });
const ok = (schema) => ({ description: "", ...json(schema) });
const body = (schema) => ({ required: true, ...json(schema) });

/** A copy that shares nothing, so that it can be changed. */
export function shop() {
  const spec = openapi({
    servers: [{ url: "https://shop.example/v1", description: "Production" }],
    security: [{ oauth: ["read"] }],
    paths: {
      "/orders": {
        get: {
          operationId: "listOrders",
          parameters: [
            parameter("limit", { ...integer, maximum: 50 }),
            parameter("cursor", string),
            parameter("sort", { ...oneOf("new", "old"), default: "new" }),
            parameter("X-Tenant", string, { in: "header" }),
          ],
          responses: {
            200: {
              ...ok(
                object({ data: list(ref("Order")), "next_cursor?": string }),
              ),
              headers: { "X-Rate": { schema: integer } },
            },
          },
        },
        post: {
          operationId: "createOrder",
          requestBody: body(ref("Draft")),
          responses: {
            201: ok(ref("Order")),
            409: ok(object({ other: string })),
            422: ok(object({ reason: string })),
          },
        },
      },
      "/orders/{id}": {
        get: {
          operationId: "getOrder",
          parameters: [id],
          responses: { 200: ok(ref("Order")) },
        },
        delete: {
          operationId: "cancelOrder",
          parameters: [id],
          responses: { 204: { description: "" } },
        },
      },
      "/me": {
        get: { operationId: "getMe", responses: { 200: ok(ref("User")) } },
      },
      "/owner": {
        get: { operationId: "getOwner", responses: { 200: ok(ref("User")) } },
      },
      "/events": {
        get: {
          operationId: "watchOrders",
          responses: {
            200: {
              description: "",
              content: { "text/event-stream": { schema: ref("Order") } },
            },
          },
        },
      },
    },
    webhooks: {
      paid: {
        post: {
          requestBody: body(object({ order: ref("Order"), at: string })),
          responses: { 200: { description: "" } },
        },
      },
    },
    components: {
      securitySchemes: {
        oauth: {
          type: "oauth2",
          flows: {
            clientCredentials: {
              tokenUrl: "https://shop.example/token",
              scopes: { read: "", write: "" },
            },
          },
        },
      },
      schemas: {
        Base: object({ id: string }),
        Order: {
          allOf: [
            ref("Base"),
            object({
              item: string,
              total: integer,
              status: ref("Status"),
              "size?": oneOf("s", "m", "l"),
              "ship?": object({ city: string, "zip?": string }),
              pay: {
                oneOf: [ref("Card"), tagged("cash", { change: integer })],
              },
              "notes?": {
                type: "object",
                additionalProperties: object({ text: string }),
              },
            }),
          ],
        },
        Card: tagged("card", { last4: string }),
        Status: oneOf("open", "paid", "lost"),
        Draft: object({
          item: { ...string, maxLength: 20 },
          "lines?": list(ref("Line")),
          "tags?": list({ ...string, maxLength: 10 }),
          "gift?": { type: "boolean" },
        }),
        Line: object({ sku: string, "count?": integer }),
        User: object({ name: string, item: string }),
      },
    },
  });
  return JSON.parse(JSON.stringify(spec));
}
