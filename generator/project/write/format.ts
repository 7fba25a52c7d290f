import type { Settings } from "../options.js";
import { oxfmtFormatter } from "./oxfmt.js";
import { prettierFormatter } from "./prettier.js";

/** How one file is formatted. */
export interface FormatConfig {
  readonly options: object;
  /** A plugin may read anything, so its work is not cached. */
  readonly hasPlugins: boolean;
}

/** The consumer's formatting tool. Paths are absolute. */
export interface Formatter {
  readonly version: string;
  /** Gives nothing for a file that stays as it is. */
  configFor(
    path: string,
    isFromPlugin?: boolean,
  ): Promise<FormatConfig | undefined>;
  format(path: string, text: string, options: object): Promise<string>;
}

const NONE: Formatter = {
  version: "",
  configFor: async () => undefined,
  format: async (_path, text) => text,
};

export const FORMATTERS: Record<
  Settings["formatter"],
  (output: string) => Promise<Formatter>
> = {
  prettier: prettierFormatter,
  oxfmt: oxfmtFormatter,
  none: async () => NONE,
};
