import type { Command } from "commander";
import { loadApis } from "../../config/load.js";
import { resolveSettings } from "../../config/settings.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { printable } from "../../diagnostics/printable.js";
import { shown } from "../../text/paths.js";
import { addReadingFlags, withFlags, type Format } from "../flags.js";
import {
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
  for (const api of apis) {
    const found = await lintApi(withFlags(api, flags));
    diagnostics = diagnostics.concat(found);
    if (flags.format === "json") continue;
    printDiagnostics(process.stdout, found);
    const summary = tally(found).join(", ") || "no faults";
    print(process.stdout, `${printable(shown(api.input))}: ${summary}`);
  }
  if (flags.format === "json") printJson({ diagnostics });
  if (
    diagnostics.some(({ severity }) => flags.strict || severity === "error")
  ) {
    process.exitCode = 1;
  }
}
