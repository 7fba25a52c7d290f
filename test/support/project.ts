import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { inject } from "vitest";

export { NODE_PROJECT, typeErrors } from "./compiler.js";
export { filesIn } from "./files.js";

const scratch = inject("scratch");

export function writeFiles(root, files) {
  for (const [name, content] of Object.entries(files)) {
    const isText = typeof content === "string" || Buffer.isBuffer(content);
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), isText ? content : JSON.stringify(content));
  }
}

/** A new ES module folder that holds `files`. Objects are written as JSON. */
export function workspace(files = {}) {
  const root = mkdtempSync(join(scratch, "case-"));
  writeFiles(root, { "package.json": { type: "module" }, ...files });
  return root;
}

/** An OpenAPI 3.1 document with these parts. */
export function openapi(parts) {
  return {
    openapi: "3.1.0",
    info: { title: "Test", version: "1" },
    paths: {},
    ...parts,
  };
}

/** Bundles TypeScript entries together, so that they share one runtime, and returns all their exports. */
export function load(...entries) {
  const outfile = join(workspace(), "bundle.cjs");
  const contents = entries
    .map((entry) => `export * from ${JSON.stringify(entry)};`)
    .join("\n");
  buildSync({
    stdin: { contents, resolveDir: scratch },
    bundle: true,
    format: "cjs",
    outfile,
    logLevel: "silent",
  });
  return createRequire(import.meta.url)(outfile);
}
