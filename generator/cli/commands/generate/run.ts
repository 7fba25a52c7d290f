// One run of `generate`, over any number of APIs.
import { buildClient, type Build } from "../../../project/build.js";
import { printable } from "../../../support/diagnostics/printable.js";
import type { Settings } from "../../../project/options.js";
import { abandonedBy } from "../../../project/write/abandoned.js";
import { applyUpdates } from "../../../project/write/apply.js";
import type { CacheOptions } from "../../../project/write/cache.js";
import { shown } from "../../../support/paths.js";
import { updateFor, type Update } from "../../../project/write/update.js";
import {
  describeMismatches,
  mismatchesOf,
  mendingCommand,
} from "./check-report.js";
import type { Format } from "../flags.js";
import { formatAnnotations } from "../../terminal/annotations.js";
import { Progress } from "../../terminal/progress.js";
import {
  counted,
  paletteOf,
  print,
  printDiagnostics,
  printJson,
  tally,
} from "../../terminal/terminal.js";

interface Result extends Build {
  /** Absent where the spec has an error. */
  readonly update?: Update;
}

/** With `shared`, these must be all APIs of the config. */
export async function buildAll(
  apis: readonly Settings[],
  caching: CacheOptions = {},
): Promise<Build[]> {
  const progress = new Progress(process.stderr);
  const onProgress = ({ input }: Settings, step: string): void =>
    progress.update(`${shown(input)}: ${step}`);
  const options = { ...caching, onProgress };
  const shared = apis[0]?.shared;
  try {
    if (shared !== undefined) {
      const { buildTogether } =
        await import("../../../project/shared/build.js");
      return await buildTogether(shared, apis, options);
    }
    const builds: Build[] = [];
    for (const api of apis) builds.push(await buildClient(api, options));
    return builds;
  } finally {
    progress.clear();
  }
}

/** For `--strict`: a warning stops a client as an error does. */
export function strictly(build: Build): Build {
  return build.diagnostics.length > 0
    ? { ...build, contents: undefined }
    : build;
}

/** Writes every client, or none if any spec has an error. Gives the exit status. */
export function writeAll(builds: readonly Build[], format: Format): number {
  const areAllBuilt = builds.every(({ contents }) => contents);
  const results: readonly Result[] = areAllBuilt
    ? builds.map(withUpdate)
    : builds;
  const updates = updatesOf(results);
  if (format === "json") printJson(asJson(builds, updates));
  else printAllDiagnostics(builds, format);
  applyUpdates(updates);

  if (format !== "json") {
    for (const path of updates.flatMap(({ leftOvers }) => leftOvers))
      print(process.stdout, `removed: ${printable(shown(path))}`);
    for (const result of results) printSummary(result, changesOf(result));
  }
  return areAllBuilt ? 0 : 1;
}

/** Names what writing would change. Gives the exit status. */
export function checkAll(builds: readonly Build[], format: Format): number {
  const results = builds.map(withUpdate);
  const updates = updatesOf(results);
  const mismatches = updates.flatMap(mismatchesOf);
  const isStale = mismatches.length > 0;
  const status = isStale || results.some(({ update }) => !update) ? 1 : 0;
  if (format === "json") {
    printJson(asJson(builds, updates));
    return status;
  }

  printAllDiagnostics(builds, format);
  const palette = paletteOf(process.stdout);
  print(process.stdout, describeMismatches(mismatches, palette));
  for (const result of results) {
    const count = result.update && mismatchesOf(result.update).length;
    const stale = count ? `${counted(count, "file")} out of date` : undefined;
    printSummary(result, result.update ? [stale ?? "up to date"] : []);
  }
  if (isStale) {
    print(process.stdout, `To mend this, run: ${mendingCommand(process.argv)}`);
  }
  return status;
}

function withUpdate(build: Build): Result {
  const { settings, contents, pluginFiles } = build;
  return {
    ...build,
    update: contents && updateFor(settings.output, contents, pluginFiles),
  };
}

function updatesOf(results: readonly Result[]): Update[] {
  const updates = results.flatMap(({ update }) => update ?? []);
  return [...updates, ...abandonedBy(updates.map(({ root }) => root))];
}

function changesOf({ update }: Result): string[] {
  if (!update) return ["nothing written"];
  const { writes, leftOvers } = update;
  const changes = [
    writes.length > 0 && `${counted(writes.length, "file")} written`,
    leftOvers.length > 0 && `${counted(leftOvers.length, "file")} removed`,
  ].filter((change) => change !== false);
  return changes.length > 0 ? changes : ["up to date"];
}

function printAllDiagnostics(builds: readonly Build[], format: Format): void {
  for (const { diagnostics } of builds) {
    if (format === "github")
      print(process.stdout, formatAnnotations(diagnostics));
    else printDiagnostics(process.stderr, diagnostics);
  }
}

function printSummary(result: Result, changes: readonly string[]): void {
  const { settings, contents, operationCount, diagnostics } = result;
  const isShared = settings.output === settings.shared;
  const origin = isShared ? "shared" : shown(settings.input);
  const name = paletteOf(process.stdout).bold(
    printable(`${origin} -> ${shown(settings.output)}`),
  );
  const size =
    contents && !isShared ? [counted(operationCount, "operation")] : [];
  const facts = [...size, ...tally(diagnostics), ...changes];
  print(process.stdout, `${name}: ${facts.join(", ")}`);
}

function asJson(builds: readonly Build[], updates: readonly Update[]): object {
  return {
    diagnostics: builds.flatMap(({ diagnostics }) => diagnostics),
    files: updates
      .flatMap(mismatchesOf)
      .map(({ path, state }) => ({ path: shown(path), state })),
  };
}
