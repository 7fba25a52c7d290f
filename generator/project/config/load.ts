import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join, parse, resolve, sep } from "node:path";
import { readBytes } from "../../spec/load/bytes.js";
import type { Settings } from "../options.js";
import { realPath, shown } from "../../support/paths.js";
import { ConfigError } from "./config-error.js";
import { readConfig } from "./read.js";
import { resolveSettings } from "./settings.js";
import { specsAmong } from "./specs-folder.js";

export const CONFIG_NAMES = ["ts", "mts", "cts", "js", "mjs", "cjs"].map(
  (extension) => `wireproof.config.${extension}`,
);
export const SPECS = "specs";

/** The paths that decide what `loadApis` gives. */
export function configSources(configPath?: string): Set<string> {
  const paths = configPath ? [configPath] : [...CONFIG_NAMES, SPECS];
  return new Set(paths.map((path) => resolve(path)));
}

/** The APIs of the config; with no config, each spec directly in `specs/`. What the config imports joins `sources`. */
export async function loadApis(
  configPath?: string,
  sources?: Set<string>,
): Promise<Settings[]> {
  const file = configPath ?? findConfig();
  const apis =
    file === undefined
      ? apisInSpecs()
      : await apisInConfig(resolve(file), undefined, sources);
  refuseOverlap(apis);
  return apis;
}

export function findConfig(): string | undefined {
  const found = CONFIG_NAMES.filter((name) => existsSync(name));
  if (found.length > 1) {
    throw new ConfigError(
      `Found ${found.join(" and ")}. Keep one, or choose with --config.`,
    );
  }
  return found[0];
}

export async function apisInConfig(
  file: string,
  source?: string,
  sources?: Set<string>,
): Promise<Settings[]> {
  const { apis, project, shared } = await readConfig(file, source, sources);
  const folder = dirname(file);
  const tsconfigs = [project ?? []].flat().map((path) => resolve(folder, path));
  return apis.map((options) => ({
    ...resolveSettings(options, folder),
    ...(tsconfigs.length > 0 && { project: tsconfigs }),
    ...(shared !== undefined && { shared: resolve(folder, shared) }),
  }));
}

/** The APIs that the files in `specs/` stand for. */
export function specsInFolder(): Settings[] {
  const hasFolder = statSync(SPECS, { throwIfNoEntry: false })?.isDirectory();
  return apisOfSpecs(
    (hasFolder ? readdirSync(SPECS, { withFileTypes: true }) : [])
      .filter((entry) => !entry.isDirectory())
      .map((entry) => entry.name),
  );
}

function apisInSpecs(): Settings[] {
  const apis = specsInFolder();
  if (apis.length === 0) {
    throw new ConfigError(
      "Found no wireproof.config.ts, and no YAML or JSON file in specs/. Add one, or name a spec on the command line.",
    );
  }
  return apis;
}

/** The APIs that these files in `specs/` stand for. */
export function apisOfSpecs(
  names: readonly string[],
  read: (path: string) => Uint8Array = readBytes,
): Settings[] {
  const specs = specsAmong(names, (name) => read(resolve(SPECS, name)));
  return specs.map((name) =>
    resolveSettings(
      {
        input: join(SPECS, name),
        output: join("generated", parse(name).name),
      },
      process.cwd(),
    ),
  );
}

/** Two APIs in one folder would each delete the other's files as left-overs. So would an API and the shared folder. */
function refuseOverlap(apis: readonly Settings[]): void {
  // Folders that differ only in case are one folder on macOS and Windows.
  const prefixOf = (folder: string): string =>
    join(realPath(folder), sep).toLowerCase();
  const goesTo = ({ input, output }: Settings): string =>
    `${shown(input)} goes to ${shown(output)}`;
  const folders = apis.map((api) => ({ api, prefix: prefixOf(api.output) }));
  for (const outer of folders) {
    const { api, prefix } = outer;
    const inner = folders.find(
      (other) => other !== outer && other.prefix.startsWith(prefix),
    );
    if (inner) {
      throw new ConfigError(
        `Two APIs cannot share or nest an output folder: ${goesTo(api)}, and ${goesTo(inner.api)}. Give each a folder of its own.`,
      );
    }
    if (api.shared === undefined) continue;
    const shared = prefixOf(api.shared);
    if (shared.startsWith(prefix) || prefix.startsWith(shared)) {
      throw new ConfigError(
        `\`shared\` cannot be, hold or lie in an output folder: it is ${shown(api.shared)}, and ${goesTo(api)}. Give it a folder beside the clients.`,
      );
    }
  }
}
