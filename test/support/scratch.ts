import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Vitest's global set-up: one folder for the files of all tests, removed when the run ends. */
export function setup(project) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "wireproof-")));
  project.provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
