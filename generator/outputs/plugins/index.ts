// A plugin, run as one more output.
import type { Output } from "../../kit/files/output.js";
import { PluginError } from "../../kit/files/plugin-error.js";
import type { Plan } from "../../plan/plan.js";
import type { Fault } from "../../support/diagnostics/diagnostic.js";
import { entryOf } from "./entries.js";
import { DraftFile } from "./file.js";
import { pathInClient } from "./paths.js";
import type { Api, Plugin, PluginFile } from "./plugin.js";
import { viewOf, type View } from "./view.js";

interface Run {
  readonly files: readonly DraftFile[];
  readonly warnings: readonly Fault[];
}

/** `declared` holds, by path, the names that no import may take. */
async function runOnce(
  plugin: Plugin,
  plan: Plan,
  view: View,
  declared?: ReadonlyMap<string, ReadonlySet<string> | undefined>,
): Promise<Run> {
  const files = new Map<string, DraftFile>();
  const warnings: Fault[] = [];
  const warn: Api["warn"] = (message, subject, mend) => {
    warnings.push({
      code: "plugin",
      at: view.placeOf(subject),
      message: `${plugin.name}: ${message}`,
      mend: mend ?? "See the plugin's documentation.",
    });
  };
  const add = (given: string): PluginFile => {
    const path = pathInClient(given);
    if (files.has(path)) throw new Error(`It added ${path} twice.`);
    const file = new DraftFile(path, plan, view, declared?.get(path));
    files.set(path, file);
    return file.face;
  };
  try {
    await plugin.emit(Object.freeze({ ...view.api, warn }), { add });
  } catch (cause) {
    throw new PluginError(plugin.name, cause);
  }
  return { files: [...files.values()], warnings };
}

/** An import is named before the code around it is known. Where that code declares the name too, the plugin runs again. */
async function run(plugin: Plugin, plan: Plan): Promise<Run> {
  const view = viewOf(plan);
  const first = await runOnce(plugin, plan, view);
  const declared = new Map(
    first.files.map((file) => [file.path, file.read()?.declared]),
  );
  const hidesImport = first.files.some((file) =>
    [...(declared.get(file.path) ?? [])].some((name) => file.binds(name)),
  );
  return hidesImport ? runOnce(plugin, plan, view, declared) : first;
}

export function outputOf(plugin: Plugin): Output {
  return {
    plugin: plugin.name,
    async findEntries(plan) {
      const { files } = await run(plugin, plan);
      return files.flatMap((file) => {
        const script = file.read();
        return script ? entryOf(file.path, script, plan) : [];
      });
    },
    async emit(plan, kit) {
      const { files, warnings } = await run(plugin, plan);
      for (const file of files) file.addTo(kit);
      warnings.forEach(kit.report);
    },
  };
}
