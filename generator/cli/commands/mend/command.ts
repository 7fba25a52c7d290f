import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "commander";
import { print, printDiagnostics, printJson } from "../../terminal/terminal.js";
import { UsageError } from "../../terminal/usage-error.js";
import {
  addReadingFlags,
  repeatable,
  settingsFor,
  type Format,
} from "../flags.js";
import type { Mending } from "./mend.js";

interface Flags {
  readonly config?: string;
  readonly out: string;
  readonly examples?: boolean;
  readonly host?: string[];
  readonly format: Format;
}

const HELP = `
Examples:
  wireproof mend pets.yaml drift.jsonl --out pets.overlay.yaml
  wireproof mend pets.yaml session.har --out pets.overlay.yaml
  wireproof mend pets.yaml --examples --out pets.overlay.yaml`;

export function register(program: Command): void {
  const command = program
    .command("mend")
    .summary("write an overlay that makes a spec say what was seen")
    .description(
      "Reads the reports of onDrift, recorded traffic or the spec's own examples, and adds to an Overlay what the spec must allow for them. Where the config names the spec, its options apply.",
    )
    .argument("<spec>", "the spec to mend")
    .argument("[files...]", "reports (.jsonl) and recorded traffic (.har)")
    .requiredOption("-o, --out <overlay>", "the overlay to write, or to add to")
    .option("--examples", "mend from the spec's own response examples")
    .addOption(
      repeatable(
        "--host <host>",
        "the API's host in recorded traffic, where the spec does not name it",
      ),
    )
    .addHelpText("after", HELP)
    .action(run);
  addReadingFlags(command);
}

async function run(spec: string, files: string[], flags: Flags): Promise<void> {
  if (files.length === 0 && !flags.examples) {
    throw new UsageError(
      "Name a file of reports or of recorded traffic, or add --examples.",
    );
  }
  const out = resolve(flags.out);
  const paths = files.map((file) => resolve(file));
  if ([resolve(spec), ...paths].includes(out)) {
    throw new UsageError(
      `--out names ${flags.out}, which is an input. Give the overlay a file of its own.`,
    );
  }
  if (statSync(out, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(
      `--out names ${flags.out}, which is a folder. Give the overlay a file of its own.`,
    );
  const settings = await settingsFor(spec, flags);
  // New actions are written for the spec as all overlays leave it.
  if (settings.overlays.includes(out) && settings.overlays.at(-1) !== out) {
    throw new UsageError(
      `Other overlays are applied after ${flags.out}. Mend into the last one, or into a new file.`,
    );
  }
  const [
    { gatherEvidence },
    { mendSpec },
    { jsonOf, textOf },
    { replaceIfUnchanged },
  ] = await Promise.all([
    import("./evidence/index.js"),
    import("./mend.js"),
    import("./print.js"),
    import("../replace-file.js"),
  ]);
  const evidence = await gatherEvidence(paths, flags);
  // Open enums and unions let a client survive a new value. The spec should still list it.
  const closed = { ...settings, enums: "closed", unions: "closed" } as const;
  let mending: Mending;
  // Where another run wrote first, the evidence is held against the overlay as that run left it.
  do mending = await mendSpec(closed, evidence, out);
  while (
    !mending.previous?.equals(Buffer.from(mending.text)) &&
    !(await replaceIfUnchanged(out, mending.previous, mending.text))
  );
  printDiagnostics(process.stderr, mending.unmatched);
  if (flags.format === "json") printJson(jsonOf(mending));
  else
    print(
      process.stdout,
      textOf(mending, out, settings.overlays.includes(out)),
    );
}
