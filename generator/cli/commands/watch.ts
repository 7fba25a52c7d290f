import { existsSync, statSync, unwatchFile, watchFile } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { holdsFunction, type Settings } from "../../project/options.js";
import { reportFailure } from "./failure.js";
import { print } from "../terminal/terminal.js";

const POLL_MS = 100;

/** Does a command's work once, and says which files that read. */
export type Job = (
  apis: readonly Settings[],
) => Promise<{ sources: readonly string[]; hasFailed: boolean }>;

/** Repeats a job until the process is ended. `load` gives the APIs, which depend on the `configFiles`, and may add to those. */
export async function watch(
  configFiles: ReadonlySet<string>,
  load: () => Promise<Settings[]>,
  job: Job,
): Promise<void> {
  const files = new WatchedFiles();
  /** The files that each group was last built from, by its settings. */
  const sources = new Map<string, readonly string[]>();
  let groups = groupsOf(await load());
  let changed = new Set<string>();
  let isConfigBroken = false;

  for (;;) {
    const startedAt = Date.now();
    let shouldAnnounce = false;
    if ([...changed].some((file) => configFiles.has(file))) {
      try {
        groups = groupsOf(await load());
        for (const group of groups.filter(holdsFunction))
          sources.delete(JSON.stringify(group));
        shouldAnnounce = isConfigBroken;
        isConfigBroken = false;
      } catch (error) {
        reportFailure(error);
        isConfigBroken = true;
      }
    }
    const keys = groups.map((group) => JSON.stringify(group));
    for (const key of sources.keys()) {
      if (!keys.includes(key)) sources.delete(key);
    }
    for (const group of groups) {
      const known = sources.get(JSON.stringify(group));
      if (known && !known.some((file) => changed.has(file))) continue;
      sources.set(JSON.stringify(group), await rerun(job, group, known));
      shouldAnnounce = true;
    }
    files.set([...configFiles, ...[...sources.values()].flat()], startedAt);
    if (shouldAnnounce) print(process.stdout, "Watching for changes.");
    changed = await files.nextChanges();
  }
}

/** The APIs that are built together. */
function groupsOf(apis: Settings[]): Settings[][] {
  return apis[0]?.shared === undefined ? apis.map((api) => [api]) : [apis];
}

/** Gives the files to watch. After a failure they include those of the last build, since the fix may be made there. */
async function rerun(
  job: Job,
  apis: readonly Settings[],
  known: readonly string[] = [],
): Promise<string[]> {
  const sources = apis.flatMap((api) => [api.input, ...api.overlays]);
  try {
    const done = await job(apis);
    sources.push(...done.sources);
    if (!done.hasFailed) return sources;
  } catch (error) {
    reportFailure(error);
  }
  return [...new Set([...sources, ...known])];
}

/** Polls, which also sees a file that is replaced, is yet to exist, or lies on a shared mount. */
class WatchedFiles {
  private paths = new Set<string>();
  private changed = new Set<string>();
  private wake = (): void => {};

  /** A file that changed after `readAt`, while nothing watched it yet, counts as changed. */
  set(paths: readonly string[], readAt: number): void {
    const next = new Set(paths);
    for (const path of this.paths) if (!next.has(path)) unwatchFile(path);
    for (const path of next) {
      if (this.paths.has(path)) continue;
      watchFile(path, { interval: POLL_MS }, (now, before) => {
        // A missing file is reported once at the start, with both times zero.
        if (now.ctimeMs !== 0 || before.ctimeMs !== 0) this.note(path);
      });
      if (existsSync(path) && statSync(path).ctimeMs >= readAt) this.note(path);
    }
    this.paths = next;
  }

  async nextChanges(): Promise<Set<string>> {
    if (this.changed.size === 0) {
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
    // A save or a checkout may touch several files.
    await delay(POLL_MS);
    const { changed } = this;
    this.changed = new Set();
    return changed;
  }

  private note(path: string): void {
    this.changed.add(path);
    this.wake();
  }
}
