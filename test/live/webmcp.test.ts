import { expect, it } from "vitest";
import { writeFiles } from "../support/project.js";
import { desk } from "../tools/support.js";
import { chromium, reportOf } from "./browsers.js";

const MAIN = `
import { createClient } from "./client/index.js";
import { createTools } from "./client/tools.js";

/** For a build of Chromium without WebMCP. */
function standIn() {
  const tools = [];
  return {
    registerTool: async (tool) => void tools.push(tool),
    getTools: async () => tools,
    executeTool: async (tool, input) => JSON.stringify(await tool.execute(input, { signal: new AbortController().signal })),
  };
}

async function run() {
  const context = document.modelContext ?? standIn();
  const client = createClient({ baseUrl: location.origin });
  for (const tool of createTools(client, { fixed: { path: { org: "acme" } } })) await context.registerTool(tool);
  const tools = await context.getTools();
  const call = async (name, input) => JSON.parse(await context.executeTool(tools.find((tool) => tool.name === name), input));
  return {
    isNative: "modelContext" in document,
    count: tools.length,
    listed: await call("listTickets", {}),
    refused: await call("listTickets", { query: { limit: 51 } }),
    image: await call("getFile", { path: { name: "a" } }),
  };
}

await fetch("/report", { method: "POST", body: JSON.stringify(await run().catch(String)) });
`;

it("registers and runs tools through WebMCP in Chromium", async ({
  annotate,
}) => {
  const { root } = await desk();
  writeFiles(root, { "main.ts": MAIN });
  const command = (...args) =>
    chromium(
      ...args,
      "--enable-features=WebMCP",
      "--enable-blink-features=WebMCP",
    );
  const report = await reportOf(root, command, {
    "/orgs/acme/tickets": () => [
      200,
      { "content-type": "application/json" },
      "[]",
    ],
    "/files/a": () => [200, { "content-type": "image/png" }, "png"],
  });
  expect(report).toMatchObject({
    count: 13,
    listed: { content: [{ type: "text", text: "[]" }] },
    refused: {
      isError: true,
      content: [{ text: expect.stringContaining("query.limit") }],
    },
    image: { content: [{ type: "image", data: btoa("png") }] },
  });
  await annotate(
    report.isNative ? "Chromium's own WebMCP" : "A stand-in for WebMCP",
  );
});
