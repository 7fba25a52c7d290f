import { resolve } from "node:path";
import type { Command } from "commander";
import {
  addModelFlags,
  addReadingFlags,
  repeatable,
  withFlags,
} from "../flags.js";
import { print, printWarning, usesColor } from "../../terminal/terminal.js";
import { breaksCode, formatImpact, IMPACT_FORMATS } from "./report.js";

interface Flags {
  readonly base: string;
  readonly config?: string;
  readonly project?: readonly string[];
  readonly format: (typeof IMPACT_FORMATS)[number];
}

const HELP = `
Examples:
  wireproof impact
  wireproof impact --base origin/main --format markdown
  wireproof impact --project apps/web/tsconfig.json --format github`;

export function register(program: Command): void {
  const command = program
    .command("impact")
    .summary("say which lines of your code a change of a spec touches")
    .description(
      "Compares the work tree's specs with those of a git revision, and lists the lines that each change touches. Exits with 1 if a breaking change touches one.",
    )
    .option(
      "--base <revision>",
      "take the old version from this git revision",
      "HEAD",
    )
    .addOption(repeatable("-p, --project <tsconfig>", "the code to read"))
    .addHelpText("after", HELP)
    .action(run);
  addModelFlags(addReadingFlags(command, IMPACT_FORMATS));
}

async function run(flags: Flags): Promise<void> {
  const { base, config, format } = flags;
  const project = flags.project?.map((path) => resolve(path));
  const { diffProjectSince } = await import("../diff/sources.js");
  const comparisons = await diffProjectSince(base, config, {
    adjust: (settings) => ({
      ...withFlags(settings, flags),
      ...(project && { project }),
    }),
    warn: printWarning,
    readsRemoved: true,
  });
  const { assess, projectsOf } = await import("./assess.js");
  const report = await assess(
    comparisons,
    projectsOf(comparisons),
    printWarning,
  );
  for (const { unimported } of report.apis) {
    if (unimported)
      printWarning(
        `No source of the project imports the client in ${unimported}. If other code does, name its tsconfig with --project.`,
      );
  }
  print(
    process.stdout,
    formatImpact(report, format, usesColor(process.stdout)),
  );
  if (breaksCode(report)) process.exitCode = 1;
}
