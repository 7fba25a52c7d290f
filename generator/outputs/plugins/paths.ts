import { posix } from "node:path";
import { isDevice } from "../../plan/layout.js";
import { quoted } from "../../support/diagnostics/printable.js";

/** What Windows allows in no name, and what it drops from a name's end. */
const UNPORTABLE = /[\p{Cc}<>:"|?*\\]|[. ]$|^$/u;

/** Folders that are never searched for left-overs, and the names that wireproof keeps for itself. */
const RESERVED = /^(?:node_modules|\.git)$|\.wireproof-(?:files|tmp)$/i;

/** A plugin's path in its plain form. It throws unless that is a file in the client's folder, on every system. */
export function pathInClient(given: string): string {
  const path = posix.normalize(given);
  if (/^(?:[/\\]|\.\.(?:[/\\]|$)|[a-z]:)/i.test(path))
    throw new Error(`${quoted(given)} is outside the client's folder.`);
  const names = path.split("/");
  if (names.some((name) => UNPORTABLE.test(name) || isDevice(name)))
    throw new Error(`${quoted(given)} is not a file's path on every system.`);
  if (names.some((name) => RESERVED.test(name)))
    throw new Error(`${quoted(given)} has a reserved name.`);
  return path;
}
