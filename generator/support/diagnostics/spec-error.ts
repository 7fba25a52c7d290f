import type { Diagnostic } from "./diagnostic.js";
import { formatDiagnostics } from "./format.js";

/** A spec has errors. The message holds them, each at its place. */
export class SpecError extends Error {
  override readonly name = "SpecError";
  /** The errors, and the warnings of the same run. */
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    super(formatDiagnostics(errors, { color: false }));
    this.diagnostics = diagnostics;
  }
}
