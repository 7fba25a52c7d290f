import { loadApis } from "../../../project/config/load.js";
import { printable } from "../../../support/diagnostics/printable.js";
import { Progress } from "../../terminal/progress.js";
import { print, printWarning } from "../../terminal/terminal.js";
import { shown } from "../../../support/paths.js";
import { buildAll, writeAll } from "../generate/run.js";
import { replaceFile } from "../replace-file.js";
import { firstCall } from "./first-call.js";
import { MANIFEST } from "./manifest.js";
import { plannedSetup, type Flags, type Setup } from "./setup.js";

function say(text: string): void {
  print(process.stdout, text.split("\n").map(printable).join("\n"));
}

function writeProjectFiles({
  settings,
  downloaded,
  config,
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
  if (manifest.text !== undefined) {
    replaceFile(MANIFEST, manifest.text);
    say(`${MANIFEST}: added ${manifest.added.join(" and ")} to the scripts`);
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

  const call = firstCall(setup.plan, setup.settings, setup.downloaded?.url);
  if (call) say(`\nA first call, for a file in this folder:\n\n${call}`);
}
