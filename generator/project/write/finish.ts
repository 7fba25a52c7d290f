import type { Draft } from "../../kit/emit.js";
import { hashOf } from "./cache.js";
import { withHeader } from "./header.js";
import type { KeptFile, LastBuild } from "./last-build.js";
import { PrintQueue } from "./print-queue.js";
import { Printer, type PrinterSettings } from "./printer.js";

export interface FinishedFile extends KeptFile {
  /** Formatted, and with the header. */
  readonly text: string;
}

/** Takes drafts to the text of their files, in their order. A file as it was in the last build is not rendered again. */
export async function finishFiles(
  drafts: AsyncIterable<[string, Draft]> | Iterable<[string, Draft]>,
  settings: PrinterSettings,
  lastBuild?: LastBuild,
  onProgress?: (step: string) => void,
): Promise<Map<string, FinishedFile>> {
  const printer = await Printer.open(settings);
  const queue = new PrintQueue(settings, printer);
  const hashes = new Map<string, string | undefined>();
  try {
    for await (const [name, draft] of drafts) {
      if (hashes.has(name)) throw new Error(`Two outputs wrote ${name}.`);
      const config = await printer.configFor(name);
      if (typeof draft === "string") {
        hashes.set(name, undefined);
        queue.add({ name, source: draft, isText: true, config });
        continue;
      }
      const json = JSON.stringify(draft);
      const hash = hashOf(json);
      const text = lastBuild?.textOf(name, hash);
      hashes.set(name, hash);
      queue.add({
        name,
        source: text ?? json,
        isText: text !== undefined,
        config,
      });
    }
    const printed = await queue.drain(onProgress);
    return new Map(
      [...hashes].map(([name, structures]) => {
        const { unformatted, formatted } = printed.get(name)!;
        // The header goes on last, where no plugin can move it.
        return [
          name,
          { structures, unformatted, text: withHeader(name, formatted) },
        ];
      }),
    );
  } finally {
    queue.close();
  }
}
