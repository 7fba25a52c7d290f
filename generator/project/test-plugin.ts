import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Plugin } from "../outputs/plugins/plugin.js";
import type { Diagnostic } from "../support/diagnostics/diagnostic.js";
import { SpecError } from "../support/diagnostics/spec-error.js";
import { buildClient } from "./build.js";
import { resolveSettings } from "./config/settings.js";
import type { ApiOptions } from "./options.js";

export interface PluginResult {
  /** The plugin's files as they would be written, by their paths in the client. */
  readonly files: Record<string, string>;
  /** The warnings, of the plugin and about the spec. */
  readonly diagnostics: Diagnostic[];
}

/** Runs a plugin as `generate` does, but writes no client. `input` is a spec's path, or the spec as an object. */
export async function testPlugin(
  plugin: Plugin,
  options: Omit<ApiOptions, "input" | "output" | "plugins"> & {
    readonly input: string | object;
  },
): Promise<PluginResult> {
  const folder = mkdtempSync(join(tmpdir(), "wireproof-"));
  try {
    const isPath = typeof options.input === "string";
    const input = isPath ? options.input : join(folder, "openapi.json");
    if (!isPath) writeFileSync(input, JSON.stringify(options.input, null, 2));
    const settings = resolveSettings(
      { ...options, input, output: ".", plugins: [plugin] },
      process.cwd(),
    );
    const { contents, diagnostics, pluginFiles } = await buildClient(settings, {
      readOnly: true,
    });
    if (!contents) throw new SpecError(diagnostics);
    const files = [...contents].filter(([name]) => pluginFiles?.has(name));
    return { files: Object.fromEntries(files), diagnostics };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
