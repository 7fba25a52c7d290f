import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { hashOf } from "../../support/hash.js";
import { findUp } from "../../support/paths.js";
import type { Held } from "./held.js";

const MAX_BYTES = 256 * 1024 * 1024;
/** The least that a file takes on disk, which also bounds the number of entries. */
const BLOCK_BYTES = 4096;
const CHECKSUM_LENGTH = 64;

/** Trimming looks at every entry, so it is done only when this file is older than the interval. */
const TRIM_MARKER = "trimmed";
const TRIM_INTERVAL_MS = 60_000;

/** The cache only saves time, so no fault of its folder may fail a run. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** The cache folder of the project that holds a path, if that project has installed packages. */
export function cacheFolderAt(path: string): string | undefined {
  const modules = findUp(path, "node_modules");
  return modules && join(modules, ".cache", "wireproof");
}

export interface CacheOptions {
  /** Leaves the folder as it is. */
  readonly readOnly?: boolean;
  readonly held?: Held;
  readonly maxBytes?: number;
}

/** Values by a key from `hashOf`. An entry is a checksum and a serialized value; a damaged one counts as absent. */
export class Cache {
  private readonly folder: string | undefined;
  private readonly held: Held | undefined;
  private readonly maxBytes: number;
  private readonly readOnly: boolean;

  /** Without a folder, it keeps only what is `held`. */
  constructor(
    folder: string | undefined,
    { maxBytes = MAX_BYTES, readOnly = false, held }: CacheOptions = {},
  ) {
    this.folder = folder;
    this.held = held;
    this.maxBytes = maxBytes;
    this.readOnly = readOnly;
  }

  get keepsAnything(): boolean {
    return this.folder !== undefined || this.held !== undefined;
  }

  /** The same cache, for entries that are not worth a file. */
  inMemory(): Cache {
    return new Cache(undefined, { held: this.held });
  }

  read<T>(key: string): T | undefined {
    const bytes = this.held?.get(key) ?? this.readFile(key);
    return bytes && attempt(() => deserialize(bytes) as T);
  }

  private readFile(key: string): Uint8Array | undefined {
    if (this.folder === undefined) return undefined;
    const path = join(this.folder, key);
    return attempt(() => {
      const entry = readFileSync(path);
      const bytes = entry.subarray(CHECKSUM_LENGTH);
      if (entry.toString("utf8", 0, CHECKSUM_LENGTH) !== hashOf(key, bytes))
        return undefined;
      const now = new Date();
      if (!this.readOnly) attempt(() => utimesSync(path, now, now));
      this.held?.set(key, bytes);
      return bytes;
    });
  }

  write(key: string, value: unknown): void {
    const { folder } = this;
    if (!this.keepsAnything || this.readOnly) return;
    attempt(() => {
      const bytes = serialize(value);
      this.held?.set(key, bytes);
      if (folder === undefined) return;
      const checksum = Buffer.from(hashOf(key, bytes));
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, key), Buffer.concat([checksum, bytes]));
    });
  }

  /** Drops the entries that have gone unused the longest, until the rest fit. */
  trim(): void {
    const { folder } = this;
    if (folder === undefined || this.readOnly) return;
    attempt(() => {
      const marker = join(folder, TRIM_MARKER);
      const trimmedAt =
        statSync(marker, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (Math.abs(Date.now() - trimmedAt) < TRIM_INTERVAL_MS) return;
      writeFileSync(marker, "");
      const newestFirst = readdirSync(folder)
        .filter((name) => name !== TRIM_MARKER)
        .map((name) => join(folder, name))
        .map((path) => ({ path, stats: statSync(path) }))
        .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
      let bytes = 0;
      for (const { path, stats } of newestFirst) {
        bytes += Math.max(stats.size, BLOCK_BYTES);
        if (bytes > this.maxBytes)
          rmSync(path, { recursive: true, force: true });
      }
    });
  }
}
