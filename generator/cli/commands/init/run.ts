import { loadApis } from "../../../project/config/load.js";
import { besideUsed } from "../../../support/include-used.js";
import { printable } from "../../../support/diagnostics/printable.js";
import { Progress } from "../../terminal/progress.js";
import { print, printWarning } from "../../terminal/terminal.js";
import { shown } from "../../../support/paths.js";
import { buildAll, writeAll } from "../generate/run.js";
import { replaceFile } from "../replace-file.js";
import { firstCall } from "./first-call.js";
import { MANIFEST } from "./manifest.js";
import { plannedSetup, type Flags, type Setup } from "./setup.js";

/** From about this many operations on, a client has tens of thousands of lines. */
const LARGE_API = 150;

function say(text: string): void {
  print(process.stdout, text.split("\n").map(printable).join("\n"));
}

function writeProjectFiles({
  settings,
  downloaded,
  config,
  server,
  manifest,
}: Setup): void {
  if (downloaded) {
    replaceFile(settings.input, downloaded.text);
    say(
      `${shown(settings.input)}: created. Keep it current with: npx wireproof pull`,
    );
  }
  replaceFile(config.file, config.text);
  say(`${config.file}: created`);
  if (server) {
    replaceFile(server.file, server.text);
    say(`${shown(server.file)}: created`);
  }
  if (manifest.text !== undefined) {
    replaceFile(MANIFEST, manifest.text);
    say(
      `${MANIFEST}: added ${new Intl.ListFormat("en-GB").format(manifest.added)} to the scripts`,
    );
  }
}

export async function run(spec: string, flags: Flags): Promise<void> {
  const progress = new Progress(process.stderr);
  const setup = await plannedSetup(spec, flags, (text) =>
    progress.update(text),
  ).finally(() => progress.clear());
  writeProjectFiles(setup);

  // From the config as it was written, so that the next `generate` changes nothing.
  const builds = await buildAll(await loadApis(setup.config.file));
  process.exitCode = writeAll(builds, "text");
  for (const warning of setup.warnings) printWarning(warning);

  if (setup.server) {
    const { file, command } = setup.server;
    const start = setup.manifest.added.includes("start")
      ? "npm start"
      : `npx ${command}`;
    return say(
      `\nStart the server with: ${start}\nIt answers from mocks until you fill the stubs in ${shown(file)}.`,
    );
  }

  const count = setup.plan.operations.length;
  if (count >= LARGE_API && !setup.settings.include)
    say(
      `\nThis API has ${count} operations. To generate only those that your code imports, add include: "used" beside its input in ${setup.config.file}.`,
    );

  const call = firstCall(setup.plan, setup.settings, setup.downloaded?.url);
  if (call) say(`\nA first call, for a file in this folder:\n\n${call}`);
  if (besideUsed(setup.settings.include))
    say(
      "\nThe client has what your code imports, so then run: npx wireproof generate",
    );
}
