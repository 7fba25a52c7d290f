import { foldedName, foldersOf } from "../../support/paths.js";
import { quoted } from "../../support/diagnostics/printable.js";
import { PluginError } from "./plugin-error.js";

interface Owner {
  readonly name: string;
  readonly isFolder: boolean;
  /** Absent where it is wireproof's. */
  readonly plugin: string | undefined;
}

/** Who writes each file and folder of a client. Only folders can be shared. */
export class Owners {
  private readonly byName = new Map<string, Owner>();

  /** It throws where the file's name, or one that a file system or an import would take for it, is taken. */
  take(name: string, plugin: string | undefined): void {
    for (const folder of foldersOf(name))
      this.add({ name: folder, isFolder: true, plugin });
    this.add({ name, isFolder: false, plugin });
  }

  private add(next: Owner): void {
    const key = foldedName(next.name).replace(/\.(?:jsx?|tsx)$/, ".ts");
    const first = this.byName.get(key);
    if (!first) return void this.byName.set(key, next);
    if (first.isFolder && next.isFolder && first.name === next.name) return;
    const [taker, owner] = next.plugin ? [next, first] : [first, next];
    if (!taker.plugin) throw new Error(`Two outputs wrote ${next.name}.`);
    const author = owner.plugin
      ? `the plugin ${quoted(owner.plugin)}`
      : "wireproof";
    const message = `${taker.name} would take the place of ${owner.name}, which ${author} writes.`;
    throw new PluginError(taker.plugin, new Error(message));
  }
}
