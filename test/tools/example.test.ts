import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { buildSync } from "esbuild";
import { expect, it, onTestFinished, vi } from "vitest";
import { isListMcpServerToolsResponse } from "../../generated/elevenlabs/index.js";
import { REPOSITORY, start, wireproof } from "../support/command.js";
import { blocksOf } from "../support/pages.js";
import { workspace } from "../support/project.js";
import { mcpClient } from "./judges.js";
import { textOf } from "./support.js";

const { code } = blocksOf("docs/agents.md").find(
  ({ file }) => file === "server.ts",
);

function mock(name) {
  const server = start(
    REPOSITORY,
    wireproof("mock", `specs/${name}.yaml`, "--port", "0"),
  );
  onTestFinished(async () => {
    server.child.kill();
    await server.closed;
  });
  return vi.waitUntil(
    () =>
      /http:\/\/(?:127\.0\.0\.1|localhost):\d+/.exec(
        server.stdout + server.stderr,
      )?.[0],
    30_000,
  );
}

it("runs the server of the docs over stdio, against wireproof mock", async () => {
  expect(code.trimEnd().split("\n").length).toBeLessThanOrEqual(20);
  const root = workspace();
  symlinkSync(
    join(REPOSITORY, "node_modules"),
    join(root, "node_modules"),
    "junction",
  );
  const outfile = join(root, "server.js");
  buildSync({
    stdin: { contents: code, loader: "ts", resolveDir: REPOSITORY },
    bundle: true,
    format: "esm",
    packages: "external",
    outfile,
  });
  const [ELEVENLABS_URL, RUNTYPE_URL] = await Promise.all(
    ["elevenlabs", "runtype"].map(mock),
  );
  const env = {
    ELEVENLABS_URL,
    RUNTYPE_URL,
    ELEVENLABS_API_KEY: "a",
    RUNTYPE_API_KEY: "b",
  };
  const client = await mcpClient(
    new StdioClientTransport({
      command: process.execPath,
      args: [outfile],
      env,
    }),
  );
  onTestFinished(() => client.close());

  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    "listMcpServerTools",
    "listDiscoveredTools",
  ]);
  const call = async (name, path) =>
    JSON.parse(textOf(await client.callTool({ name, arguments: { path } })));
  expect(await call("listMcpServerTools", { mcp_server_id: "m1" })).toSatisfy(
    isListMcpServerToolsResponse,
  );
  expect(
    await call("listDiscoveredTools", { productId: "p1", surfaceId: "s1" }),
  ).toHaveProperty("origins");
});
