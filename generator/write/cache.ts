import { createHash } from "node:crypto";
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
import { findUp } from "../text/paths.js";

const MAX_BYTES = 64 * 1024 * 1024;
/** The least that a file takes on disk, which also bounds the number of entries. */
const BLOCK_BYTES = 4096;

function hashOf(parts: readonly string[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex");
}

/** The cache only saves time, so no fault of its folder may fail a run. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Formatted text, by all that decides it. An entry is a checksum, a line break and the text. */
export class FormatCache {
  private readonly folder: string;
  private readonly maxBytes: number;
  private readonly readOnly: boolean;
  private hasGrown = false;

  constructor(folder: string, { maxBytes = MAX_BYTES, readOnly = false } = {}) {
    this.folder = folder;
    this.maxBytes = maxBytes;
    this.readOnly = readOnly;
  }

  /** The cache of the project that holds the output, else of the one that runs us, if either has one. */
  static near(output: string, readOnly: boolean): FormatCache | undefined {
    const modules =
      findUp(output, "node_modules") ?? findUp(process.cwd(), "node_modules");
    if (modules === undefined) return undefined;
    return new FormatCache(join(modules, ".cache", "wireproof"), { readOnly });
  }

  async get(
    inputs: readonly string[],
    compute: () => Promise<string>,
  ): Promise<string> {
    const key = hashOf(inputs);
    const known = attempt(() => this.read(key));
    if (known !== undefined) return known;
    const text = await compute();
    if (!this.readOnly) attempt(() => this.write(key, text));
    return text;
  }

  /** Drops the entries that have gone unused the longest, until the rest fit. */
  trim(): void {
    if (!this.hasGrown) return;
    attempt(() => {
      const newestFirst = readdirSync(this.folder)
        .map((name) => join(this.folder, name))
        .map((path) => ({ path, stats: statSync(path) }))
        .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
      let bytes = 0;
      for (const { path, stats } of newestFirst) {
        bytes += Math.max(stats.size, BLOCK_BYTES);
        if (bytes > this.maxBytes) rmSync(path, { recursive: true });
      }
    });
  }

  private read(key: string): string | undefined {
    const path = join(this.folder, key);
    const entry = readFileSync(path, "utf8");
    const text = entry.slice(entry.indexOf("\n") + 1);
    if (!entry.startsWith(`${hashOf([key, text])}\n`)) return undefined;
    const now = new Date();
    if (!this.readOnly) attempt(() => utimesSync(path, now, now));
    return text;
  }

  private write(key: string, text: string): void {
    mkdirSync(this.folder, { recursive: true });
    writeFileSync(join(this.folder, key), `${hashOf([key, text])}\n${text}`);
    this.hasGrown = true;
  }
}
