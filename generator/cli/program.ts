import { Command } from "commander";
import { MANIFEST } from "../support/own-package.js";
import { register as registerDiff } from "./commands/diff/command.js";
import { reportFailure } from "./commands/failure.js";
import { register as registerGenerate } from "./commands/generate/command.js";
import { register as registerImpact } from "./commands/impact/command.js";
import { register as registerImport } from "./commands/import/command.js";
import { register as registerInit } from "./commands/init/command.js";
import { register as registerLint } from "./commands/lint/command.js";
import { register as registerMend } from "./commands/mend/command.js";
import { register as registerMock } from "./commands/mock/command.js";
import { register as registerPull } from "./commands/pull/command.js";
import { register as registerServe } from "./commands/serve/command.js";
import { register as registerVerify } from "./commands/verify/command.js";
import { usesColor } from "./terminal/terminal.js";

const HELP = `
Examples:
  wireproof init openapi.yaml                  set a project up
  wireproof generate                           write every client
  wireproof generate --check                   fail if one is out of date
  wireproof generate pets.yaml --out src/pets  one spec, with no config
  wireproof generate --mocks --tools --zod     also write these entry files
  wireproof pull                               fetch the specs anew
  wireproof diff --base main                   what changed for callers
  wireproof impact                             which of your lines that touches
  wireproof verify pets.yaml --url URL         hold a server to its spec
  wireproof mend pets.yaml a.har -o fix.yaml   correct a spec from traffic
  wireproof import pages/*.md -o pets.yaml     make a spec from its docs
  wireproof mock pets.yaml --port 4010         serve a spec on 127.0.0.1

Exit status: 0 fine, 1 a finding, 2 wrong usage.`;

export function newProgram(): Command {
  const program = new Command("wireproof")
    .description(MANIFEST.description)
    .version(MANIFEST.version, "-v, --version")
    .addHelpText("after", HELP)
    .showHelpAfterError("Add --help for the usage.")
    .configureOutput({
      getOutHasColors: () => usesColor(process.stdout),
      getErrHasColors: () => usesColor(process.stderr),
    })
    .exitOverride();

  registerInit(program);
  registerGenerate(program);
  registerLint(program);
  registerDiff(program);
  registerImpact(program);
  registerMock(program);
  registerServe(program);
  registerVerify(program);
  registerMend(program);
  registerPull(program);
  registerImport(program);
  return program;
}

/** Follows `process.argv`, and sets `process.exitCode`. */
export async function runCommandLine(): Promise<void> {
  try {
    await newProgram().parseAsync();
  } catch (error) {
    process.exitCode = reportFailure(error);
  }
}
