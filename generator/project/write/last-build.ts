import type { Diagnostic } from "../../support/diagnostics/diagnostic.js";
import { holdsFunction, type Settings } from "../options.js";
import { readBytes } from "../../spec/load/bytes.js";
import type { Origin } from "../../kit/files/memory.js";
import { hashOf } from "../../support/hash.js";
import { Cache, cacheFolderAt, type CacheOptions } from "./cache.js";
import { ownFingerprint } from "./fingerprint.js";
import { NameAnswers, type NameAnswer } from "./name-answers.js";
import { messageOf } from "./output-error.js";

/** What reading a spec found. */
export interface Summary {
  readonly diagnostics: Diagnostic[];
  readonly operationCount: number;
  /** Every local file that was read or tried, with a hash of what it held. */
  readonly sources: ReadonlyMap<string, string>;
}

export interface KeptFile {
  /** A hash of the structures that it was rendered from. Absent for a file that was emitted as text. */
  readonly structures?: string;
  readonly unformatted: string;
  readonly origin?: Origin;
}

interface Entry {
  readonly summary: Summary;
  readonly fingerprint: string;
  readonly settings: string | undefined;
  readonly answers: readonly NameAnswer[];
  readonly files: ReadonlyMap<string, KeptFile>;
}

/** Reads a file, and notes a hash of the very bytes that it gives, or why there are none. */
export function readSource(
  path: string,
  sources: Map<string, string>,
): Uint8Array {
  try {
    const bytes = readBytes(path);
    sources.set(path, hashOf(bytes));
    return bytes;
  } catch (error) {
    sources.set(path, messageOf(error));
    throw error;
  }
}

function areUnchanged(sources: Summary["sources"]): boolean {
  const found = new Map<string, string>();
  return [...sources].every(([path, hash]) => {
    try {
      readSource(path, found);
    } catch {
      // The cause is in `found`. A file that is still missing has not changed.
    }
    return found.get(path) === hash;
  });
}

/**
 * A hash of the settings and their context, with the working directory that diagnostics are relative to. There is
 * none where they do not decide the result: a remote document may change, and a plugin may read anything.
 */
function settingsHash(
  settings: Settings,
  context: unknown,
): string | undefined {
  const { names, ...rest } = settings;
  if (rest.remoteRefs || holdsFunction(rest)) return undefined;
  const naming =
    typeof names === "object"
      ? [names.base, typeof names.operation, typeof names.schema]
      : names;
  return hashOf(process.cwd(), JSON.stringify([rest, naming, context]));
}

/**
 * What the last run for an output folder read and emitted. It says nothing of that folder's files or of how
 * they are formatted, which every run looks at afresh.
 */
export class LastBuild {
  readonly names: NameAnswers;
  private readonly cache: Cache;
  private readonly key: string;
  private readonly settings: string | undefined;
  private readonly entry: Entry | undefined;

  constructor(settings: Settings, options: CacheOptions, context: unknown) {
    // An output folder that is in no project is mostly a temporary one, and would only fill another's cache.
    this.cache = new Cache(cacheFolderAt(settings.output), options);
    this.names = new NameAnswers(settings);
    this.key = hashOf("last build", settings.output);
    this.settings = settingsHash(settings, context);
    const entry = this.cache.read<Entry>(this.key);
    if (entry && entry.fingerprint === ownFingerprint()) this.entry = entry;
  }

  /** The whole build, if nothing that decides it has changed. */
  ifCurrent(): { summary: Summary; drafts: Map<string, string> } | undefined {
    const { entry, settings } = this;
    if (!entry || settings === undefined || entry.settings !== settings)
      return undefined;
    const { summary, files } = entry;
    if (!areUnchanged(summary.sources) || !this.names.areStill(entry.answers))
      return undefined;
    const drafts = new Map(
      [...files].map(([name, file]) => [name, file.unformatted]),
    );
    return { summary, drafts };
  }

  /** Whether there is a place to keep it. */
  get isKept(): boolean {
    return this.cache.keepsAnything;
  }

  fileAt(name: string): KeptFile | undefined {
    return this.entry?.files.get(name);
  }

  replace(summary: Summary, files: Entry["files"]): void {
    const { settings } = this;
    const kept = new Map(
      [...files].map(([name, { structures, unformatted, origin }]) => [
        name,
        { structures, unformatted, origin },
      ]),
    );
    const entry: Entry = {
      summary,
      fingerprint: ownFingerprint(),
      settings,
      answers: this.names.given,
      files: kept,
    };
    this.cache.write(this.key, entry);
  }
}
