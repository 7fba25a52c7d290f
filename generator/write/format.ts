import { join } from "node:path";
import type { Settings } from "../options.js";
import { withHeader } from "./header.js";
import { messageOf, OutputError } from "./output-error.js";
import { oxfmtFormatter } from "./oxfmt.js";
import { shown } from "../text/paths.js";
import { prettierFormatter } from "./prettier.js";

export interface Formatter {
  /** Formats text as the consumer's tool would at this absolute path. */
  format(path: string, text: string): Promise<string>;
  finish?(): void;
}

export interface RunOptions {
  readonly onProgress?: (step: string) => void;
  /** Leaves even the formatting cache as it is. */
  readonly readOnly?: boolean;
}

const FORMATTERS: Record<
  Settings["formatter"],
  (output: string, readOnly: boolean) => Formatter | Promise<Formatter>
> = {
  prettier: prettierFormatter,
  oxfmt: oxfmtFormatter,
  none: () => ({ format: async (_path, text) => text }),
};

/** The finished text of each file. The header goes on last, where no plugin can move it. */
export async function formatFiles(
  files: ReadonlyMap<string, string>,
  { formatter: tool, output }: Settings,
  { onProgress, readOnly = false }: RunOptions = {},
): Promise<Map<string, string>> {
  const formatter = await FORMATTERS[tool](output, readOnly);
  const finished = new Map<string, string>();
  for (const [name, text] of files) {
    onProgress?.(`formatting ${finished.size + 1} of ${files.size}`);
    const path = join(output, name);
    const formatted = await formatter.format(path, text).catch((cause) => {
      const message = `Could not format ${shown(path)} with ${tool}: ${messageOf(cause)}`;
      throw new OutputError(message, { cause });
    });
    finished.set(name, withHeader(name, formatted));
  }
  formatter.finish?.();
  return finished;
}
