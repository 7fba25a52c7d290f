import type { IncomingMessage, Server } from "node:http";
import type { Command } from "commander";
import { printable } from "../../../support/diagnostics/printable.js";
import { SpecError } from "../../../support/diagnostics/spec-error.js";
import { shown } from "../../../support/paths.js";
import { addSpecFlags, repeatable, settingsFor } from "../flags.js";
import { counted, print, printDiagnostics } from "../../terminal/terminal.js";
import { listen, wholeNumber } from "../listening.js";
import { AS_JSON } from "../reading.js";

interface Flags {
  readonly config?: string;
  readonly port: number;
  readonly seed: number;
  readonly origin?: string[];
}

const HELP = `
Examples:
  wireproof mock pets.yaml --port 4010
  curl http://127.0.0.1:4010/pets/1 --header "Prefer: code=404"`;

export function register(program: Command): void {
  const command = program
    .command("mock")
    .summary("serve a spec on 127.0.0.1")
    .description(
      "Answers every operation with a valid body, and an invalid request with its issues. No key is needed. Where the config names the spec, its options apply.",
    )
    .argument("<spec>", "the spec to serve")
    .option(
      "-p, --port <number>",
      "the port; 0 picks a free one",
      wholeNumber(65_535),
      4010,
    )
    .option(
      "--seed <number>",
      "varies the answers; 0 prefers the spec's examples",
      wholeNumber(2 ** 32 - 1),
      0,
    )
    .addOption(
      repeatable(
        "--origin <url>",
        "allow a page that is not local, or * for any",
      ),
    )
    .addHelpText("after", HELP)
    .action(run);
  addSpecFlags(command);
}

function stopOnSignal(server: Server): void {
  const stop = (): void => {
    process.off("SIGINT", stop).off("SIGTERM", stop);
    server.close().closeAllConnections();
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
}

function logAnswer(
  { method, url = "", headers }: IncomingMessage,
  status: number,
): void {
  // The query may hold a real key.
  const path = url.replace(/\?.*/s, "");
  const from = headers.origin === undefined ? "" : ` from ${headers.origin}`;
  print(process.stdout, printable(`${status} ${method} ${path}${from}`));
}

async function run(spec: string, flags: Flags): Promise<void> {
  const settings = { ...(await settingsFor(spec, flags)), ...AS_JSON };
  const [{ readApi }, { MockService }, { mockServer }] = await Promise.all([
    import("../../../project/read.js"),
    import("./service.js"),
    import("./server.js"),
  ]);
  const { diagnostics, plan } = await readApi(settings);
  if (!plan) throw new SpecError(diagnostics);
  printDiagnostics(process.stderr, diagnostics);

  const service = new MockService(plan, flags.seed);
  const server = mockServer(service, {
    // An address bar adds a slash, which an origin never has.
    origins: flags.origin?.map((origin) => origin.replace(/\/$/, "")),
    onAnswer: logAnswer,
  });
  const url = await listen(server, flags.port);
  stopOnSignal(server);
  const operations = counted(plan.operations.length, "operation");
  print(
    process.stdout,
    `Serving ${operations} of ${printable(shown(settings.input))} at ${url}`,
  );
}
