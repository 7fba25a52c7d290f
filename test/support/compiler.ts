import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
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

const PACKAGES = join(import.meta.dirname, "../../node_modules");

/** TypeScript 7 is several times as quick. `.ci/run` has 5 judge the same tests, with `TEST_COMPILER=typescript`. */
const COMPILER = process.env.TEST_COMPILER ?? "typescript-7";

/** Every core has a worker of the tests already. */
const FLAGS = COMPILER === "typescript-7" ? ["--singleThreaded"] : [];

/** The compiler's errors for the TypeScript under `root`, with its strictest settings. */
export function typeErrors(root, overrides = {}) {
  const files = filesIn(root)
    .filter((name) => /\.tsx?$/.test(name) && !name.startsWith("node_modules"))
    .map((name) => join(root, name));
  const project = join(root, "tsconfig.checked.json");
  const compilerOptions = { ...STRICTEST, ...overrides };
  writeFileSync(project, JSON.stringify({ compilerOptions, files }));
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [join(PACKAGES, COMPILER, "bin/tsc"), "--project", project, ...FLAGS],
    { cwd: root, encoding: "utf8", maxBuffer: Infinity },
  );
  rmSync(project);
  return status === 0 ? [] : `${stdout}${stderr}`.trim().split(/\n(?=\S)/);
}
