import { readFileSync } from "node:fs";
import { posix } from "node:path";

/** The package ships the runtime as source. This path holds from `generator/` and from `dist/`. */
const SOURCES = new URL("../../generator/", import.meta.url);

const RELATIVE_IMPORT = /from "(\.[\w./-]+)\.js"/g;

/** The runtime modules among `imported`, and those that they import, by their path in the client. */
export function runtimeFiles(
  imported: Iterable<string>,
  importExtension: string,
): Map<string, string> {
  const paths = new Set(
    [...imported].filter((path) => path.startsWith("runtime/")),
  );
  const files = new Map<string, string>();
  for (const path of paths) {
    const source = readFileSync(
      new URL(`${path}.ts`, SOURCES),
      "utf8",
    ).replaceAll("\r\n", "\n");
    for (const [, target] of source.matchAll(RELATIVE_IMPORT)) {
      paths.add(posix.join(posix.dirname(path), target!));
    }
    files.set(
      `${path}.ts`,
      source.replace(RELATIVE_IMPORT, `from "$1${importExtension}"`),
    );
  }
  return files;
}
