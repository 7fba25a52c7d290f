// TypeScript reads the user's tsconfig files, so comments and `extends` count as they do for `tsc`.
import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import ts from "typescript";
import { findUp, shown } from "../../support/paths.js";
import { ConfigError } from "../config/config-error.js";
import type { Settings } from "../options.js";

/** The codes for no input files, and for an option or a value that only a later TypeScript knows. */
const HARMLESS = [18002, 18003, 5023, 5025, 6046];

export function nearestTsconfig(folder: string): string | undefined {
  return findUp(folder, "tsconfig.json");
}

/** The tsconfig files that `project` names. By default they are the nearest to the working directory and to the client. */
export function tsconfigsOf({
  project,
  output,
}: Pick<Settings, "project" | "output">): string[] {
  if (project) return project.map(tsconfigAt);
  const nearest = [process.cwd(), output].flatMap(
    (folder) => nearestTsconfig(folder) ?? [],
  );
  return [...new Set(nearest)];
}

/** As for `tsc --project`, a folder stands for its tsconfig.json. */
function tsconfigAt(path: string): string {
  const entry = statSync(path, { throwIfNoEntry: false });
  if (entry?.isDirectory()) return tsconfigAt(join(path, "tsconfig.json"));
  if (entry) return resolve(path);
  throw new ConfigError(`The project ${shown(path)} does not exist.`);
}

/** These files, then those that they refer to. After a fault, the rest of a file counts. */
export function parseTsconfigs(
  files: readonly string[],
  onFault: (message: string) => void,
  readDirectory = ts.sys.readDirectory,
): Map<string, ts.ParsedCommandLine> {
  const waiting = new Set(files);
  const configs = new Map<string, ts.ParsedCommandLine>();
  for (const file of waiting) {
    const report = ({ code, messageText }: ts.Diagnostic): void => {
      if (HARMLESS.includes(code)) return;
      const cause = ts.flattenDiagnosticMessageText(messageText, " ");
      onFault(`${shown(file)}: ${cause}`);
    };
    const parsed = ts.getParsedCommandLineOfConfigFile(file, undefined, {
      ...ts.sys,
      getCurrentDirectory: () => dirname(file),
      readDirectory,
      onUnRecoverableConfigFileDiagnostic: report,
    });
    if (!parsed) continue;
    ts.getConfigFileParsingDiagnostics(parsed).forEach(report);
    configs.set(file, parsed);
    for (const reference of parsed.projectReferences ?? [])
      waiting.add(resolve(ts.resolveProjectReferencePath(reference)));
  }
  return configs;
}
