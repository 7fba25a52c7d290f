import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { hashOf } from "../../support/hash.js";
import { versionOf } from "./packages.js";

/** The code that runs, and the runtime that it copies. */
const FOLDERS = ["../../", "../../../generator/runtime/"];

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
  const { dependencies } = createRequire(import.meta.url)(
    "../../../package.json",
  );
  return (fingerprint ??= hashOf(
    process.version,
    ...Object.keys(dependencies).map((name) =>
      versionOf(name, import.meta.url),
    ),
    ...FOLDERS.flatMap((folder) =>
      contentsOf(fileURLToPath(new URL(folder, import.meta.url))),
    ),
  ));
}
