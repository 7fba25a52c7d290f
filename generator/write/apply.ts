import { randomUUID } from "node:crypto";
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, OutputError } from "./output-error.js";
import { shown } from "../text/paths.js";
import type { Plan } from "./changes.js";
import { TEMPORARY_SUFFIX } from "./survey.js";

/** A file written in full beside the place where it belongs. */
interface Staged {
  readonly path: string;
  readonly temporary: string;
}

/**
 * Carries out the plans of a run together. All that can fail for want of room or permission comes first,
 * and is undone if it does; only deletions and renames follow, so no file is ever half-written.
 */
export function applyPlans(plans: readonly Plan[]): void {
  refuseClashes(plans);
  const staged = stage(plans);
  try {
    // Before the renames: where the system ignores case, a left-over may hold the name of a new file.
    for (const path of plans.flatMap(({ leftOvers }) => leftOvers)) {
      rmSync(path, { force: true });
    }
    for (const { temporary, path } of staged) renameSync(temporary, path);
    for (const { root, leftOvers, temporaries } of plans) {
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

function refuseClashes(plans: readonly Plan[]): void {
  const lines = plans
    .flatMap(({ clashes }) => clashes)
    .map(({ path, reason }) => `${shown(path)} is in the way: ${reason}.`);
  if (lines.length === 0) return;
  const mend = "Move it, or choose another output folder. Nothing was changed.";
  throw new OutputError([...lines, mend].join("\n"));
}

function stage(plans: readonly Plan[]): Staged[] {
  const staged: Staged[] = [];
  const newFolders: { deepest: string; first: string }[] = [];
  try {
    for (const { writes, leftOvers, temporaries } of plans) {
      for (const path of temporaries) rmSync(path, { force: true });
      for (const path of leftOvers) accessSync(dirname(path), constants.W_OK);
      for (const { path, text } of writes) {
        const folder = dirname(path);
        const first = mkdirSync(folder, { recursive: true });
        if (first) newFolders.unshift({ deepest: folder, first });
        const temporary = join(folder, `.${randomUUID()}${TEMPORARY_SUFFIX}`);
        staged.push({ path, temporary });
        writeFileSync(temporary, text);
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

function discard(staged: readonly Staged[]): void {
  for (const { temporary } of staged) rmSync(temporary, { force: true });
}

/** Removes `folder` and those above it while they are empty, up to but without `limit`. */
function removeEmptyFolders(folder: string, limit: string): void {
  if (folder === limit || !existsSync(folder)) return;
  if (readdirSync(folder).length > 0) return;
  rmdirSync(folder);
  removeEmptyFolders(dirname(folder), limit);
}
