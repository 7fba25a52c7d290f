import { inspect } from "node:util";
import { quoted } from "../../support/diagnostics/printable.js";

/** A plugin threw, or gave a file that cannot be written. */
export class PluginError extends Error {
  override readonly name = "PluginError";

  constructor(plugin: string, cause: unknown) {
    const reason = cause instanceof Error ? cause.message : inspect(cause);
    const message = `The plugin ${quoted(plugin)} failed: ${reason}\nNothing was written.`;
    super(message, { cause });
  }
}
