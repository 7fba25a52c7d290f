import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Location } from "../../support/diagnostics/location.js";

/** How an idiom is read, and how plain JSON Schema says the same. */
export interface Warning {
  readonly message: string;
  readonly mend: string;
}

/** A back end writes an idiom throughout its spec, so all the places share one warning. */
export function warnOf(
  warning: Warning,
  at: Location | undefined,
  report: Report,
): void {
  if (at) report({ code: "schema-idiom", at, ...warning, oncePerKind: true });
}
