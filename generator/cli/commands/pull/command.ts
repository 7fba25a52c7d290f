import { Option, type Command } from "commander";
import { FORMATS } from "../diff/report.js";
import type { Flags } from "./run.js";

const HELP = `
In wireproof.config.ts, give an API a source:
  source: { url: "https://example.com/openapi.yaml", headers: { "X-Api-Key": process.env.API_KEY } }

Examples:
  wireproof pull && wireproof generate
  wireproof pull specs/pets.yaml --format markdown`;

export function register(program: Command): void {
  const format = new Option("--format <format>", "how to print the changes");
  program
    .command("pull")
    .summary("fetch each spec from its source, and say what changed")
    .description(
      "Fetches the source of each API in the config into its input, and prints what changed for callers. A download that fails, or is no spec, leaves the file as it was.",
    )
    .argument("[specs...]", "only these inputs of the config")
    .option("-c, --config <file>", "the config (default: wireproof.config.ts)")
    .option("--force", "also write a spec that has errors")
    .addOption(format.choices(FORMATS).default("text"))
    .addHelpText("after", HELP)
    .action(async (specs: string[], flags: Flags) => {
      const { run } = await import("./run.js");
      await run(specs, flags);
    });
}
