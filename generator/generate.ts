import { buildClient } from "./build.js";
import { resolveSettings } from "./config/settings.js";
import type { Diagnostic } from "./diagnostics/diagnostic.js";
import { SpecError } from "./diagnostics/spec-error.js";
import type { ApiOptions } from "./options.js";
import { applyPlans } from "./write/apply.js";
import { planOutput } from "./write/changes.js";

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
  const { diagnostics, contents } = await buildClient(settings);
  if (!contents) throw new SpecError(diagnostics);

  const plan = planOutput(settings.output, contents);
  applyPlans([plan]);
  return {
    written: plan.writes.map(({ path }) => path),
    removed: [...plan.leftOvers],
    diagnostics,
  };
}
