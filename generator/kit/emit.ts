import type { Plan } from "../plan/plan.js";
import type { Module } from "./module.js";
import { Kit, type Output } from "./output.js";
import { render } from "./render.js";
import { runtimeFiles } from "./runtime-files.js";

/** A client's files, by their path in its folder: not yet formatted, and without the header. */
export async function emitFiles(
  plan: Plan,
  outputs: readonly Output[],
): Promise<Map<string, string>> {
  const modules: Module[] = [];
  const texts: [string, string][] = [];
  for (const output of outputs) {
    const kit = new Kit(output, plan);
    await output.emit(plan, kit);
    modules.push(...kit.modules.values());
    texts.push(...kit.texts);
  }
  const runtime = runtimeFiles(
    modules.flatMap((module) => module.imported()),
    plan.settings.importExtension,
  );
  const files = new Map([...render(modules), ...texts, ...runtime]);
  if (files.size < modules.length + texts.length + runtime.size) {
    throw new Error("Two outputs wrote the same file.");
  }
  return files;
}
