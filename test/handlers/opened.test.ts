import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { MockService } from "../../generator/cli/commands/mock/service.js";
import { read } from "../mocks/support.js";
import { load, openapi, typeErrors, writeFiles } from "../support/project.js";
import { integer, object, ref, reply, serverFor } from "./support.js";

const OPEN = { enums: "open", unions: "open" };
const ORIGIN = "http://127.0.0.1";
const SPEC = openapi({
  paths: {
    "/users": {
      post: {
        operationId: "addUser",
        parameters: [{ name: "as", in: "query", schema: ref("Role") }],
        requestBody: { required: true, ...reply(ref("User")) },
        responses: { 201: reply(ref("User")) },
      },
    },
  },
  components: {
    schemas: {
      Role: { enum: ["reader", "writer"] },
      User: {
        type: "object",
        properties: {
          role: ref("Role"),
          pay: {
            oneOf: [
              object({ kind: { const: "card" } }),
              object({ kind: { const: "cash" } }),
            ],
          },
          size: { oneOf: [{ enum: [1, 2] }, { ...integer, minimum: 2 }] },
        },
      },
    },
  },
});

const { root, api } = await serverFor(SPEC, {
  ...OPEN,
  tools: true,
  validateRequests: true,
});
const { createTools } = load(join(root, "client/tools.ts"));
const mock = new MockService(await read(SPEC, OPEN), 0);
const headers = { "content-type": "application/json" };
const echo = api.createHandler({
  operations: { addUser: ({ body }) => ({ status: 201, body }) },
});
const client = api.createClient({
  baseUrl: ORIGIN,
  fetch: async () => Response.json({ role: "admin" }, { status: 201 }),
});
const [tool] = createTools(client);

describe("with open enums and unions", () => {
  test.each([
    [{ body: { role: "reader", pay: { kind: "cash" }, size: 1 } }, true],
    [{ body: {}, query: { as: "writer" } }, true],
    [{ body: { role: "admin" } }, false],
    [{ body: {}, query: { as: "admin" } }, false],
    [{ body: { pay: { kind: "gift" } } }, false],
    [{ body: { size: 2 } }, false],
  ])(
    "all that check a request agree that %j is valid: %s",
    async (input, isValid) => {
      const url = new URL(`/users?${new URLSearchParams(input.query)}`, ORIGIN);
      const body = JSON.stringify(input.body);
      const method = "POST";
      const served = await echo(url, { method, headers, body });
      const mocked = await mock.respond({
        method,
        url,
        headers: new Headers(headers),
        body: new Blob([body]),
      });
      const { error } = await api.addUser(client, input).result();
      const { isError = false } = await tool.execute(input);
      expect([served.status, mocked.status, error?.kind, isError]).toEqual(
        isValid
          ? [201, 201, undefined, false]
          : [400, 400, "invalid-request", true],
      );
    },
  );

  test("an answer and a guard still take a new value", async () => {
    expect((await api.addUser(client, { body: {} })).role).toBe("admin");
    expect(api.isUser({ role: "admin", pay: { kind: "gift" }, size: 2 })).toBe(
      true,
    );
  });

  test("a tool offers only what is listed", () => {
    const { role, pay } = tool.inputSchema.properties.body.properties;
    expect(role).toEqual({ type: "string", enum: ["reader", "writer"] });
    expect(pay.anyOf).toHaveLength(2);
  });

  test("a handler's answer is typed as it is checked", () => {
    writeFiles(root, {
      "use.ts": `import type { Handlers, ReplyBody } from "./client/handlers.js";
        type Add = Handlers["addUser"];
        export const user: ReplyBody<Add, 201> = { role: "reader", pay: { kind: "cash" } };
        export const echo: Add = ({ body }) => ({ status: 201, body });
        // @ts-expect-error
        export const role: Add = () => ({ status: 201, body: { role: "admin" } });
        // @ts-expect-error
        export const pay: ReplyBody<Add, 201> = { pay: { kind: "gift" } };`,
    });
    expect(typeErrors(root)).toEqual([]);
  });

  test("a handler's own answer is held to the spec", async () => {
    const handler = api.createHandler({
      operations: { addUser: () => ({ status: 201, body: { role: "admin" } }) },
      onError() {},
    });
    const response = await handler(`${ORIGIN}/users`, {
      method: "POST",
      headers,
      body: "{}",
    });
    expect(response.status).toBe(500);
  });
});
