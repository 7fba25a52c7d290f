// Works out all that `init` writes, before it writes any of it.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { ConfigError } from "../../../project/config/config-error.js";
import {
  findConfig,
  SPECS,
  specsInFolder,
} from "../../../project/config/load.js";
import { resolveSettings } from "../../../project/config/settings.js";
import { besideUsed } from "../../../support/include-used.js";
import type { Settings } from "../../../project/options.js";
import { nearestTsconfig } from "../../../project/program/tsconfigs.js";
import type { Plan } from "../../../plan/plan.js";
import { UsageError } from "../../terminal/usage-error.js";
import { shown } from "../../../support/paths.js";
import { configText, FOR_SERVERS, RECOMMENDED } from "./config.js";
import { plannedManifest, type Manifest } from "./manifest.js";
import {
  download,
  extensionOf,
  isUrl,
  nameOf,
  readSpec,
  type Download,
} from "./origin.js";
import { plannedServer, type ServerFile } from "./server.js";
import {
  importExtensionFor,
  isOutsideRoot,
  lacksLibrary,
  optionsFor,
  readTsconfigs,
  refusesImports,
  sourceFolder,
} from "./tsconfig.js";

export interface Flags {
  readonly out?: string;
  readonly overlay?: readonly string[];
  readonly include?: readonly string[];
  readonly headerEnv?: readonly string[];
  readonly server?: boolean;
}

export interface Setup {
  readonly settings: Settings;
  readonly plan: Plan;
  readonly downloaded: Download | undefined;
  readonly config: { readonly file: string; readonly text: string };
  readonly server: ServerFile | undefined;
  readonly manifest: Manifest;
  readonly warnings: readonly string[];
}

function refuseConfig(): void {
  const existing = findConfig();
  if (existing === undefined) return;
  throw new ConfigError(
    `${existing} is already there, and init overwrites nothing. Add the API to its \`apis\`, and run wireproof generate.`,
  );
}

function refuseUsed(folder: string): void {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats || (stats.isDirectory() && readdirSync(folder).length === 0))
    return;
  throw new UsageError(
    `${shown(folder)} is in use, and init overwrites nothing. Choose a new or empty folder with --out.`,
  );
}

/** A file in `specs/` for a download. It leaves one that is there alone. */
function freeInput(name: string, downloaded: Download): string {
  const input = resolve(SPECS, name + extensionOf(downloaded));
  if (!existsSync(input)) return input;
  throw new UsageError(
    `${shown(input)} is already there, and init overwrites nothing. Move it, or run init on that file.`,
  );
}

/** What the user should know of, though `init` goes on. */
function cautions(
  input: string,
  downloaded: Download | undefined,
  { missing }: Manifest,
): string[] {
  const others = specsInFolder().filter(
    (api) => api.input !== input && existsSync(api.output),
  );
  const hasQuery = downloaded && new URL(downloaded.url).search !== "";
  return [
    ...others.map(
      (api) =>
        `With a config, ${shown(api.output)} is no longer generated. Add ${shown(api.input)} to \`apis\`.`,
    ),
    ...missing.map(
      (command) =>
        `No script was added for \`${command}\`: its names are taken, or package.json is in another folder.`,
    ),
    ...(hasQuery
      ? [
          "The config holds the URL with its query. If that has a secret, take it from process.env before you commit.",
        ]
      : []),
  ];
}

export async function plannedSetup(
  spec: string,
  { out, overlay: overlays, include, headerEnv = [], server: isServer }: Flags,
  onProgress: (text: string) => void,
): Promise<Setup> {
  if (spec === "")
    throw new UsageError("Name a spec: wireproof init FILE_OR_URL.");
  if (headerEnv.length > 0 && !isUrl(spec))
    throw new UsageError("--header-env is for a spec at a URL.");
  if (isServer && besideUsed(include))
    throw new UsageError(
      "--include used follows a client's calls, so it does not go with --server.",
    );
  refuseConfig();
  if (out !== undefined) refuseUsed(resolve(out));
  const warnings: string[] = [];
  const { isEsModule } = plannedManifest();
  const tsconfigs = readTsconfigs((message) => warnings.push(message));
  if (besideUsed(include) && nearestTsconfig(process.cwd()) === undefined)
    throw new UsageError(
      "--include used reads your code, and there is no tsconfig.json. Add one first.",
    );

  const downloaded = isUrl(spec)
    ? await download(spec, headerEnv, onProgress)
    : undefined;
  onProgress("Reading the spec");
  // A download is named after its title, which is not known yet.
  const unnamed = downloaded
    ? join(SPECS, `download${extensionOf(downloaded)}`)
    : spec;
  const draft = resolveSettings(
    {
      input: unnamed,
      output: ".",
      overlays,
      include,
      ...RECOMMENDED,
      ...(isServer && FOR_SERVERS),
    },
    ".",
  );
  const plan = await readSpec(draft, downloaded);

  const name = nameOf(spec, plan.api.title);
  const input = downloaded ? freeInput(name, downloaded) : draft.input;
  const output = resolve(
    out ?? join(sourceFolder(tsconfigs), "generated", name),
  );
  refuseUsed(output);
  const options = optionsFor(output, tsconfigs);
  const importExtension = importExtensionFor(options, isEsModule);
  const settings = { ...draft, input, output, importExtension };
  const server = isServer
    ? await plannedServer(plan, settings, sourceFolder(tsconfigs), name)
    : undefined;
  const manifest = plannedManifest(server?.command);

  if (refusesImports(options, isEsModule))
    warnings.push(
      'With this tsconfig, a file can use `import` only once package.json has "type": "module".',
    );
  if (lacksLibrary(options))
    warnings.push(
      'The client compiles only once your tsconfig has "es2022" in its `lib`, or else as its `target`.',
    );
  warnings.push(...cautions(input, downloaded, manifest));

  const usual = "wireproof.config.ts";
  const file = isOutsideRoot(resolve(usual), tsconfigs)
    ? "wireproof.config.mjs"
    : usual;
  const config = { file, text: await configText(file, settings, downloaded) };
  return { settings, plan, downloaded, config, server, manifest, warnings };
}
