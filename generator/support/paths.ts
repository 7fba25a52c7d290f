import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** A path as messages give it: from the working directory. */
export function shown(path: string): string {
  return relative(process.cwd(), path) || ".";
}

/** The nearest entry with one of these names, in `folder` or above it. */
export function findUp(folder: string, ...names: string[]): string | undefined {
  const found = names.map((name) => join(folder, name)).find(existsSync);
  const parent = dirname(folder);
  return found ?? (parent === folder ? undefined : findUp(parent, ...names));
}

/** Whether a path is the folder, or below it. */
export function isWithin(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== ".." && !isAbsolute(steps);
}

/** Resolves symbolic links, also in a path whose last folders do not exist yet. */
export function realPath(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realpathSync(path)
    : join(realPath(dirname(path)), basename(path));
}

/** Names are compared without case on every system, since the output may be checked out on macOS or Windows. */
export function foldedName(name: string): string {
  return name.normalize().toLowerCase();
}

/** `a` and `a/b`, for `a/b/c.ts`. */
export function foldersOf(name: string): string[] {
  return [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
}
