import type { Command } from "commander";
import { besideUsed } from "../../../support/include-used.js";
import { formatDiffs, FORMATS, isBreaking } from "./report.js";
import type { Request } from "./sources.js";
import { addModelFlags, addReadingFlags, withFlags } from "../flags.js";
import { print, printWarning, usesColor } from "../../terminal/terminal.js";
import { UsageError } from "../../terminal/usage-error.js";

interface Flags {
  readonly base?: string;
  readonly config?: string;
  readonly include?: readonly string[];
  readonly format: (typeof FORMATS)[number];
}

const HELP = `
Examples:
  wireproof diff pets-v1.yaml pets-v2.yaml
  wireproof diff --base HEAD
  wireproof diff --base origin/main --format markdown
  wireproof diff --base v2.3.0 specs/pets.yaml --enums open`;

export function register(program: Command): void {
  const command = program
    .command("diff")
    .summary("say what a change of a spec does to code that uses the client")
    .description(
      "Compares two specs, or the work tree with a git revision. Exits with 1 if a change breaks callers.",
    )
    .usage("[options] <old> <new> | --base <revision> [spec]")
    .argument(
      "[specs...]",
      "the old and the new spec; with --base, one or none",
    )
    .option("--base <revision>", "take the old version from a git revision")
    .addHelpText("after", HELP)
    .action(run);
  addModelFlags(addReadingFlags(command, FORMATS));
}

async function run(specs: string[], flags: Flags): Promise<void> {
  const { base, config, format } = flags;
  if (base === undefined ? specs.length !== 2 : specs.length > 1) {
    throw new UsageError(
      "Name two specs, as in wireproof diff OLD NEW, or a revision and at most one spec, as in wireproof diff --base main.",
    );
  }
  if (specs.length > 0 && config !== undefined) {
    throw new UsageError("Name specs or a config, not both.");
  }
  if (specs.length > 0 && besideUsed(flags.include)) {
    throw new UsageError(
      "--include used needs a client's folder, which a config gives. Use --base, and name no spec.",
    );
  }
  const request: Request = {
    adjust: (settings) => withFlags(settings, flags),
    warn: printWarning,
    skipsUnused: true,
  };
  const sources = await import("./sources.js");
  const [first, second] = specs;
  const diffs = await (base === undefined
    ? sources.diffFiles(first!, second!, request)
    : first === undefined
      ? sources.diffProjectSince(base, config, request)
      : sources.diffSpecSince(base, first, request));
  print(process.stdout, formatDiffs(diffs, format, usesColor(process.stdout)));
  if (diffs.some(isBreaking)) process.exitCode = 1;
}
