import { randomUUID } from "node:crypto";
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, OutputError } from "./output-error.js";
import { shown } from "../../support/paths.js";
import type { Update } from "./update.js";
import { retryIfGone, unlessGone } from "./concurrent.js";
import { TEMPORARY_SUFFIX } from "./survey.js";

/** A file written in full beside the place where it belongs. */
interface Staged {
  readonly path: string;
  readonly temporary: string;
  readonly text: string;
}

/**
 * Carries out the updates of a run together. All that can fail for want of room or permission comes first,
 * and is undone if it does; only deletions and renames follow, so no file is ever half-written.
 */
export function applyUpdates(updates: readonly Update[]): void {
  refuseClashes(updates);
  const staged = stage(updates);
  try {
    // Left-overs go first: on a file system that ignores case, `Pets.ts` and the new `pets.ts` are one file.
    for (const path of updates.flatMap(({ leftOvers }) => leftOvers)) {
      rmSync(path, { force: true });
    }
    for (const file of staged) moveIntoPlace(file);
    for (const { root, leftOvers, temporaries } of updates) {
      for (const path of [...leftOvers, ...temporaries]) {
        removeEmptyFolders(dirname(path), root);
      }
    }
  } catch (cause) {
    discard(staged);
    const message = `Could not replace every file: ${messageOf(cause)}\nThe next run mends the rest.`;
    throw new OutputError(message, { cause });
  }
}

function refuseClashes(updates: readonly Update[]): void {
  const lines = updates
    .flatMap(({ clashes }) => clashes)
    .map(({ path, reason }) => `${shown(path)} is in the way: ${reason}.`);
  if (lines.length === 0) return;
  const mend = "Move it, or choose another output folder. Nothing was changed.";
  throw new OutputError([...lines, mend].join("\n"));
}

function stage(updates: readonly Update[]): Staged[] {
  const staged: Staged[] = [];
  const newFolders: { deepest: string; first: string }[] = [];
  try {
    for (const { writes, leftOvers, temporaries } of updates) {
      for (const path of temporaries) rmSync(path, { force: true });
      for (const path of leftOvers) {
        unlessGone(() => accessSync(dirname(path), constants.W_OK));
      }
      for (const { path, text } of writes) {
        const folder = dirname(path);
        const temporary = join(folder, `.${randomUUID()}${TEMPORARY_SUFFIX}`);
        staged.push({ path, temporary, text });
        retryIfGone(() => {
          const first = mkdirSync(folder, { recursive: true });
          if (first) newFolders.unshift({ deepest: folder, first });
          writeTemporary({ path, temporary, text });
        });
      }
    }
    return staged;
  } catch (cause) {
    discard(staged);
    for (const { deepest, first } of newFolders) {
      removeEmptyFolders(deepest, dirname(first));
    }
    const message = `Could not write the output: ${messageOf(cause)}\nNothing was changed.`;
    throw new OutputError(message, { cause });
  }
}

/** It gets the mode of the file that it will replace. */
function writeTemporary({ path, temporary, text }: Staged): void {
  writeFileSync(temporary, text);
  const replaced = statSync(path, { throwIfNoEntry: false });
  if (replaced?.isFile()) chmodSync(temporary, replaced.mode);
}

/** Another run cannot tell our temporary file from that of a killed run, and may have removed it. */
function moveIntoPlace({ path, temporary, text }: Staged): void {
  retryIfGone((isRetry) => {
    if (isRetry) {
      mkdirSync(dirname(temporary), { recursive: true });
      writeTemporary({ path, temporary, text });
    }
    renameSync(temporary, path);
  });
}

function discard(staged: readonly Staged[]): void {
  for (const { temporary } of staged) {
    if (existsSync(temporary)) rmSync(temporary, { force: true });
  }
}

/** Removes `folder` and those above it while they are empty, up to but without `limit`. */
function removeEmptyFolders(folder: string, limit: string): void {
  if (folder === limit) return;
  try {
    rmdirSync(folder);
  } catch {
    // It is not empty, or already gone.
    return;
  }
  removeEmptyFolders(dirname(folder), limit);
}
