import { buildClient } from "./build.js";
import { resolveSettings } from "./config/settings.js";
import type { Diagnostic } from "../support/diagnostics/diagnostic.js";
import { SpecError } from "../support/diagnostics/spec-error.js";
import type { ApiOptions } from "./options.js";
import { abandonedBy } from "./write/abandoned.js";
import { applyUpdates } from "./write/apply.js";
import { updateFor } from "./write/update.js";

export interface GenerateResult {
  /** The absolute paths of the files that were new or had changed. */
  readonly written: string[];
  /** The absolute paths of the left-over files that were deleted. */
  readonly removed: string[];
  /** The warnings about the spec. */
  readonly diagnostics: Diagnostic[];
}

/**
 * Generates one client. Paths are relative to the working directory. An error in the spec rejects with an
 * `Error` whose message holds the located diagnostics, and changes no file.
 */
export async function generate(options: ApiOptions): Promise<GenerateResult> {
  const settings = resolveSettings(options, process.cwd());
  const { diagnostics, contents, pluginFiles } = await buildClient(settings);
  if (!contents) throw new SpecError(diagnostics);

  const update = updateFor(settings.output, contents, pluginFiles);
  const updates = [update, ...abandonedBy([settings.output])];
  applyUpdates(updates);
  return {
    written: update.writes.map(({ path }) => path),
    removed: updates.flatMap(({ leftOvers }) => leftOvers),
    diagnostics,
  };
}
