// One run of `generate`, over any number of APIs.
import { buildClient, type Build } from "../../build.js";
import { printable } from "../../diagnostics/printable.js";
import type { Settings } from "../../options.js";
import { applyUpdates } from "../../write/apply.js";
import { shown } from "../../text/paths.js";
import { updateFor, type Update } from "../../write/update.js";
import { describeFindings, findingsOf, mendingCommand } from "./findings.js";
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

interface Outcome extends Build {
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
  const isSound = builds.every(({ contents }) => contents);
  const outcomes: readonly Outcome[] = isSound
    ? builds.map(withUpdate)
    : builds;
  if (format === "json") printJson(asJson(outcomes));
  else printAllDiagnostics(builds);
  applyUpdates(outcomes.flatMap(({ update }) => update ?? []));

  if (format === "text") {
    for (const outcome of outcomes) printSummary(outcome, changesOf(outcome));
  }
  return isSound ? 0 : 1;
}

/** Names what writing would change. Gives the exit status. */
export function checkAll(builds: readonly Build[], format: Format): number {
  const outcomes = builds.map(withUpdate);
  const findings = outcomes.map(({ update }) =>
    update ? findingsOf(update) : [],
  );
  const isStale = findings.some((list) => list.length > 0);
  const status = isStale || outcomes.some(({ update }) => !update) ? 1 : 0;
  if (format === "json") {
    printJson(asJson(outcomes));
    return status;
  }

  printAllDiagnostics(builds);
  const palette = paletteOf(process.stdout);
  print(process.stdout, describeFindings(findings.flat(), palette));
  outcomes.forEach((outcome, index) => {
    const count = findings[index]?.length;
    const stale = count ? `${counted(count, "file")} out of date` : undefined;
    printSummary(outcome, outcome.update ? [stale ?? "up to date"] : []);
  });
  if (isStale) {
    print(process.stdout, `To mend this, run: ${mendingCommand(process.argv)}`);
  }
  return status;
}

function withUpdate(build: Build): Outcome {
  const { settings, contents } = build;
  return { ...build, update: contents && updateFor(settings.output, contents) };
}

function changesOf({ update }: Outcome): string[] {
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

function printSummary(outcome: Outcome, changes: readonly string[]): void {
  const { settings, contents, operationCount, diagnostics } = outcome;
  const name = paletteOf(process.stdout).bold(
    printable(`${shown(settings.input)} -> ${shown(settings.output)}`),
  );
  const size = contents ? [counted(operationCount, "operation")] : [];
  const facts = [...size, ...tally(diagnostics), ...changes];
  print(process.stdout, `${name}: ${facts.join(", ")}`);
}

function asJson(outcomes: readonly Outcome[]): object {
  return {
    diagnostics: outcomes.flatMap(({ diagnostics }) => diagnostics),
    files: outcomes
      .flatMap(({ update }) => (update ? findingsOf(update) : []))
      .map(({ path, state }) => ({ path: shown(path), state })),
  };
}
