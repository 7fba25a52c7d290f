import type { Diagnostic } from "./diagnostics/diagnostic.js";
import type { Settings } from "./options.js";
import { formatFiles, type RunOptions } from "./write/format.js";
import { readApi } from "./read.js";
import { loadOutputs } from "./outputs/index.js";

export interface Build {
  readonly settings: Settings;
  readonly diagnostics: Diagnostic[];
  /** Every local file that was read or tried. */
  readonly sources: readonly string[];
  readonly operationCount: number;
  /** The finished text of each file, by its path in the output folder. Absent where the spec has an error. */
  readonly contents?: ReadonlyMap<string, string>;
}

/** A function of its own, so that the spec and its model are garbage before formatting needs the memory. */
async function buildUnformatted(
  settings: Settings,
  { onProgress }: RunOptions,
): Promise<Build> {
  onProgress?.("reading");
  const outputs = await loadOutputs(settings);
  const { diagnostics, files, plan } = await readApi(settings, { outputs });
  const operationCount = plan?.operations.length ?? 0;
  const reading = { settings, diagnostics, sources: files, operationCount };
  if (!plan) return reading;

  onProgress?.("emitting");
  const { emitFiles } = await import("./kit/emit.js");
  return { ...reading, contents: await emitFiles(plan, outputs) };
}

/** Takes one API from its spec to finished text, and leaves the output folder alone. */
export async function buildClient(
  settings: Settings,
  options: RunOptions = {},
): Promise<Build> {
  const build = await buildUnformatted(settings, options);
  return {
    ...build,
    contents:
      build.contents && (await formatFiles(build.contents, settings, options)),
  };
}
