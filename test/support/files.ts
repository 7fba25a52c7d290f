import { readdirSync } from "node:fs";
import { join } from "node:path";

/** The files under a folder, as sorted relative paths. */
export function filesIn(root) {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(root.length + 1))
    .sort();
}
