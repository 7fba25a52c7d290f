import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { applyUpdates } from "../../project/write/apply.js";

/** Writes one file of the user's, whole or not at all. A symbolic link stays one. */
export function replaceFile(file: string, text: string): void {
  const path = existsSync(file) ? realpathSync(file) : resolve(file);
  const nothingElse = { leftOvers: [], temporaries: [], clashes: [] };
  applyUpdates([
    { root: dirname(path), writes: [{ path, text }], ...nothingElse },
  ]);
}
