import type { Diagnostic } from "../support/diagnostics/diagnostic.js";
import { Findings } from "../support/diagnostics/findings.js";
import type { Emitted } from "../kit/files/emit.js";
import type { Memory } from "../kit/files/memory.js";
import type { ImportSymbol } from "../kit/files/symbols.js";
import type { Hooks, Reading } from "./read.js";
import type { Plan } from "../plan/plan.js";
import { besideUsed } from "../support/include-used.js";
import type { Usage } from "./used/usage.js";
import type { Settings } from "./options.js";
import { hashOf } from "../support/hash.js";
import { Cache, cacheFolderAt, type CacheOptions } from "./write/cache.js";
import { ownFingerprint } from "./write/fingerprint.js";
import { finishFiles, type FinishedFile } from "./write/finish.js";
import { LastBuild, readSource, type Summary } from "./write/last-build.js";
import { parseYamlOnce } from "./write/parsed-yaml.js";

export interface Build {
  readonly settings: Settings;
  readonly diagnostics: Diagnostic[];
  /** Every local file that was read or tried, and each folder in which a new file would count. */
  readonly sources: readonly string[];
  readonly operationCount: number;
  /** The finished text of each file, by its path in the output folder. Absent where the spec has an error. */
  readonly contents?: ReadonlyMap<string, string>;
  /** The name of the plugin that added a file, by the file's path. */
  readonly pluginFiles?: ReadonlyMap<string, string>;
}

export interface RunOptions extends CacheOptions {
  readonly onProgress?: (settings: Settings, step: string) => void;
}

export interface Drafted {
  readonly summary: Summary;
  /** Absent where the spec has an error. */
  readonly drafts?: AsyncIterable<Emitted> | Iterable<Emitted>;
}

export interface JobReading {
  readonly summary: Summary;
  /** Absent where the spec has an error. */
  readonly plan?: Plan;
  /** As `emitFiles`. Its warnings join the summary's. */
  emit(plan: Plan, runtime?: ImportSymbol[]): AsyncIterable<Emitted>;
}

function memoryOf(lastBuild: LastBuild, cache: Cache): Memory {
  return {
    printed(name) {
      const file = lastBuild.fileAt(name);
      return file && { text: file.unformatted, origin: file.origin };
    },
    recall: (inputs) => cache.read(hashOf(ownFingerprint(), ...inputs)),
    keep(inputs, result) {
      cache.write(hashOf(ownFingerprint(), ...inputs), result);
      return result;
    },
  };
}

/** The steps from a spec to the finished text of one folder. None touches that folder. */
export class Job {
  readonly settings: Settings;
  readonly lastBuild: LastBuild;
  readonly memory: Memory | undefined;
  private readonly cache: Cache;
  private readonly usage: Usage | undefined;
  private readonly onProgress: (step: string) => void;
  private readonly sources = new Map<string, string>();
  private finished: [Summary, Map<string, FinishedFile>] | undefined;

  /** `context` is what else decides the result, as JSON. */
  constructor(
    settings: Settings,
    { onProgress, ...caching }: RunOptions,
    usage?: Usage,
    context: unknown = [usage?.imports, usage?.unfollowed, usage?.tsconfig],
  ) {
    const cacheFolder =
      cacheFolderAt(settings.output) ?? cacheFolderAt(process.cwd());
    this.settings = settings;
    this.lastBuild = new LastBuild(settings, caching, context);
    this.cache = new Cache(cacheFolder, caching);
    this.memory = this.lastBuild.isKept
      ? memoryOf(this.lastBuild, this.cache)
      : undefined;
    this.usage = usage;
    this.onProgress = (step) => onProgress?.(settings, step);
  }

  static async open(settings: Settings, options: RunOptions): Promise<Job> {
    options.onProgress?.(settings, "reading");
    const usage =
      besideUsed(settings.include) &&
      (await import("./used/usage.js")).readUsage(settings);
    return new Job(settings, options, usage);
  }

  /** Without regard to what the project's sources import. */
  async readWhole(settings: Settings, hooks?: Hooks): Promise<Reading> {
    this.onProgress("reading");
    // Loaded only now, since a run in which nothing has changed needs none of this code.
    const { readApi } = await import("./read.js");
    return readApi(this.lastBuild.names.noting(settings), {
      ...hooks,
      findsEntries: hooks?.usage !== undefined,
      readFile: (path) => readSource(path, this.sources),
      parseYaml: (text) => parseYamlOnce(text, this.cache),
    });
  }

  async read(settings = this.settings): Promise<JobReading> {
    const [{ loadOutputs }, { emitFiles }] = await Promise.all([
      import("../outputs/index.js"),
      import("../kit/files/emit.js"),
    ]);
    const { usage, sources, memory } = this;
    const outputs = await loadOutputs(settings);
    const { diagnostics, plan, locate } = await this.readWhole(settings, {
      outputs,
      usage,
    });
    const operationCount = plan?.operations.length ?? 0;
    return {
      summary: { diagnostics, sources, operationCount },
      plan,
      async *emit(settled, runtime) {
        const warnings = new Findings();
        const { report } = warnings;
        yield* emitFiles(settled, outputs, { report, runtime, memory });
        diagnostics.push(...warnings.diagnostics(locate));
      },
    };
  }

  async finish({ summary, drafts }: Drafted): Promise<Build> {
    const { settings, cache, lastBuild, onProgress } = this;
    const { diagnostics, operationCount, sources } = summary;
    const build = {
      settings,
      diagnostics,
      operationCount,
      sources: [...sources.keys(), ...(this.usage?.paths ?? [])],
    };
    if (!drafts) return build;

    onProgress("emitting");
    const { formatter, output } = settings;
    const printing = { formatter, output, cache };
    const files = await finishFiles(drafts, printing, lastBuild, onProgress);
    this.finished = [summary, files];
    cache.trim();
    const contents = new Map(
      [...files].map(([name, { text }]) => [name, text]),
    );
    const pluginFiles = new Map(
      [...files].flatMap(([name, { plugin }]) =>
        plugin ? [[name, plugin]] : [],
      ),
    );
    return { ...build, contents, pluginFiles };
  }

  /** Makes what was finished the last build. */
  keep(): void {
    if (this.finished) this.lastBuild.replace(...this.finished);
  }
}

/** Takes one API from its spec to finished text, and leaves the output folder alone. */
export async function buildClient(
  settings: Settings,
  options: RunOptions = {},
): Promise<Build> {
  const job = await Job.open(settings, options);
  const current = job.lastBuild.ifCurrent();
  if (current) return job.finish(current);
  const { summary, plan, emit } = await job.read();
  const build = await job.finish({ summary, drafts: plan && emit(plan) });
  job.keep();
  return build;
}
