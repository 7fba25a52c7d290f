import type { Command } from "commander";
import { repeatable } from "../flags.js";
import type { Flags } from "./setup.js";

const HELP = `
Examples:
  wireproof init openapi.yaml
  wireproof init openapi.yaml --server
  wireproof init large-api.json --include used
  wireproof init https://example.com/openapi.json --out src/api
  wireproof init https://example.com/openapi.json --header-env X-Api-Key=API_KEY`;

export function register(program: Command): void {
  const headerEnv = repeatable(
    "--header-env <header=variable>",
    "send a header to the URL, with the value of an environment variable",
  );
  program
    .command("init")
    .summary("set a project up: the config, the npm scripts and a client")
    .description(
      "Writes wireproof.config.ts with the recommended options, adds the npm scripts, generates a client and prints a first call. It overwrites nothing.",
    )
    .argument("<spec>", "an OpenAPI file, or its URL")
    .option(
      "-o, --out <folder>",
      "the client's folder (default: [src/]generated/<name>)",
    )
    .addOption(repeatable("--overlay <file>", "apply an OpenAPI Overlay"))
    .addOption(
      repeatable("--include <name>", 'keep a tag, operation, path or "used"'),
    )
    .addOption(headerEnv)
    .option("--server", "also write a server, with a stub for each operation")
    .addHelpText("after", HELP)
    .action(async (spec: string, flags: Flags) => {
      const { run } = await import("./run.js");
      await run(spec, flags);
    });
}
