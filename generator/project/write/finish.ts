import type { Emitted } from "../../kit/files/emit.js";
import { PluginError } from "../../kit/files/plugin-error.js";
import { hashOf } from "../../support/hash.js";
import { FILE_LIST, fileListOf } from "./file-list.js";
import { openFormatting, type FormattingSettings } from "./formatting.js";
import { hasHeader, withHeader } from "./header.js";
import type { KeptFile, LastBuild } from "./last-build.js";

export interface FinishedFile extends KeptFile {
  /** Formatted, and with the header. */
  readonly text: string;
  /** The plugin whose file it is. */
  readonly plugin?: string;
}

/** A file whose structures are as in the last build is not rendered again. */
async function rendered(
  [name, draft, , origin]: Emitted,
  last: KeptFile | undefined,
): Promise<KeptFile> {
  if (typeof draft === "string")
    return last?.unformatted === draft
      ? { ...last, origin }
      : { unformatted: draft, origin };
  const structures = hashOf(JSON.stringify(draft));
  if (last?.structures === structures) return { ...last, origin };
  // ts-morph is slow to load, and a run in which nothing has changed does without it.
  const { render } = await import("../../kit/files/render.js");
  return { structures, unformatted: render(name, draft), origin };
}

function blamed(cause: unknown, plugin: string | undefined): unknown {
  if (plugin !== undefined) return new PluginError(plugin, cause);
  if (!(cause instanceof SyntaxError)) return cause;
  const message = `${cause.message}\nThis is a bug in wireproof. Nothing was written.`;
  return new Error(message, { cause });
}

/** Takes drafts to the text of their files, in their order. */
export async function finishFiles(
  drafts: AsyncIterable<Emitted> | Iterable<Emitted>,
  settings: FormattingSettings,
  lastBuild?: LastBuild,
  onProgress?: (step: string) => void,
): Promise<Map<string, FinishedFile>> {
  const format = await openFormatting(settings);
  const files = new Map<string, FinishedFile>();
  for await (const emitted of drafts) {
    const [name, , plugin] = emitted;
    onProgress?.(`printing ${name}`);
    try {
      const file = await rendered(emitted, lastBuild?.fileAt(name));
      const formatted = await format(name, file.unformatted, Boolean(plugin));
      // The header goes on last, where no plugin of the formatter can move it.
      files.set(name, { ...file, text: withHeader(name, formatted), plugin });
    } catch (cause) {
      throw blamed(cause, plugin);
    }
  }
  const unmarked = [...files].filter(
    ([name, { text }]) => !hasHeader(name, text),
  );
  if (unmarked.length > 0) {
    const unformatted = fileListOf(unmarked.map(([name]) => name));
    const text = withHeader(FILE_LIST, unformatted);
    files.set(FILE_LIST, { unformatted, text });
  }
  return files;
}
