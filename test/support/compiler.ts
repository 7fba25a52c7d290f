import { join } from "node:path";
import ts from "typescript";
import { hasHeader } from "../../generator/project/write/header.js";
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

/** Parsed files from outside the projects, such as the standard library. */
const sharedFiles = new Map();

/**
 * The compiler's errors for the TypeScript under `root`, with its strictest settings. A client's runtime is a copy
 * of checked source and takes most of the time, so it is checked again only `withRuntime`.
 */
export function typeErrors(root, overrides = {}, { withRuntime = false } = {}) {
  const { options } = ts.convertCompilerOptionsFromJson(
    { ...STRICTEST, ...overrides },
    root,
  );
  const host = ts.createCompilerHost(options);
  const parse = host.getSourceFile;
  host.getCurrentDirectory = () => root;
  host.getSourceFile = (file, ...rest) => {
    if (file.startsWith(root) && !file.includes("/node_modules/"))
      return parse(file, ...rest);
    if (!sharedFiles.has(file)) sharedFiles.set(file, parse(file, ...rest));
    return sharedFiles.get(file);
  };
  const sources = filesIn(root)
    .filter((name) => /\.tsx?$/.test(name) && !name.startsWith("node_modules"))
    .map((name) => join(root, name));
  const program = ts.createProgram(sources, options, host);
  const errorsIn = (path) => {
    const file = program.getSourceFile(path);
    const isRuntime = path.includes("/runtime/") && hasHeader(path, file.text);
    if (isRuntime && !withRuntime) return [];
    return [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
    ];
  };
  return [
    ...program.getOptionsDiagnostics(),
    ...sources.flatMap(errorsIn),
    ...program.getGlobalDiagnostics(),
  ].map((error) => ts.formatDiagnostic(error, host).trim());
}
