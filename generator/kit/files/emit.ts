import type { Plan } from "../../plan/plan.js";
import type { Report } from "../../support/diagnostics/diagnostic.js";
import { Excerpts } from "./excerpts.js";
import type { Memory, Origin } from "./memory.js";
import type { Statement } from "./module.js";
import type { ImportSymbol } from "./symbols.js";
import { Kit, type Output } from "./output.js";
import { Owners } from "./owners.js";

/** A file as an output leaves it: structures for ts-morph, or text. It is not yet formatted, and has no header. */
export type Draft = string | readonly Statement[];

/** `plugin` names the plugin whose file it is. */
export type Emitted = [
  name: string,
  draft: Draft,
  plugin?: string,
  origin?: Origin,
];

export interface Emitting {
  /** Takes warnings. */
  readonly report?: Report;
  /** Gains what the files need of the runtime. All that it then holds is linked, unless that is left to a shared folder. */
  readonly runtime?: ImportSymbol[];
  readonly memory?: Memory;
}

async function linked(
  runtime: readonly ImportSymbol[],
  extension: string,
  memory: Memory | undefined,
): Promise<[string, string][]> {
  const symbols = new Set(runtime.map(({ from, name }) => `${from}.${name}`));
  const inputs = ["runtime", extension, ...[...symbols].sort()];
  const known = memory?.recall<[string, string][]>(inputs);
  if (known) return known;
  // Loaded only now, since it needs the compiler.
  const { linkRuntime } = await import("../link/link.js");
  const files = linkRuntime(runtime, extension);
  return memory?.keep(inputs, files) ?? files;
}

/** A folder's files, by their path in it. Each is given as soon as it is whole, so that few are held at once. */
export async function* emitFiles(
  plan: Plan,
  outputs: readonly Output[],
  { report = () => {}, runtime = [], memory }: Emitting = {},
): AsyncGenerator<Emitted> {
  const owners = new Owners();
  const excerpts = new Excerpts(plan);
  for (const output of outputs) {
    const kit = new Kit(output, plan, { report, excerpts, memory });
    await output.emit(plan, kit);
    for (const [name, draft, origin] of kit.drafts()) {
      owners.take(name, output.plugin);
      runtime.push(...origin.runtime);
      yield [name, draft, output.plugin, origin];
    }
  }
  if (plan.shared) return;
  const copies: [string, string][] = [
    ...(await linked(runtime, plan.settings.importExtension, memory)),
    [".gitattributes", "runtime/** linguist-generated\n"],
  ];
  for (const [name, text] of copies) {
    owners.take(name, undefined);
    yield [name, text];
  }
}
