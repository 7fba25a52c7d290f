import { readFileSync } from "node:fs";
import { join } from "node:path";
import { filesIn, typeErrors, writeFiles } from "../support/project.js";

export function pagesOf(folder) {
  return Object.fromEntries(
    filesIn(folder)
      .filter((name) => name.endsWith(".md"))
      .map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );
}

export function examplesIn(text) {
  return [...text.matchAll(/^(`{3,})ts\n([^]*?)\n\1$/gm)].map(
    (match) => match[2],
  );
}

/** Compiles each example as a module beside its page. */
export function exampleErrors(folder) {
  for (const [name, text] of Object.entries(pagesOf(folder))) {
    const files = examplesIn(text).map((code, index) => [
      `${name}.${index}.ts`,
      code,
    ]);
    writeFiles(folder, Object.fromEntries(files));
  }
  return typeErrors(folder, { noUnusedLocals: false });
}
