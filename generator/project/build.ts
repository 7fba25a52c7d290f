import type { Diagnostic } from "../support/diagnostics/diagnostic.js";
import { Findings } from "../support/diagnostics/findings.js";
import type { Emitted } from "../kit/files/emit.js";
import type { Plan } from "../plan/plan.js";
import { besideUsed } from "./option-values.js";
import type { Usage } from "./used/usage.js";
import type { Settings } from "./options.js";
import type { Parsed } from "../spec/load/parsed.js";
import { parseYaml } from "../spec/load/yaml.js";
import { Cache, cacheFolderAt, hashOf } from "./write/cache.js";
import { ownFingerprint } from "./write/fingerprint.js";
import { finishFiles } from "./write/finish.js";
import { LastBuild, readSource, type Summary } from "./write/last-build.js";

export interface Build {
  readonly settings: Settings;
  readonly diagnostics: Diagnostic[];
  /** Every local file that was read or tried, and each folder in which a new file would count. */
  readonly sources: readonly string[];
  readonly operationCount: number;
  /** The finished text of each file, by its path in the output folder. Absent where the spec has an error. */
  readonly contents?: ReadonlyMap<string, string>;
  /** The paths of the files that plugins added. */
  readonly pluginFiles?: readonly string[];
}

interface RunOptions {
  readonly onProgress?: (step: string) => void;
  /** Leaves even the cache as it is. */
  readonly readOnly?: boolean;
}

interface Drafted {
  readonly summary: Summary;
  /** Absent where the spec has an error. */
  readonly drafts?: AsyncIterable<Emitted> | Iterable<Emitted>;
}

/** A shorter text is parsed about as quickly as its entry is read. */
const MIN_CACHED_YAML_LENGTH = 8192;

function parseYamlOnce(text: string, cache: Cache): Parsed {
  if (text.length < MIN_CACHED_YAML_LENGTH) return parseYaml(text);
  const key = hashOf("yaml", ownFingerprint(), text);
  const known = cache.read<Parsed>(key);
  if (known) return known;
  const parsed = parseYaml(text);
  cache.write(key, parsed);
  return parsed;
}

async function draftFromSpec(
  settings: Settings,
  cache: Cache,
  usage: Usage | undefined,
): Promise<Drafted> {
  // Loaded only now, since a run in which nothing has changed needs none of this code.
  const [{ readApi }, { loadOutputs }, { emitFiles }] = await Promise.all([
    import("./read.js"),
    import("../outputs/index.js"),
    import("../kit/files/emit.js"),
  ]);
  const outputs = await loadOutputs(settings);
  const sources = new Map<string, string>();
  const { diagnostics, plan, locate } = await readApi(settings, {
    outputs,
    usage,
    readFile: (path) => readSource(path, sources),
    parseYaml: (text) => parseYamlOnce(text, cache),
  });
  async function* drafts(settled: Plan): AsyncGenerator<Emitted> {
    const warnings = new Findings();
    yield* emitFiles(settled, outputs, warnings.report);
    diagnostics.push(...warnings.diagnostics(locate));
  }
  const operationCount = plan?.operations.length ?? 0;
  return {
    summary: { diagnostics, sources, operationCount },
    drafts: plan && drafts(plan),
  };
}

/** Takes one API from its spec to finished text, and leaves the output folder alone. */
export async function buildClient(
  settings: Settings,
  { onProgress, readOnly = false }: RunOptions = {},
): Promise<Build> {
  const { formatter, output } = settings;
  const cacheFolder = cacheFolderAt(output) ?? cacheFolderAt(process.cwd());
  const cache = new Cache(cacheFolder, { readOnly });

  onProgress?.("reading");
  const usage =
    besideUsed(settings.include) &&
    (await import("./used/usage.js")).readUsage(settings);
  const lastBuild = new LastBuild(settings, readOnly, usage);
  const current = lastBuild.ifCurrent();
  const { summary, drafts } =
    current ?? (await draftFromSpec(settings, cache, usage));
  const { diagnostics, operationCount, sources } = summary;
  const build = {
    settings,
    diagnostics,
    operationCount,
    sources: [...sources.keys(), ...(usage?.paths ?? [])],
  };
  if (!drafts) return build;

  onProgress?.("emitting");
  const printing = { formatter, output, cache };
  const files = await finishFiles(drafts, printing, lastBuild, onProgress);
  if (!current) lastBuild.replace(summary, files);
  cache.trim();
  const contents = new Map([...files].map(([name, { text }]) => [name, text]));
  const pluginFiles = [...files.keys()].filter(
    (name) => files.get(name)!.plugin,
  );
  return { ...build, contents, pluginFiles };
}
