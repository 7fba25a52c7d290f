// A file that cannot carry the header, such as JSON, is ours if this list in the client's folder names it.
// Consumers have such lists in their repositories, so the name and the form must never change.
import { byText } from "../../support/words.js";

export const FILE_LIST = ".wireproof-files";

export function fileListOf(names: readonly string[]): string {
  return [...names]
    .sort(byText)
    .map((name) => `/${name}\n`)
    .join("");
}

export function namesInList(text: string): string[] {
  return text.match(/(?<=^\/).+/gm) ?? [];
}
