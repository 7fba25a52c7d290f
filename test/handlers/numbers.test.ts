import { expect, test } from "vitest";
import { openapi } from "../support/project.js";
import { integer, serverFor } from "./support.js";

const properties = {
  id: integer,
  price: { type: "number", format: "decimal" },
};
const schema = { type: "object", properties };
const { api } = await serverFor(
  openapi({
    paths: {
      "/rows": {
        post: {
          operationId: "addRow",
          parameters: Object.entries(properties).map(([name, schema]) => ({
            name,
            in: "query",
            schema,
          })),
          requestBody: {
            content: {
              "application/json": { schema },
              "application/x-www-form-urlencoded": { schema },
              "multipart/form-data": { schema },
            },
          },
          responses: { 204: { description: "Added" } },
        },
      },
    },
  }),
);
const handle = api.createHandler({
  operations: { addRow: () => ({ status: 204 }) },
});

test.each([
  ["id", "1234567890123456789", 400],
  ["id", "1000000000000000000", 204],
  ["price", "0.12345678901234567891", 400],
  ["price", "0.30000000000000004", 204],
])("%s as %s gets a %i, wherever it is sent", async (key, digits, status) => {
  const parts = new FormData();
  parts.set(key, digits);
  const ways = [
    [`?${key}=${digits}`],
    ["", new Blob([`{"${key}":${digits}}`], { type: "application/json" })],
    ["", new URLSearchParams({ [key]: digits })],
    ["", parts],
  ];
  for (const [query, body] of ways) {
    const request = new Request(`http://127.0.0.1/rows${query}`, {
      method: "POST",
      body,
    });
    expect((await handle(request)).status).toBe(status);
  }
});
