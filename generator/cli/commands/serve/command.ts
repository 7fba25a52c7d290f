import { Option, type Command } from "commander";
import { wholeNumber } from "../listening.js";

const HELP = `
Examples:
  wireproof serve src/server.ts --port 3000`;

export function register(program: Command): void {
  const port = new Option("-p, --port <number>", "the port; 0 picks a free one")
    .argParser(wholeNumber(65_535))
    .env("PORT")
    .default(3000);
  program
    .command("serve")
    .summary("run your server's TypeScript on 127.0.0.1")
    .description(
      "Serves a module whose default export has a `fetch` function, such as the one that `init --server` writes. It needs no build.",
    )
    .argument("<file>", "the module to serve")
    .addOption(port)
    .addHelpText("after", HELP)
    .action(async (file: string, flags: { port: number }) => {
      const { run } = await import("./run.js");
      await run(file, flags.port);
    });
}
