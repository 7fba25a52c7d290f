import type { Style } from "./api.js";

/** What stands between the items of a list, where that is not a comma. */
export const DELIMITERS: Partial<Record<Style, string>> = {
  spaceDelimited: " ",
  pipeDelimited: "|",
  tabDelimited: "\t",
};
