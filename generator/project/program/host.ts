// The disk as the compiler sees it: with clients from memory, and with sources in place of what is built from them.
import { basename, dirname, join, resolve } from "node:path";
import ts from "typescript";
import { closureOf } from "../../support/collections.js";
import { isWithin, realPath } from "../../support/paths.js";

/** Gives the text of a file. It is called only if the file is reached. */
export type Text = () => string;

export interface Overlay {
  /** Files by their absolute path. They need not exist. */
  readonly files: ReadonlyMap<string, Text>;
  /** Folders whose files on disk do not count. */
  readonly hidden: readonly string[];
  /** A folder that is yet to be generated, in which any TypeScript file counts as there. */
  readonly promised?: string;
}

/** The source of each declaration file and script that a referenced project would write. */
function sourcesByOutput(
  configs: readonly ts.ParsedCommandLine[],
  files: readonly string[],
): Map<string, string> {
  const sources = new Map<string, string>();
  for (const config of configs) {
    const { composite, outDir, declarationDir, configFilePath } =
      config.options;
    if (!composite || (outDir ?? declarationDir) === undefined) continue;
    const folder = dirname(String(configFilePath));
    const added = files
      .filter((file) => isWithin(folder, file))
      .map((file) => file.replaceAll("\\", "/"));
    const whole = { ...config, fileNames: [...config.fileNames, ...added] };
    for (const source of whole.fileNames) {
      for (const output of ts.getOutputFileNames(whole, source, false)) {
        if (!/\.(map|tsbuildinfo)$/.test(output))
          sources.set(resolve(output), source);
      }
    }
  }
  return sources;
}

export interface Host extends ts.CompilerHost {
  /** What an import means under the options of the project that holds `from`. */
  resolveImport(
    specifier: string,
    from: string,
    mode?: ts.ResolutionMode,
  ): ts.ResolvedModuleFull | undefined;
}

/** The standard library is most of a small program, and the same in each. */
const libraries = new Map<string, ts.SourceFile>();

export function hostFor(
  configs: readonly ts.ParsedCommandLine[],
  options: ts.CompilerOptions,
  { files, hidden, promised }: Overlay,
): Host {
  const disk = ts.createCompilerHost(options, true);
  const built = sourcesByOutput(configs, [...files.keys()]);
  const folders = closureOf([...files.keys(), ...built.keys()], (path) => [
    dirname(path),
  ]);
  // A package of a workspace is reached through a link, also where it has not been built.
  const realFolders = new Map<string, string>();
  const real = (path: string): string => {
    const folder = dirname(path);
    if (!realFolders.has(folder)) realFolders.set(folder, realPath(folder));
    return join(realFolders.get(folder)!, basename(path));
  };
  const isHidden = (path: string): boolean =>
    hidden.some((folder) => isWithin(folder, path));
  const isPromised = (path: string): boolean =>
    promised !== undefined && isWithin(promised, path);
  const caches = new Map(
    configs.map((config) => [
      config,
      ts.createModuleResolutionCache(".", (name) => name, config.options),
    ]),
  );
  const owners = new Map(
    configs
      .toReversed()
      .flatMap((config) => config.fileNames.map((name) => [name, config])),
  );
  const ownerOf = (file: string): ts.ParsedCommandLine =>
    owners.get(file) ??
    configs.findLast(({ wildcardDirectories = {} }) =>
      Object.keys(wildcardDirectories).some((folder) => isWithin(folder, file)),
    ) ??
    configs[0]!;

  const host: Host = {
    ...disk,
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeInfo,
    fileExists(name) {
      const path = real(name);
      if (files.has(path) || built.has(path)) return true;
      if (path.endsWith(".ts") && isPromised(path)) return true;
      return disk.fileExists(name) && !isHidden(path);
    },
    directoryExists: (name) =>
      ts.sys.directoryExists(name) ||
      folders.has(real(name)) ||
      isPromised(real(name)),
    realpath: (name) => realPath(name).replaceAll("\\", "/"),
    getSourceFile(name, version) {
      if (libraries.has(name)) return libraries.get(name);
      const text = files.get(resolve(name))?.() ?? disk.readFile(name);
      if (text === undefined) return undefined;
      const file = ts.createSourceFile(name, text, version, true);
      if (dirname(name) === disk.getDefaultLibLocation?.())
        libraries.set(name, file);
      return file;
    },
    resolveImport(specifier, from, mode) {
      const owner = ownerOf(from);
      // To a page, a path from the root starts at its project.
      const isFromRoot = from.endsWith(".html.ts") && specifier.startsWith("/");
      const found = ts.resolveModuleName(
        isFromRoot
          ? join(dirname(String(owner.options.configFilePath)), specifier)
          : specifier,
        from,
        owner.options,
        host,
        caches.get(owner),
        undefined,
        mode,
      ).resolvedModule;
      const source = found && built.get(resolve(found.resolvedFileName));
      if (source === undefined) return found;
      const extension = source.slice(source.lastIndexOf("."));
      return { resolvedFileName: source, extension };
    },
    resolveModuleNameLiterals: (literals, from, _reference, _options, file) =>
      literals.map((literal) => {
        const own = ownerOf(from).options;
        const mode = ts.getModeForUsageLocation(file, literal, own);
        return { resolvedModule: host.resolveImport(literal.text, from, mode) };
      }),
  };
  return host;
}
