import type { Plan } from "../../plan/plan.js";
import { linkRuntime } from "../link/link.js";
import type { Statement } from "./module.js";
import type { ImportSymbol } from "./symbols.js";
import { Kit, type Output } from "./output.js";

/** A file as an output leaves it: structures for ts-morph, or text. It is not yet formatted, and has no header. */
export type Draft = string | readonly Statement[];

/** A client's files, by their path in its folder. Each output's files come before the next output runs. */
export async function* emitFiles(
  plan: Plan,
  outputs: readonly Output[],
): AsyncGenerator<[name: string, draft: Draft]> {
  const imported: ImportSymbol[][] = [];
  const written = new Set<string>();
  for (const output of outputs) {
    const kit = new Kit(output, plan);
    await output.emit(plan, kit);
    const drafts = new Map<string, Draft>(kit.texts);
    for (const module of kit.modules.values()) {
      imported.push(module.symbols());
      drafts.set(`${module.path}.ts`, module.statements());
    }
    for (const [name, draft] of drafts) {
      if (written.has(name)) throw new Error(`Two outputs wrote ${name}.`);
      written.add(name);
      yield [name, draft];
    }
  }
  const runtime = imported.flat().filter(({ origin }) => origin === "runtime");
  yield* linkRuntime(runtime, plan.settings.importExtension);
  yield [".gitattributes", "runtime/** linguist-generated\n"];
}
