// The user's files, parsed but not checked, and where their imports lead.
import { dirname, join, relative, resolve, sep } from "node:path";
import ts from "typescript";
import { closureOf } from "../../support/collections.js";
import { isWithin, realPath } from "../../support/paths.js";
import { scriptsOf } from "../program/components.js";
import { hostFor, type Host } from "../program/host.js";
import {
  componentsOf,
  foldersOf,
  isInPackage,
  readProjects,
  scriptsBeside,
  textOf,
} from "../program/sources.js";
import { hasHeader } from "../write/header.js";

/** A file of the user's, or a module of the client by its path there, such as `mocks`. */
export type Target = ts.SourceFile | string;

export interface Original {
  readonly path: string;
  /** For a component, with its template. */
  readonly text: string;
  readonly isComponent: boolean;
}

const CHECKER_OPTIONS = {
  noLib: true,
  noResolve: true,
  allowJs: true,
  types: [],
};

export class Modules {
  /** The files that were read so far. It grows as imports are resolved. */
  readonly originals = new Map<ts.SourceFile, Original>();
  readonly tsconfigs: readonly string[];
  private readonly configs: readonly ts.ParsedCommandLine[];
  private readonly client: string;
  private readonly components: ReadonlyMap<string, string>;
  private readonly host: Host;
  private readonly targets = new Map<string, Target | undefined>();
  private readonly checkers = new Map<ts.SourceFile, ts.TypeChecker>();

  constructor(tsconfigs: readonly string[], output: string) {
    const projects = readProjects(tsconfigs);
    this.tsconfigs = [...projects.keys()];
    this.configs = [...projects.values()];
    this.client = realPath(output);
    this.components = componentsOf(this.configs);
    // Imports are resolved as on a first run, so that the output depends on nothing that was generated before.
    const files = new Map(
      [...this.components.keys(), join(this.client, "index.ts")].map((name) => [
        name,
        () => "",
      ]),
    );
    this.host = hostFor(
      this.configs,
      {},
      { files, hidden: [], promised: this.client },
    );
    const roots = [
      ...this.configs.flatMap(({ fileNames }) => fileNames),
      ...this.components.keys(),
      ...scriptsBeside(this.configs, this.host),
    ];
    for (const root of roots) this.at(root);
  }

  /** Nothing for a package, another client or a file that is missing. */
  resolve(specifier: string, { fileName }: ts.SourceFile): Target | undefined {
    // A package's `exports` may answer only to one of `require` and `import`.
    const found =
      this.host.resolveImport(specifier, fileName, ts.ModuleKind.ESNext) ??
      this.host.resolveImport(specifier, fileName, ts.ModuleKind.CommonJS);
    return found && this.at(found.resolvedFileName);
  }

  /** Whether a specifier that starts so may lead into the client. */
  mayLeadIn(start: string, { fileName }: ts.SourceFile): boolean {
    if (!start.includes("/")) return true;
    return (
      start.startsWith(".") &&
      this.client.startsWith(join(dirname(fileName), start))
    );
  }

  /** A checker that sees one file alone, which is enough to tell its scopes apart. */
  checkerOf(file: ts.SourceFile): ts.TypeChecker {
    const checker =
      this.checkers.get(file) ??
      ts
        .createProgram([file.fileName], CHECKER_OPTIONS, {
          ...this.host,
          getSourceFile: () => file,
          resolveModuleNameLiterals: (literals) =>
            literals.map(() => ({ resolvedModule: undefined })),
        })
        .getTypeChecker();
    this.checkers.set(file, checker);
    return checker;
  }

  /** The files that were read, and the folders in which a new one would be. */
  paths(): string[] {
    const folders = closureOf(foldersOf(this.configs), (folder) =>
      ts.sys
        .getDirectories(folder)
        .filter((name) => name !== "node_modules" && !name.startsWith("."))
        .map((name) => realPath(join(folder, name)))
        .filter((inner) => inner !== this.client && dirname(inner) === folder),
    );
    const files = [...this.originals.values()].map(({ path }) => path);
    return [...this.tsconfigs, ...files, ...folders];
  }

  private at(name: string): Target | undefined {
    if (!this.targets.has(name)) this.targets.set(name, this.read(name));
    return this.targets.get(name);
  }

  private read(name: string): Target | undefined {
    const real = realPath(name);
    const posix = real.replaceAll(sep, "/");
    if (posix !== name) return this.at(posix);
    const isInClient = isWithin(this.client, real);
    if (name.endsWith(".json") || (isInPackage(name) && !isInClient))
      return undefined;
    const component = this.components.get(real);
    const path = resolve(component ?? name);
    const text = textOf(path);
    // The client's folder may hold files of the user's too.
    if (!ts.sys.fileExists(path) || hasHeader(path, text)) {
      return isInClient
        ? relative(this.client, real)
            .replaceAll(sep, "/")
            .replace(/\.tsx?$/, "")
        : undefined;
    }
    const code = component ? scriptsOf(path, text) : text;
    const file = ts.createSourceFile(
      name,
      code,
      {
        languageVersion: ts.ScriptTarget.Latest,
        jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo,
      },
      true,
    );
    this.originals.set(file, {
      path,
      text,
      isComponent: component !== undefined,
    });
    return file;
  }
}
