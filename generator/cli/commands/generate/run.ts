// One run of `generate`, over any number of APIs.
import { buildClient, type Build } from "../../../project/build.js";
import { printable } from "../../../support/diagnostics/printable.js";
import type { Settings } from "../../../project/options.js";
import { applyUpdates } from "../../../project/write/apply.js";
import { shown } from "../../../support/paths.js";
import { updateFor, type Update } from "../../../project/write/update.js";
import {
  describeMismatches,
  mismatchesOf,
  mendingCommand,
} from "./check-report.js";
import type { Format } from "../flags.js";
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

export async function buildAll(
  apis: readonly Settings[],
  readOnly = false,
): Promise<Build[]> {
  const progress = new Progress(process.stderr);
  const builds: Build[] = [];
  try {
    for (const api of apis) {
      const onProgress = (step: string): void =>
        progress.update(`${shown(api.input)}: ${step}`);
      builds.push(await buildClient(api, { onProgress, readOnly }));
    }
  } finally {
    progress.clear();
  }
  return builds;
}

/** Writes every client, or none if any spec has an error. Gives the exit status. */
export function writeAll(builds: readonly Build[], format: Format): number {
  const areAllBuilt = builds.every(({ contents }) => contents);
  const results: readonly Result[] = areAllBuilt
    ? builds.map(withUpdate)
    : builds;
  if (format === "json") printJson(asJson(results));
  else printAllDiagnostics(builds);
  applyUpdates(results.flatMap(({ update }) => update ?? []));

  if (format === "text") {
    for (const result of results) {
      for (const path of result.update?.leftOvers ?? [])
        print(process.stdout, `removed: ${printable(shown(path))}`);
      printSummary(result, changesOf(result));
    }
  }
  return areAllBuilt ? 0 : 1;
}

/** Names what writing would change. Gives the exit status. */
export function checkAll(builds: readonly Build[], format: Format): number {
  const results = builds.map(withUpdate);
  const mismatches = results.map(({ update }) =>
    update ? mismatchesOf(update) : [],
  );
  const isStale = mismatches.some((list) => list.length > 0);
  const status = isStale || results.some(({ update }) => !update) ? 1 : 0;
  if (format === "json") {
    printJson(asJson(results));
    return status;
  }

  printAllDiagnostics(builds);
  const palette = paletteOf(process.stdout);
  print(process.stdout, describeMismatches(mismatches.flat(), palette));
  results.forEach((result, index) => {
    const count = mismatches[index]?.length;
    const stale = count ? `${counted(count, "file")} out of date` : undefined;
    printSummary(result, result.update ? [stale ?? "up to date"] : []);
  });
  if (isStale) {
    print(process.stdout, `To mend this, run: ${mendingCommand(process.argv)}`);
  }
  return status;
}

function withUpdate(build: Build): Result {
  const { settings, contents } = build;
  return { ...build, update: contents && updateFor(settings.output, contents) };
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

function printAllDiagnostics(builds: readonly Build[]): void {
  for (const { diagnostics } of builds) {
    printDiagnostics(process.stderr, diagnostics);
  }
}

function printSummary(result: Result, changes: readonly string[]): void {
  const { settings, contents, operationCount, diagnostics } = result;
  const name = paletteOf(process.stdout).bold(
    printable(`${shown(settings.input)} -> ${shown(settings.output)}`),
  );
  const size = contents ? [counted(operationCount, "operation")] : [];
  const facts = [...size, ...tally(diagnostics), ...changes];
  print(process.stdout, `${name}: ${facts.join(", ")}`);
}

function asJson(results: readonly Result[]): object {
  return {
    diagnostics: results.flatMap(({ diagnostics }) => diagnostics),
    files: results
      .flatMap(({ update }) => (update ? mismatchesOf(update) : []))
      .map(({ path, state }) => ({ path: shown(path), state })),
  };
}
