import { readFileSync } from "node:fs";

/** The package ships the runtime as source. This path holds from `generator/` and from `dist/`. */
const RUNTIME = new URL("../../generator/runtime/", import.meta.url);

const SIBLING_IMPORT = /(from "\.\/)([\w-]+)\.js"/g;

/** The runtime modules among `imported`, and those that they import, by their path in the client. */
export function runtimeFiles(
  imported: Iterable<string>,
  importExtension: string,
): Map<string, string> {
  const names = new Set(
    [...imported].flatMap((path) => /^runtime\/(.+)/.exec(path)?.[1] ?? []),
  );
  const files = new Map<string, string>();
  for (const name of names) {
    const source = readFileSync(
      new URL(`${name}.ts`, RUNTIME),
      "utf8",
    ).replaceAll("\r\n", "\n");
    for (const [, , sibling] of source.matchAll(SIBLING_IMPORT))
      names.add(sibling!);
    files.set(
      `runtime/${name}.ts`,
      source.replace(SIBLING_IMPORT, `$1$2${importExtension}"`),
    );
  }
  return files;
}
