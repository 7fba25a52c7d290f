// How the value of a response header is written.
import type { ResponseHeader, Style } from "./api.js";

const DELIMITERS: Partial<Record<Style, string>> = {
  spaceDelimited: " ",
  pipeDelimited: "|",
  tabDelimited: "\t",
};

/** What stands between the items of a list, where that is not a comma. */
export function delimiterOf({ style }: ResponseHeader): string | undefined {
  return DELIMITERS[style];
}

export function isJsonHeader({ mediaType }: ResponseHeader): boolean {
  return mediaType?.includes("json") ?? false;
}
