import type { Command } from "commander";
import { loadApis } from "../../../project/config/load.js";
import { resolveSettings } from "../../../project/config/settings.js";
import type { Diagnostic } from "../../../support/diagnostics/diagnostic.js";
import { printable } from "../../../support/diagnostics/printable.js";
import { shown } from "../../../support/paths.js";
import { addReadingFlags, withFlags, type Format } from "../flags.js";
import {
  counted,
  print,
  printDiagnostics,
  printJson,
  tally,
} from "../../terminal/terminal.js";
import { UsageError } from "../../terminal/usage-error.js";

interface Flags {
  readonly config?: string;
  readonly strict?: boolean;
  readonly format: Format;
}

const HELP = `
Examples:
  wireproof lint
  wireproof lint pets.yaml shop.json --strict
  wireproof lint --format json`;

export function register(program: Command): void {
  const command = program
    .command("lint")
    .summary("report the faults in specs, and write nothing")
    .description(
      "Reports every fault in the specs, and each example that breaks its own schema.",
    )
    .argument("[specs...]", "specs, in place of the config's")
    .option("--strict", "fail on a warning too")
    .addHelpText("after", HELP)
    .action(run);
  addReadingFlags(command);
}

async function run(specs: string[], flags: Flags): Promise<void> {
  if (specs.length > 0 && flags.config !== undefined) {
    throw new UsageError("Name specs or a config, not both.");
  }
  const apis =
    specs.length > 0
      ? specs.map((input) => resolveSettings({ input, output: "." }, "."))
      : await loadApis(flags.config);

  const { lintApi } = await import("./lint.js");
  let diagnostics: Diagnostic[] = [];
  const rejectedExamples: object[] = [];
  for (const api of apis) {
    const { diagnostics: found, responseExamples } = await lintApi(
      withFlags(api, flags),
    );
    const { rejected, total } = responseExamples;
    const spec = shown(api.input);
    if (rejected > 0) rejectedExamples.push({ spec, rejected, total });
    diagnostics = diagnostics.concat(found);
    if (flags.format === "json") continue;
    printDiagnostics(process.stdout, found);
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
  if (
    diagnostics.some(({ severity }) => flags.strict || severity === "error")
  ) {
    process.exitCode = 1;
  }
}
