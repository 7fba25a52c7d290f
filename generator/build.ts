import type { Diagnostic } from "./diagnostics/diagnostic.js";
import type { Settings } from "./options.js";
import { formatFiles, type RunOptions } from "./write/format.js";
import { readApi } from "./read.js";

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
  const { diagnostics, files, result } = await readApi(settings);
  const operationCount = result?.api.operations.length ?? 0;
  const reading = { settings, diagnostics, sources: files, operationCount };
  if (!result) return reading;

  onProgress?.("emitting");
  const { emitClient } = await import("./outputs/index.js");
  const contents = emitClient(result.api, result.names, settings);
  if (settings.openapiTypes) {
    const { emitOpenApiTypes } = await import("./outputs/openapi/index.js");
    contents.set("openapi.ts", emitOpenApiTypes(result.spec, result.api));
  }
  return { ...reading, contents };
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
