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

/**
 * A folder's files, by their path in it. Each output's files come before the next output runs. `runtime` gains what
 * they need of the runtime. All that it then holds is linked, unless that is left to a shared folder.
 */
export async function* emitFiles(
  plan: Plan,
  outputs: readonly Output[],
  report: Report = () => {},
  runtime: ImportSymbol[] = [],
): AsyncGenerator<Emitted> {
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
      runtime.push(
        ...module.symbols().filter(({ origin }) => origin === "runtime"),
      );
      drafts.set(name, module.statements());
    }
    yield* owned(drafts, output.plugin);
  }
  if (plan.shared) return;
  yield* owned([
    ...linkRuntime(runtime, plan.settings.importExtension),
    [".gitattributes", "runtime/** linguist-generated\n"],
  ]);
}
