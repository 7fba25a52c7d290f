import { basename, extname, join } from "node:path";
import { shown } from "../../support/paths.js";
import type { Settings } from "../options.js";
import { hashOf } from "../../support/hash.js";
import type { Cache } from "./cache.js";
import { FORMATTERS } from "./format.js";
import { messageOf, OutputError } from "./output-error.js";

export interface FormattingSettings extends Pick<
  Settings,
  "formatter" | "output"
> {
  readonly cache?: Cache;
}

/** Formats the text of a file, given by its path in the output folder. */
type Format = (
  name: string,
  text: string,
  isFromPlugin?: boolean,
) => Promise<string>;

/** Formats with the project's tool. Formatted text is cached by its content. */
export async function openFormatting({
  formatter: tool,
  output,
  cache,
}: FormattingSettings): Promise<Format> {
  const formatter = await FORMATTERS[tool](output);

  const format = async (
    path: string,
    text: string,
    isFromPlugin?: boolean,
  ): Promise<string> => {
    const config =
      extname(path) && (await formatter.configFor(path, isFromPlugin));
    if (!config) return text;
    const { options, hasPlugins } = config;
    if (hasPlugins) return formatter.format(path, text, options);
    const key = hashOf(
      tool,
      formatter.version,
      JSON.stringify(options),
      basename(path),
      text,
    );
    const known = cache?.read<string>(key);
    if (known !== undefined) return known;
    const formatted = await formatter.format(path, text, options);
    cache?.write(key, formatted);
    return formatted;
  };

  return (name, text, isFromPlugin) => {
    const path = join(output, name);
    return format(path, text, isFromPlugin).catch((cause: unknown) => {
      const message = `Could not format ${shown(path)} with ${tool}: ${messageOf(cause)}`;
      throw new OutputError(message, { cause });
    });
  };
}
