// Opens the user's own code: every project of some tsconfig files, as one program.
import { join, resolve } from "node:path";
import ts from "typescript";
import { isWithin, realPath } from "../../support/paths.js";
import { scriptsOf } from "./components.js";
import { hasHeader } from "../write/header.js";
import { hostFor, type Text } from "./host.js";
import {
  componentsOf,
  isInPackage,
  readProjects,
  scriptsBeside,
  textOf,
} from "./sources.js";

export { tsconfigsOf } from "./tsconfigs.js";

/** Stands in for a client's folder, whatever that holds on disk. */
export interface StandIn {
  readonly folder: string;
  /** By their paths in the folder, such as `index.ts`. */
  readonly files: ReadonlyMap<string, Text>;
}

export interface Source {
  /** Absolute. */
  readonly path: string;
  readonly file: ts.SourceFile;
  /** A component, such as a `.vue` file. `file` holds its scripts at their own lines, and not its template. */
  readonly isPartial: boolean;
}

export interface UserProgram {
  readonly program: ts.Program;
  /** The user's files: none of a package, and none that is generated. */
  readonly sources: readonly Source[];
  /** The tsconfig files that were read. */
  readonly tsconfigs: readonly string[];
}

/** One set of options must do for all projects. Imports are still resolved by each project's own. */
function optionsOf(
  configs: readonly ts.ParsedCommandLine[],
): ts.CompilerOptions {
  const all = configs
    .toSorted((a, b) => a.fileNames.length - b.fileNames.length)
    .map(({ options }) => options);
  const union = (key: "lib" | "types"): string[] => [
    ...new Set(all.flatMap((options) => options[key] ?? [])),
  ];
  return {
    ...Object.assign({}, ...all),
    // A client needs these, whatever the project compiles for.
    lib: [...union("lib"), "lib.esnext.d.ts", "lib.dom.d.ts"],
    types: all.some(({ types }) => types) ? union("types") : undefined,
    strictNullChecks: true,
    allowJs: true,
    noEmit: true,
    composite: false,
    rootDir: undefined,
  };
}

/**
 * Opens the projects, and those that they refer to. It reads and binds, and checks nothing until it is asked.
 * A fault in a tsconfig throws, since it could hide sources.
 */
export function openProgram(
  tsconfigs: readonly string[],
  standIns: readonly StandIn[],
): UserProgram {
  const parsed = readProjects(tsconfigs);
  const configs = [...parsed.values()];
  const hidden = standIns.map(({ folder }) => realPath(folder));
  const isOwn = (path: string): boolean =>
    !isInPackage(path) && !hidden.some((folder) => isWithin(folder, path));

  const components = componentsOf(configs);
  const files = new Map<string, Text>();
  for (const [name, path] of components)
    files.set(name, () => scriptsOf(path, textOf(path)));
  for (const [index, standIn] of standIns.entries()) {
    for (const [name, text] of standIn.files)
      files.set(join(hidden[index]!, name), text);
  }
  const options = optionsOf(configs);
  const host = hostFor(configs, options, { files, hidden });

  const roots = [
    ...configs.flatMap(({ fileNames }) => fileNames).filter(isOwn),
    ...components.keys(),
    ...scriptsBeside(configs, host).filter(isOwn),
    ...hidden
      .map((folder) => join(folder, "index.ts"))
      .filter((path) => files.has(path)),
  ];
  const program = ts.createProgram([...new Set(roots)], options, host);
  const sources = program
    .getSourceFiles()
    .filter((file) => !program.isSourceFileDefaultLibrary(file))
    .filter(({ fileName }) => isOwn(fileName) && !fileName.endsWith(".json"))
    .filter(({ fileName, text }) => !hasHeader(fileName, text))
    .map((file): Source => {
      const component = components.get(resolve(file.fileName));
      const path = resolve(component ?? file.fileName);
      return { path, file, isPartial: component !== undefined };
    });
  return { program, sources, tsconfigs: [...parsed.keys()] };
}
