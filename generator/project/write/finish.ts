import type { Draft } from "../../kit/files/emit.js";
import { hashOf } from "./cache.js";
import { openFormatting, type FormattingSettings } from "./formatting.js";
import { withHeader } from "./header.js";
import type { KeptFile, LastBuild } from "./last-build.js";

export interface FinishedFile extends KeptFile {
  /** Formatted, and with the header. */
  readonly text: string;
}

/** A file whose structures are as in the last build is not rendered again. */
async function rendered(
  name: string,
  draft: Draft,
  lastBuild: LastBuild | undefined,
): Promise<KeptFile> {
  if (typeof draft === "string") return { unformatted: draft };
  const structures = hashOf(JSON.stringify(draft));
  // ts-morph is slow to load, and a run in which nothing has changed does without it.
  const { render } = await import("../../kit/files/render.js");
  const unformatted =
    lastBuild?.textOf(name, structures) ?? render(name, draft);
  return { structures, unformatted };
}

/** Takes drafts to the text of their files, in their order. */
export async function finishFiles(
  drafts: AsyncIterable<[string, Draft]> | Iterable<[string, Draft]>,
  settings: FormattingSettings,
  lastBuild?: LastBuild,
  onProgress?: (step: string) => void,
): Promise<Map<string, FinishedFile>> {
  const format = await openFormatting(settings);
  const files = new Map<string, FinishedFile>();
  for await (const [name, draft] of drafts) {
    onProgress?.(`printing ${name}`);
    const file = await rendered(name, draft, lastBuild);
    // The header goes on last, where no plugin of the formatter can move it.
    const text = withHeader(name, await format(name, file.unformatted));
    files.set(name, { ...file, text });
  }
  return files;
}
