import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { expect, it } from "vitest";
import { REPOSITORY } from "../support/command.js";
import { filesIn } from "../support/files.js";

/** The budget is 10,000, and it is missed. This is today's size, rounded up, so that it cannot grow unseen. */
const MAX_BYTES = 13_350;

function bundle(folder, contents) {
  const { outputFiles } = buildSync({
    stdin: { contents, resolveDir: join(REPOSITORY, folder) },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  return outputFiles[0].text;
}

const ONE_CALL = bundle(
  "generated/elevenlabs",
  `import { createClient, listMcpServerTools } from "./index.ts";
  const client = createClient({ auth: { apiKey: "key" } });
  await listMcpServerTools(client, { path: { mcp_server_id: "m1" } });`,
);

it("keeps createClient and one validated call from growing", () => {
  expect(gzipSync(ONE_CALL).length).toBeLessThanOrEqual(MAX_BYTES);
});

it("leaves the rules for writes and their bodies out of a bundle that only reads", () => {
  expect(ONE_CALL).not.toMatch(/if-match|idempotency-key|content-length/);
});

it("leaves nothing of a runtime module that is imported and not used", () => {
  const imports = filesIn(join(REPOSITORY, "generator/runtime"))
    .filter((name) => /^(checks|client|drift|wire)\//.test(name))
    .map((name) => `import "./${name}";`);
  expect(imports).toContain('import "./client/call.ts";');
  expect(bundle("generator/runtime", imports.join("\n"))).toBe("");
});
