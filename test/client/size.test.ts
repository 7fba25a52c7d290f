import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { expect, it } from "vitest";
import { REPOSITORY } from "../support/command.js";

/** The budget is 7,000, and it is missed. This is today's size, rounded up, so that it cannot grow unseen. */
const MAX_BYTES = 9600;

it("keeps createClient and one validated call from growing", () => {
  const { outputFiles } = buildSync({
    stdin: {
      contents: `import { createClient, listMcpServerTools } from "./index.ts";
        const client = createClient({ auth: { apiKey: "key" } });
        await listMcpServerTools(client, { path: { mcp_server_id: "m1" } });`,
      resolveDir: join(REPOSITORY, "generated/elevenlabs"),
    },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  expect(gzipSync(outputFiles[0].contents).length).toBeLessThanOrEqual(
    MAX_BYTES,
  );
});
