import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** Where a package's entry is, as seen from the output folder and then from here. */
export function installedCopies(name: string, output: string): string[] {
  return [join(output, "index.ts"), import.meta.url].flatMap((from) => {
    try {
      return [createRequire(from).resolve(name)];
    } catch {
      return [];
    }
  });
}

/** The version of a package as seen from a file. Not every package exports its manifest, so it is read from disk. */
export function versionOf(name: string, from: string): string {
  const manifest = createRequire(from)
    .resolve.paths(name)
    ?.map((folder) => join(folder, name, "package.json"))
    .find(existsSync);
  return manifest ? JSON.parse(readFileSync(manifest, "utf8")).version : "";
}
