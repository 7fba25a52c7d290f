import { readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { findUp } from "./paths.js";

const manifest = findUp(import.meta.dirname, "package.json")!;

/** The folder of wireproof's package, whether its source runs or its bundle. */
const ROOT = dirname(manifest);

/** The package ships the runtime as source. */
export const RUNTIME_FOLDER = join(ROOT, "generator/runtime");

/** All of the code that runs: `generator/`, or `dist/`. */
export const CODE_FOLDER = join(
  ROOT,
  relative(ROOT, import.meta.dirname).split(sep)[0]!,
);

export const MANIFEST: {
  readonly version: string;
  readonly description: string;
  readonly dependencies: Readonly<Record<string, string>>;
} = JSON.parse(readFileSync(manifest, "utf8"));
