import { existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import { lock } from "proper-lockfile";
import writeFileAtomic from "write-file-atomic";
import { messageOf, OutputError } from "../../project/write/output-error.js";
import { shown } from "../../support/paths.js";

/** These outlast the 10 s after which the lock of a killed run is taken over. */
const LOCK_RETRIES = { retries: 60, minTimeout: 10, maxTimeout: 300 };

function writeError(file: string, cause: unknown): OutputError {
  const message = `Could not write ${shown(file)}: ${messageOf(cause)}\nNothing was changed.`;
  return new OutputError(message, { cause });
}

/** Writes one file of the user's, whole or not at all. It keeps its mode and owner, and a symbolic link stays one. */
export function replaceFile(file: string, text: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileAtomic.sync(file, text);
  } catch (cause) {
    throw writeError(file, cause);
  }
}

/** As `replaceFile`, unless another run has changed the file since it held `before`. Says whether it wrote. */
export async function replaceIfUnchanged(
  file: string,
  before: Uint8Array | undefined,
  text: string,
): Promise<boolean> {
  let release: () => Promise<void>;
  try {
    mkdirSync(dirname(file), { recursive: true });
    const path = existsSync(file) ? realpathSync(file) : file;
    release = await lock(path, { realpath: false, retries: LOCK_RETRIES });
  } catch (cause) {
    throw writeError(file, cause);
  }
  try {
    const isUnchanged = existsSync(file)
      ? before !== undefined && readFileSync(file).equals(before)
      : before === undefined;
    if (isUnchanged) replaceFile(file, text);
    return isUnchanged;
  } finally {
    await release();
  }
}
