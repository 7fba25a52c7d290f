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
