// How a client imports from the shared folder: by a relative path or, in a workspace, by its package's name.
import { readFileSync } from "node:fs";
import { dirname, join, posix, relative } from "node:path";
import type { Route } from "../../plan/plan.js";
import { CODES } from "../../support/diagnostics/codes.js";
import type { Diagnostic } from "../../support/diagnostics/diagnostic.js";
import { isRecord } from "../../support/json.js";
import { findUp, isWithin, realPath, shown } from "../../support/paths.js";
import { ConfigError } from "../config/config-error.js";
import type { Settings } from "../options.js";
import { messageOf } from "../write/output-error.js";

interface Manifest {
  readonly [field: string]: unknown;
}

/** Stands for the path of any module in the shared folder. */
const MODULE = "\0";

const DEPENDENCIES = ["dependencies", "devDependencies", "peerDependencies"];

export function pathBetween(from: string, to: string): string {
  return relative(realPath(from), realPath(to)).replaceAll("\\", "/");
}

function readManifest(file: string): Manifest {
  try {
    return { ...JSON.parse(new TextDecoder().decode(readFileSync(file))) };
  } catch (cause) {
    const message = `${shown(file)} could not be read: ${messageOf(cause)}`;
    throw new ConfigError(message, { cause });
  }
}

function dependsOn(manifest: Manifest, name: unknown): boolean {
  return DEPENDENCIES.some((field) => {
    const names = manifest[field];
    return isRecord(names) && Object.hasOwn(names, String(name));
  });
}

/** Where the package's own tsconfig puts what it makes of a folder. */
async function builtFolderOf(
  folder: string,
  home: string,
): Promise<string | undefined> {
  const tsconfig = findUp(folder, "tsconfig.json");
  if (!tsconfig || !isWithin(home, tsconfig)) return undefined;
  const { parseTsconfigs } = await import("../program/tsconfigs.js");
  const configs = parseTsconfigs(
    [tsconfig],
    () => {},
    () => [],
  );
  for (const [file, { options, wildcardDirectories = {} }] of configs) {
    const { outDir, rootDir, composite, noEmit, emitDeclarationOnly } = options;
    // Without these two options, the root is the folder that holds all sources.
    const [only, ...others] = Object.keys(wildcardDirectories);
    const common = composite || others.length > 0 ? undefined : only;
    const root = rootDir ?? common ?? dirname(file);
    if (outDir && !noEmit && !emitDeclarationOnly && isWithin(root, folder))
      return join(outDir, relative(root, folder));
  }
  return undefined;
}

/** The paths of an entry of `exports`, under any condition. */
function targetsOf(entry: unknown): string[] {
  if (typeof entry === "string") return [entry];
  return Object.values(entry ?? {}).flatMap(targetsOf);
}

/** The subpath under which a pattern of `exports` offers one of these files. */
function exportedAs(
  exports: unknown,
  files: readonly string[],
): string | undefined {
  for (const [subpath, entry] of isRecord(exports)
    ? Object.entries(exports)
    : []) {
    for (const target of subpath.includes("*") ? targetsOf(entry) : []) {
      const [start = "", end = ""] = target.split("*");
      const file = files.find(
        (one) => one.startsWith(start) && one.endsWith(end),
      );
      if (file)
        return subpath
          .split("*")
          .join(file.slice(start.length, file.length - end.length));
    }
  }
  return undefined;
}

/** A relative path is always right for sources. Between two packages that are built, it would miss the built files. */
export async function routeToShared(
  { output, importExtension }: Settings,
  shared: string,
): Promise<{ route: Route; warning?: Diagnostic }> {
  const folder = pathBetween(output, shared);
  const route = { folder, prefix: `${folder}/`, suffix: importExtension };
  const [own, other] = [output, shared].map((path) =>
    findUp(path, "package.json"),
  );
  if (!own || !other || own === other) return { route };

  const home = dirname(other);
  const { name, exports } = readManifest(other);
  const built = await builtFolderOf(shared, home);
  const fileIn = (place: string, module: string): string =>
    `./${posix.join(pathBetween(home, place), module)}`;
  const file = (module: string): string =>
    built ? fileIn(built, `${module}.js`) : fileIn(shared, `${module}.ts`);
  const subpath =
    exports === undefined
      ? built && file(MODULE)
      : exportedAs(exports, [file(MODULE), fileIn(shared, `${MODULE}.ts`)]);
  if (subpath && dependsOn(readManifest(own), name)) {
    const [prefix = "", suffix = ""] = `${name}${subpath.slice(1)}`.split(
      MODULE,
    );
    return { route: { folder, prefix, suffix } };
  }
  if (!built) return { route };
  const code = "unreachable-shared";
  return {
    route,
    warning: {
      severity: CODES[code].severity,
      code,
      file: shown(subpath ? own : other),
      message: `The client in ${shown(output)} imports the shared folder by a relative path, which does not lead to its built files in ${shown(built)}.`,
      mend: subpath
        ? `Add ${name ?? `the package in ${shown(home)}`} to the dependencies.`
        : `Add "./*.js": "${file("*")}" to the exports.`,
    },
  };
}
