import type { Command } from "commander";
import type { Settings } from "../../../project/options.js";
import { Held } from "../../../project/write/held.js";
import {
  addEmittingFlags,
  addReadingFlags,
  DIAGNOSTIC_FORMATS,
  runJob,
  type Format,
} from "../flags.js";
import type { Job } from "../watch.js";
import { UsageError } from "../../terminal/usage-error.js";
import { settingsOf } from "../reading.js";

interface Flags {
  readonly out?: string;
  readonly config?: string;
  readonly check?: boolean;
  readonly strict?: boolean;
  readonly watch?: boolean;
  readonly format: Format;
}

const HELP = `
Examples:
  wireproof generate
  wireproof generate --check
  wireproof generate --watch --config api/wireproof.config.ts
  wireproof generate pets.yaml --out src/pets --enums open --mocks`;

export function register(program: Command): void {
  const command = program
    .command("generate")
    .summary("write the clients, or check that they are up to date")
    .description(
      "Writes a client for every API in wireproof.config.ts. With no config, each spec directly in specs/ goes to generated/<name>/.",
    )
    .argument("[spec]", "one spec, in place of the config")
    .option("-o, --out <folder>", "the folder for that spec's client")
    .option("--check", "write nothing, and fail if the output is out of date")
    .option("--strict", "fail on a warning too, and write nothing")
    .option("-w, --watch", "regenerate when a spec or the config changes")
    .addHelpText("after", HELP)
    .action(run);
  addEmittingFlags(addReadingFlags(command, DIAGNOSTIC_FORMATS));
}

async function run(spec: string | undefined, flags: Flags): Promise<void> {
  const misuse = misuseOf(spec, flags);
  if (misuse) throw new UsageError(misuse);

  const named = spec === undefined ? [] : [settingsOf(spec, flags.out)];
  const { buildAll, checkAll, strictly, writeAll } = await import("./run.js");
  const finish = flags.check ? checkAll : writeAll;
  const heldByOutput = new Map<string | undefined, Held>();
  const heldFor = ([first]: readonly Settings[]): Held => {
    const held = heldByOutput.get(first?.output) ?? new Held();
    heldByOutput.set(first?.output, held);
    held.startRun();
    return held;
  };
  const generate: Job = async (apis) => {
    const held = flags.watch ? heldFor(apis) : undefined;
    const builds = await buildAll(apis, { readOnly: flags.check, held });
    const status = finish(
      flags.strict ? builds.map(strictly) : builds,
      flags.format,
    );
    return {
      sources: builds.flatMap(({ sources }) => sources),
      hasFailed: status !== 0,
    };
  };
  await runJob(generate, named, flags);
}

function misuseOf(spec: string | undefined, flags: Flags): string | undefined {
  if (spec !== undefined && flags.config !== undefined) {
    return "Name a spec or a config, not both.";
  }
  if (spec !== undefined && !flags.out) {
    return "Say where the client goes: wireproof generate SPEC --out FOLDER.";
  }
  if (spec === undefined && flags.out !== undefined) {
    return "--out needs a spec: wireproof generate SPEC --out FOLDER.";
  }
  return flags.watch && (flags.check || flags.format === "json")
    ? "--watch cannot be used with --check or --format json."
    : undefined;
}
