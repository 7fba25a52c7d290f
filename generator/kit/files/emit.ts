import type { Plan } from "../../plan/plan.js";
import type { Report } from "../../support/diagnostics/diagnostic.js";
import { linkRuntime } from "../link/link.js";
import type { Statement } from "./module.js";
import type { ImportSymbol } from "./symbols.js";
import { Kit, type Output } from "./output.js";
import { Owners } from "./owners.js";

/** A file as an output leaves it: structures for ts-morph, or text. It is not yet formatted, and has no header. */
export type Draft = string | readonly Statement[];

/** `plugin` names the plugin whose file it is. */
export type Emitted = [name: string, draft: Draft, plugin?: string];

/** A client's files, by their path in its folder. Each output's files come before the next output runs. */
export async function* emitFiles(
  plan: Plan,
  outputs: readonly Output[],
  report: Report = () => {},
): AsyncGenerator<Emitted> {
  const imported: ImportSymbol[][] = [];
  const owners = new Owners();
  function* owned(
    files: Iterable<[string, Draft]>,
    plugin?: string,
  ): Generator<Emitted> {
    for (const [name, draft] of files) {
      owners.take(name, plugin);
      yield [name, draft, plugin];
    }
  }
  for (const output of outputs) {
    const kit = new Kit(output, plan, report);
    await output.emit(plan, kit);
    const drafts = new Map<string, Draft>(kit.texts);
    for (const [name, module] of kit.modules) {
      imported.push(module.symbols());
      drafts.set(name, module.statements());
    }
    yield* owned(drafts, output.plugin);
  }
  const runtime = imported.flat().filter(({ origin }) => origin === "runtime");
  yield* owned([
    ...linkRuntime(runtime, plan.settings.importExtension),
    [".gitattributes", "runtime/** linguist-generated\n"],
  ]);
}
