import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { hashOf } from "../../support/hash.js";
import {
  CODE_FOLDER,
  MANIFEST,
  RUNTIME_FOLDER,
} from "../../support/own-package.js";
import { versionOf } from "./packages.js";

let fingerprint: string | undefined;

function contentsOf(folder: string): (string | Uint8Array)[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => /(?<!\.d)\.[jt]s$/.test(name))
    .sort()
    .flatMap((name) => [name, readFileSync(join(folder, name))]);
}

/**
 * A hash of wireproof's code, and of the versions of its dependencies and of Node. Its own version number
 * would not do: an install from git, or a patch, changes the code and keeps the number.
 */
export function ownFingerprint(): string {
  return (fingerprint ??= hashOf(
    process.version,
    ...Object.keys(MANIFEST.dependencies).map((name) =>
      versionOf(name, import.meta.url),
    ),
    ...[CODE_FOLDER, RUNTIME_FOLDER].flatMap(contentsOf),
  ));
}
