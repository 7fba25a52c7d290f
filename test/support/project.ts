import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import ts from "typescript";
import { afterAll } from "vitest";
import { STRICTEST } from "./compiler.js";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "wireproof-")));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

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

/** The files under a folder, as sorted relative paths. */
export function filesIn(root) {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(root.length + 1))
    .sort();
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

/** Compiler options of a Node project without the DOM library. */
export const NODE_PROJECT = {
  lib: ["es2022"],
  types: ["node"],
  typeRoots: [join(import.meta.dirname, "../../node_modules/@types")],
};

/** Compiler options of a project with `strict` and no more. */
export const MERELY_STRICT = {
  exactOptionalPropertyTypes: false,
  noPropertyAccessFromIndexSignature: false,
  noUncheckedIndexedAccess: false,
};

const libraryFiles = new Map();

/** The compiler's errors for the TypeScript under `root`, with its strictest settings. */
export function typeErrors(root, overrides = {}) {
  const { options } = ts.convertCompilerOptionsFromJson(
    { ...STRICTEST, ...overrides },
    root,
  );
  const host = ts.createCompilerHost(options);
  const parse = host.getSourceFile;
  host.getCurrentDirectory = () => root;
  host.getSourceFile = (file, ...rest) => {
    if (!file.includes("/node_modules/")) return parse(file, ...rest);
    if (!libraryFiles.has(file)) libraryFiles.set(file, parse(file, ...rest));
    return libraryFiles.get(file);
  };
  const sources = filesIn(root)
    .filter((name) => name.endsWith(".ts") && !name.startsWith("node_modules"))
    .map((name) => join(root, name));
  return ts
    .getPreEmitDiagnostics(ts.createProgram(sources, options, host))
    .map((error) => ts.formatDiagnostic(error, host).trim());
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
