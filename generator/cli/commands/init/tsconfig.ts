// What the project's tsconfig means for a client.
import { existsSync } from "node:fs";
import { relative, resolve } from "node:path";
import ts from "typescript";
import type { Settings } from "../../../project/options.js";
import {
  nearestTsconfig,
  parseTsconfigs,
} from "../../../project/program/tsconfigs.js";
import { isWithin } from "../../../support/paths.js";

export interface Tsconfig {
  readonly options: ts.CompilerOptions;
  /** The folders whose files it compiles. */
  readonly folders: readonly string[];
}

/** The nearest tsconfig, then those that it refers to. A fault is a warning, and the rest of the file counts. */
export function readTsconfigs(warn: (message: string) => void): Tsconfig[] {
  const nearest = nearestTsconfig(process.cwd());
  const configs = parseTsconfigs(
    nearest === undefined ? [] : [nearest],
    (message) => warn(`${message} Check importExtension in the config.`),
    // Its source files are of no use here, and a large project has many.
    () => [],
  );
  return [...configs.values()].map(({ options, wildcardDirectories }) => ({
    options,
    folders: Object.keys(wildcardDirectories ?? {}),
  }));
}

function compiles({ folders }: Tsconfig, path: string): boolean {
  return folders.some((folder) => isWithin(folder, path));
}

/** The options that a folder is compiled with. Vite's root tsconfig, for one, only refers to others. */
export function optionsFor(
  folder: string,
  configs: readonly Tsconfig[],
): ts.CompilerOptions | undefined {
  return (configs.find((one) => compiles(one, folder)) ?? configs[0])?.options;
}

/** The folder that a client must be in to be compiled with the project's source. */
export function sourceFolder(configs: readonly Tsconfig[]): string {
  const src = resolve("src");
  const candidates = [
    ...(existsSync(src) ? [src] : []),
    ...configs.flatMap(({ options, folders }) => options.rootDir ?? folders),
  ].filter((folder) => isWithin(process.cwd(), folder));
  return relative(".", candidates[0] ?? ".");
}

/** Whether `tsc` would take in a TypeScript file here, and then refuse it for being outside `rootDir`. */
export function isOutsideRoot(
  file: string,
  configs: readonly Tsconfig[],
): boolean {
  return configs.some((config) => {
    const { rootDir } = config.options;
    return rootDir && compiles(config, file) && !isWithin(rootDir, file);
  });
}

function followsNode({
  module = ts.ModuleKind.None,
}: ts.CompilerOptions): boolean {
  return module >= ts.ModuleKind.Node16 && module <= ts.ModuleKind.NodeNext;
}

/** Whether `import` is an error, as it is after `npm init` and `tsc --init`. */
export function refusesImports(
  options: ts.CompilerOptions | undefined,
  isEsModule: boolean,
): boolean {
  return Boolean(
    options?.verbatimModuleSyntax && followsNode(options) && !isEsModule,
  );
}

/** Whether the project's `lib`, or the `target` that implies it, is older than the ES2022 that a client uses. */
export function lacksLibrary({
  lib,
  target,
}: ts.CompilerOptions = {}): boolean {
  if (lib)
    return !lib.some((file) =>
      /^lib\.es(?:next|202[2-9]|20[3-9]\d)\.d/.test(file),
    );
  return target !== undefined && target < ts.ScriptTarget.ES2022;
}

/** Node needs an extension. Some bundlers and test runners cannot find `a.ts` by `a.js`, and so get none. */
export function importExtensionFor(
  options: ts.CompilerOptions | undefined,
  isEsModule: boolean,
): Settings["importExtension"] {
  if (!options) return ".js";
  if (
    options.allowImportingTsExtensions ||
    options.rewriteRelativeImportExtensions
  )
    return ".ts";
  const isBundled =
    options.moduleResolution === ts.ModuleResolutionKind.Bundler ||
    options.module === ts.ModuleKind.Preserve;
  return followsNode(options) || (isEsModule && !isBundled) ? ".js" : "";
}
