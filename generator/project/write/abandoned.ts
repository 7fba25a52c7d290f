import { dirname, join, resolve } from "node:path";
import { isWithin, realPath } from "../../support/paths.js";
import { CLIENT_LIST, clientsIn } from "../../support/links.js";
import { ourText, sharedFolderOf } from "./survey.js";
import { updateFor, type Update } from "./update.js";

/** The clients that import from a shared folder as they are now. `undefined` where it is none. */
export function clientsUsing(folder: string): string[] | undefined {
  const shared = realPath(folder);
  const list = ourText(join(shared, CLIENT_LIST));
  if (list === undefined) return undefined;
  return clientsIn(list)
    .map((client) => resolve(shared, client))
    .filter((client) => sharedFolderOf(client) === shared);
}

/** Empties each shared folder that these output folders used, and that no client will use once they are written. */
export function abandonedBy(outputs: readonly string[]): Update[] {
  const written = outputs.map(realPath);
  const isWritten = (path: string): boolean =>
    written.some((folder) => isWithin(folder, path));
  const isAbandoned = (shared: string): boolean =>
    !isWritten(shared) && (clientsUsing(shared)?.every(isWritten) ?? false);
  const former = new Set(written.flatMap((one) => sharedFolderOf(one) ?? []));
  return [...former].filter(isAbandoned).map((shared) => {
    const update = updateFor(shared, new Map());
    const leftOvers = update.leftOvers.filter((path) => !isWritten(path));
    // With its parent for a root, the folder itself goes once it is empty.
    return { ...update, leftOvers, root: dirname(shared) };
  });
}
