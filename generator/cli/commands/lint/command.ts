import type { Command } from "commander";
import type { Diagnostic } from "../../../support/diagnostics/diagnostic.js";
import { printable } from "../../../support/diagnostics/printable.js";
import { shown } from "../../../support/paths.js";
import type { Settings } from "../../../project/options.js";
import {
  addReadingFlags,
  DIAGNOSTIC_FORMATS,
  runJob,
  type Format,
} from "../flags.js";
import type { Job } from "../watch.js";
import { formatAnnotations } from "../../terminal/annotations.js";
import {
  counted,
  print,
  printDiagnostics,
  printJson,
  tally,
} from "../../terminal/terminal.js";
import { UsageError } from "../../terminal/usage-error.js";
import { settingsOf } from "../reading.js";

interface Flags {
  readonly config?: string;
  readonly strict?: boolean;
  readonly watch?: boolean;
  readonly format: Format;
}

const HELP = `
Examples:
  wireproof lint
  wireproof lint pets.yaml shop.json --strict
  wireproof lint --watch
  wireproof lint --format github`;

export function register(program: Command): void {
  const command = program
    .command("lint")
    .summary("report the faults in specs, and write nothing")
    .description(
      "Reports every fault in the specs, and each example that breaks its own schema.",
    )
    .argument("[specs...]", "specs, in place of the config's")
    .option("--strict", "fail on a warning too")
    .option("-w, --watch", "report anew when a spec or the config changes")
    .addHelpText("after", HELP)
    .action(run);
  addReadingFlags(command, DIAGNOSTIC_FORMATS);
}

async function run(specs: string[], flags: Flags): Promise<void> {
  if (specs.length > 0 && flags.config !== undefined) {
    throw new UsageError("Name specs or a config, not both.");
  }
  if (flags.watch && flags.format === "json") {
    throw new UsageError("--watch cannot be used with --format json.");
  }
  const named = specs.map((spec) => settingsOf(spec));
  await runJob((apis) => lintAll(apis, flags), named, flags);
}

async function lintAll(
  apis: readonly Settings[],
  flags: Flags,
): ReturnType<Job> {
  const { lintApi } = await import("./lint.js");
  let diagnostics: Diagnostic[] = [];
  const sources: string[] = [];
  const rejectedExamples: object[] = [];
  for (const api of apis) {
    const { diagnostics: found, files, responseExamples } = await lintApi(api);
    sources.push(...files);
    const { rejected, total } = responseExamples;
    const spec = shown(api.input);
    if (rejected > 0) rejectedExamples.push({ spec, rejected, total });
    diagnostics = diagnostics.concat(found);
    if (flags.format === "json") continue;
    if (flags.format === "github")
      print(process.stdout, formatAnnotations(found));
    else printDiagnostics(process.stdout, found);
    const summary = tally(found).join(", ") || "no faults";
    print(process.stdout, `${printable(spec)}: ${summary}`);
    if (rejected === 0) continue;
    print(
      process.stdout,
      `A call would reject ${rejected} of the ${counted(total, "example")} of a success.\nIf the server sends such answers, run: wireproof mend ${printable(spec)} --examples --out overlay.yaml`,
    );
  }
  if (flags.format === "json") {
    printJson({
      diagnostics,
      ...(rejectedExamples.length > 0 && { rejectedExamples }),
    });
  }
  const hasFailed = diagnostics.some(
    ({ severity }) => flags.strict || severity === "error",
  );
  return { sources, hasFailed };
}
