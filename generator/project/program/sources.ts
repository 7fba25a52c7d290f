// Which files are the user's code: those that a project lists, and those beside them that `tsc` leaves out.
import { dirname, resolve } from "node:path";
import ts from "typescript";
import { realPath } from "../../support/paths.js";
import { ConfigError } from "../config/config-error.js";
import { COMPONENT_EXTENSIONS, scriptsOf } from "./components.js";
import type { Host } from "./host.js";
import { parseTsconfigs } from "./tsconfigs.js";

const SCRIPT_EXTENSIONS = [".js", ".jsx", ".mjs", ".cjs"];

/** The projects, and those that they refer to, by their tsconfig. A fault throws, since it could hide sources. */
export function readProjects(
  tsconfigs: readonly string[],
): Map<string, ts.ParsedCommandLine> {
  if (tsconfigs.length === 0) {
    throw new ConfigError(
      'Found no tsconfig.json, so there is no code to read. Name one in wireproof.config.ts, as in project: "app/tsconfig.json".',
    );
  }
  return parseTsconfigs(tsconfigs.map(realPath), (message) => {
    throw new ConfigError(message);
  });
}

export function isInPackage(path: string): boolean {
  return /[\\/]node_modules[\\/]/.test(path);
}

export function textOf(path: string): string {
  return ts.sys.readFile(path) ?? "";
}

/** The folders in which a new file would be a source. */
export function foldersOf(configs: readonly ts.ParsedCommandLine[]): string[] {
  return configs.flatMap(({ wildcardDirectories = {} }) =>
    Object.keys(wildcardDirectories).map((folder) => resolve(folder)),
  );
}

function homeOf({ options }: ts.ParsedCommandLine): string {
  return dirname(String(options.configFilePath));
}

/** The files with these extensions that lie among the projects' sources. */
function filesBeside(
  configs: readonly ts.ParsedCommandLine[],
  extensions: readonly string[],
): string[] {
  return configs.flatMap((config) => {
    const { options, raw } = config;
    const home = homeOf(config);
    const excluded = [...(raw.exclude ?? []), options.outDir ?? []]
      .flat()
      .map((pattern: string) => resolve(home, pattern));
    return foldersOf([config])
      .flatMap((folder) =>
        ts.sys.readDirectory(folder, extensions, excluded, ["**/*"]),
      )
      .filter((path) => !isInPackage(path));
  });
}

/** A page is code if its scripts import a file, or if it is the template of the component beside it. */
function isCode(path: string): boolean {
  if (!path.endsWith(".html")) return true;
  const text = textOf(path);
  if (
    !/<(?:!doctype|html)\b/i.test(text) &&
    ts.sys.fileExists(path.replace(/html$/, "ts"))
  )
    return true;
  return (
    /\b(?:import|require)\b/.test(text) &&
    ts
      .preProcessFile(scriptsOf(path, text), true, true)
      .importedFiles.some(({ fileName }) => !URL.canParse(fileName))
  );
}

/** The path of each component, by the name under which the compiler looks for it: `App.vue.ts`. */
export function componentsOf(
  configs: readonly ts.ParsedCommandLine[],
): Map<string, string> {
  // An app's first page lies beside its tsconfig, and not among its sources.
  const pages = configs.flatMap((config) =>
    ts.sys.readDirectory(homeOf(config), [".html"], [], ["*"], 1),
  );
  return new Map(
    [...filesBeside(configs, COMPONENT_EXTENSIONS), ...pages]
      .filter(isCode)
      .map((path) => [resolve(`${path}.ts`), path]),
  );
}

/** JavaScript that `tsc` leaves out may still call a client. A bundle imports no TypeScript. */
export function scriptsBeside(
  configs: readonly ts.ParsedCommandLine[],
  host: Host,
): string[] {
  return filesBeside(configs, SCRIPT_EXTENSIONS).filter((path) =>
    ts.preProcessFile(textOf(path), true, true).importedFiles.some((one) => {
      const found = host.resolveImport(one.fileName, path)?.resolvedFileName;
      return found && /(?<!\.d)\.[cm]?tsx?$/.test(found);
    }),
  );
}
