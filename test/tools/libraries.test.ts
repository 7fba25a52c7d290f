import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { asSchema, generateText } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { describe, expect, it, onTestFinished } from "vitest";
import { recording, send } from "../client/support.js";
import { REPOSITORY } from "../support/command.js";
import { openapi, typeErrors, writeFiles } from "../support/project.js";
import { mcpClient, mcpServer } from "./judges.js";
import { ACME, desk, offer, textOf, withTools } from "./support.js";

const TICKET = { id: 1, subject: "Help", due: "2030-01-02T03:04:05Z" };

async function overHttp(tools) {
  const { fetch } = createMcpHandler(() => mcpServer(tools));
  const options = {
    fetch: (request) => fetch(request),
    hostname: "127.0.0.1",
    port: 0,
  };
  const server = serve({ ...options, overrideGlobalObjects: false });
  await once(server, "listening");
  const url = new URL(`http://127.0.0.1:${server.address().port}/mcp`);
  const client = await mcpClient(new StreamableHTTPClientTransport(url));
  onTestFinished(async () => {
    await client.close();
    server.close();
    server.closeAllConnections();
  });
  return client;
}

describe("the official MCP server and client", () => {
  it("list and call the tools over HTTP", async () => {
    const { list, seen } = await offer({ fixed: ACME }, (response, { url }) =>
      url === "/files/a"
        ? send(response, 200, "png", { "content-type": "image/png" })
        : send(response, 201, TICKET),
    );
    const client = await overHttp(list);
    const call = (name, input) => client.callTool({ name, arguments: input });
    expect((await client.listTools()).tools).toMatchObject(
      list.map(({ name, title, description, annotations, inputSchema }) => ({
        name,
        title,
        description,
        // MCP's client keeps only MCP's hints.
        annotations: Object.fromEntries(
          Object.entries(annotations).filter(
            ([hint]) => !/consequential|untrusted/.test(hint),
          ),
        ),
        inputSchema,
      })),
    );
    const made = await call("createTicket", {
      body: { subject: "Help", due: TICKET.due },
    });
    expect(JSON.parse(textOf(made))).toEqual(TICKET);
    expect((await call("getFile", { path: { name: "a" } })).content).toEqual([
      { type: "image", data: btoa("png"), mimeType: "image/png" },
    ]);
    const refused = await call("createTicket", { body: { subject: 5 } });
    expect(refused.isError).toBe(true);
    expect(textOf(refused)).toContain("body.subject");
    expect(seen).toHaveLength(2);
  });

  it.each([
    ["fits", [TICKET], { status: 200, body: [TICKET] }],
    ["has drift", [{ id: null }], { status: 200 }],
    ["is cut", Array(9).fill(TICKET), { status: 200 }],
  ])(
    "take a result that %s under an outputSchema",
    async (_, body, structuredContent) => {
      const options = { outputSchema: true, maxResultBytes: 200 };
      const { list } = await offer(options, (response) =>
        send(response, 200, body),
      );
      const client = await mcpClient(list);
      onTestFinished(() => client.close());
      // The client checks results against the schemas that it has listed.
      await client.listTools();
      const result = await client.callTool({
        name: "listTickets",
        arguments: ACME,
      });
      expect(result.isError).toBeUndefined();
      expect(result.structuredContent).toEqual(structuredContent);
      expect(textOf(result)).toContain('[{"id":');
    },
  );

  it("take a price that is a multiple of a cent", async () => {
    const price = { type: "number", multipleOf: 0.01 };
    const content = { "application/json": { schema: price } };
    const get = { operationId: "getPrice", responses: { 200: { content } } };
    const { api } = await withTools(openapi({ paths: { "/price": { get } } }));
    const shop = recording(api, {}, () => Response.json(19.99)).client;
    const client = await mcpClient(
      api.createTools(shop, { outputSchema: true }),
    );
    onTestFinished(() => client.close());
    await client.listTools();
    const result = await client.callTool({ name: "getPrice", arguments: {} });
    expect(result.structuredContent).toEqual({ status: 200, body: 19.99 });
  });

  it("take a schema of schemas.ts", async () => {
    const { ticketInputSchema: schema } = (await desk()).schemas;
    const execute = ({ due }) => ({
      content: [{ type: "text", text: `${due.getUTCFullYear()}` }],
    });
    const client = await mcpClient([{ name: "year", schema, execute }]);
    onTestFinished(() => client.close());
    expect((await client.listTools()).tools[0].inputSchema.required).toEqual([
      "subject",
    ]);
    expect(
      textOf(await client.callTool({ name: "year", arguments: TICKET })),
    ).toBe("2030");
  });
});

describe("the ai package", () => {
  it("shows the tools to a model, and runs the one that it calls", async () => {
    const { api, list, seen } = await offer({ fixed: ACME });
    const input = { name: "listTickets", arguments: { query: { limit: 2 } } };
    const model = new MockLanguageModelV3({
      doGenerate: {
        content: [
          {
            type: "tool-call",
            toolCallId: "1",
            toolName: "callTool",
            input: JSON.stringify(input),
          },
        ],
        finishReason: { unified: "tool-calls" },
        usage: { inputTokens: {}, outputTokens: {} },
        warnings: [],
      },
    });
    const tools = Object.fromEntries(
      [...api.searchTools(list), ...list].map(
        ({ name, description, schema, execute }) => [
          name,
          { description, inputSchema: schema, execute },
        ],
      ),
    );
    const { toolResults } = await generateText({
      model,
      tools,
      prompt: "List two",
    });
    const shown = model.doGenerateCalls[0].tools;
    expect(shown).toHaveLength(list.length + 3);
    // The package closes each object that does not give a schema for further members.
    expect(
      shown[2].inputSchema.properties.arguments.additionalProperties,
    ).toEqual({});
    expect(textOf(toolResults[0].output)).toBe("[]");
    expect(seen[0].url).toBe("/orgs/acme/tickets?limit=2");
  });

  it.each([
    [
      200,
      "image/png",
      {
        type: "content",
        value: [
          { type: "image-data", data: btoa("\0"), mediaType: "image/png" },
        ],
      },
    ],
    [
      200,
      "application/zip",
      {
        type: "content",
        value: [
          {
            type: "text",
            text: "The call succeeded. Its application/zip cannot be shown here.",
          },
        ],
      },
    ],
    [
      500,
      "text/plain",
      { type: "error-text", value: "The server answered with status 500." },
    ],
  ])(
    "gives a model a %i of %s as what it is",
    async (status, type, expected) => {
      const { api, call } = await offer({}, (response) =>
        send(response, status, "\0", { "content-type": type }),
      );
      const output = await call("getFile", { path: { name: "a" } });
      expect(api.toModelOutput({ output })).toEqual(expected);
    },
  );

  it("takes a schema of schemas.ts", async () => {
    const schema = asSchema((await desk()).schemas.folderSchema);
    expect(await schema.jsonSchema).toMatchObject({ required: ["name"] });
    expect((await schema.validate({ name: 1 })).success).toBe(false);
  });
});

it("fits the published types of MCP, ai, WebMCP and Standard Schema", async () => {
  const { root } = await desk();
  symlinkSync(
    join(REPOSITORY, "node_modules"),
    join(root, "node_modules"),
    "junction",
  );
  writeFiles(root, {
    "usage.ts": `
      import { McpServer } from "@modelcontextprotocol/server";
      import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
      import { tool as aiTool } from "ai";
      import type {} from "webmcp-types";
      import { createClient, type Folder } from "./client/index.js";
      import { folderSchema } from "./client/schemas.js";
      import { createTools, searchTools, toModelOutput } from "./client/tools.js";

      folderSchema satisfies StandardSchemaV1<Folder> & StandardJSONSchemaV1<Folder>;
      const server = new McpServer({ name: "desk", version: "1" });
      server.registerTool("name", { inputSchema: folderSchema }, ({ name }) => ({ content: [{ type: "text", text: name }] }));
      for (const tool of searchTools(createTools(createClient()))) {
        const { name, description, annotations, schema } = tool;
        server.registerTool(name, { description, annotations, inputSchema: schema }, (input, { mcpReq }) => tool.execute(input, mcpReq));
        aiTool({ description, inputSchema: schema, execute: (input, { abortSignal }) => tool.execute(input, { signal: abortSignal }), toModelOutput });
        await document.modelContext?.registerTool(tool);
      }`,
  });
  expect(typeErrors(root)).toEqual([]);
});
