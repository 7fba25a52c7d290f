import { symlinkSync } from "node:fs";
import { join } from "node:path";

/** Lets the code under `root` import our installed packages. */
export function linkPackages(root) {
  const modules = join(import.meta.dirname, "../../node_modules");
  symlinkSync(modules, join(root, "node_modules"), "junction");
  return root;
}
