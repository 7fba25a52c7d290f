// How commands come by a spec's plan.
import type { Plan } from "../../plan/plan.js";
import { resolveSettings } from "../../project/config/settings.js";
import type { Settings } from "../../project/options.js";
import type { Reading } from "../../project/read.js";
import { SpecError } from "../../support/diagnostics/spec-error.js";

/** For a command that holds values as JSON carries them, whatever a client is set to make of them. */
export const AS_JSON = {
  dates: false,
  int64: "number",
  scalars: undefined,
  fieldNames: undefined,
} as const;

/** Those of a spec that no config names. */
export function settingsOf(input: string, output = "."): Settings {
  return resolveSettings({ input, output }, ".");
}

/** Throws the errors of a spec that has no plan. */
export function planOf({ plan, diagnostics }: Reading): Plan {
  if (plan) return plan;
  throw new SpecError(
    diagnostics.filter(({ severity }) => severity === "error"),
  );
}
