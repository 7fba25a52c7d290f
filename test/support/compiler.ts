import { join } from "node:path";
import ts from "typescript";
import { filesIn } from "./files.js";

/** The compiler options that every generated file must pass. */
export const STRICTEST = {
  target: "es2022",
  module: "nodenext",
  lib: ["es2022", "dom", "dom.iterable", "dom.asynciterable"],
  types: [],
  noEmit: true,
  skipLibCheck: true,
  strict: true,
  erasableSyntaxOnly: true,
  exactOptionalPropertyTypes: true,
  noImplicitOverride: true,
  noImplicitReturns: true,
  noPropertyAccessFromIndexSignature: true,
  noUncheckedIndexedAccess: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  verbatimModuleSyntax: true,
};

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
