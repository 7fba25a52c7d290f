import { CommanderError } from "commander";
import { ConfigError } from "../../project/config/config-error.js";
import { printable } from "../../support/diagnostics/printable.js";
import { SpecError } from "../../support/diagnostics/spec-error.js";
import { messageOf, OutputError } from "../../project/write/output-error.js";
import { paletteOf, print, printDiagnostics } from "../terminal/terminal.js";
import { UsageError } from "../terminal/usage-error.js";

/** Prints why a command failed, and gives its exit status. */
export function reportFailure(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof SpecError) {
    printDiagnostics(process.stderr, [...error.diagnostics]);
    return 1;
  }
  const isUsage = error instanceof UsageError || error instanceof ConfigError;
  const label = paletteOf(process.stderr).red("error:");
  const lines = messageOf(error).split("\n").map(printable);
  print(process.stderr, `${label} ${lines.join("\n")}`);
  if (process.env.WIREPROOF_DEBUG) {
    console.error(error);
  } else if (!isUsage && !(error instanceof OutputError)) {
    print(process.stderr, "Set WIREPROOF_DEBUG=1 to see where this happened.");
  }
  return isUsage ? 2 : 1;
}
