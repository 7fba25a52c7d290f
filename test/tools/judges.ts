// Other programs' verdicts on our JSON Schemas and tools.
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { McpServer } from "@modelcontextprotocol/server";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";

export const DRAFTS = ["draft-2020-12", "draft-07"];

export function ajvFor(draft, options = {}) {
  return new (draft === "draft-07" ? Ajv : Ajv2020)({
    strict: false,
    validateFormats: false,
    ownProperties: true,
    code: { optimize: false },
    ...options,
  });
}

export function jsonSchemaOf(schema, target = DRAFTS[0], side = "input") {
  return schema["~standard"].jsonSchema[side]({ target });
}

export function mcpServer(tools) {
  const server = new McpServer({ name: "test", version: "1" });
  for (const tool of tools) {
    const { schema: inputSchema, resultSchema: outputSchema } = tool;
    server.registerTool(
      tool.name,
      { ...tool, inputSchema, outputSchema },
      (input, { mcpReq }) => tool.execute(input, { signal: mcpReq.signal }),
    );
  }
  return server;
}

/** The official client, connected through a transport, or else to the official server with these tools. */
export async function mcpClient(toolsOrTransport) {
  const client = new Client({ name: "test", version: "1" });
  if (Array.isArray(toolsOrTransport)) {
    const [near, far] = InMemoryTransport.createLinkedPair();
    await mcpServer(toolsOrTransport).connect(far);
    await client.connect(near);
  } else {
    await client.connect(toolsOrTransport);
  }
  return client;
}

function* subschemasOf(schema) {
  if (typeof schema !== "object") return;
  yield schema;
  const { properties = {}, items, additionalProperties, not } = schema;
  const { allOf = [], anyOf = [], prefixItems = [] } = schema;
  const children = [items, additionalProperties, not, ...allOf, ...anyOf];
  for (const child of [
    ...children,
    ...prefixItems,
    ...Object.values(properties),
  ])
    yield* subschemasOf(child);
}

const strictAjv = ajvFor(DRAFTS[0]);

/** The rules of strict clients that a tool breaks. */
export function brokenRules({ name, description, inputSchema }) {
  const all = [...subschemasOf(inputSchema)];
  const rules = {
    "a plain name": /^[\w-]{1,64}$/.test(name),
    "a description": description.length > 0 && description.length <= 1024,
    "an object at the root":
      inputSchema.type === "object" &&
      !["anyOf", "allOf", "not", "enum"].some((key) => key in inputSchema),
    "no $ref or oneOf": !all.some((one) => one.$ref || one.oneOf),
    "items for each array": all.every(
      (one) => one.type !== "array" || one.items,
    ),
    "properties for each object": all.every(
      (one) => one.type !== "object" || one.properties,
    ),
    "valid JSON Schema": strictAjv.validateSchema(inputSchema),
  };
  return Object.keys(rules).filter((rule) => !rules[rule]);
}
