// Finds the two versions of each API, and compares them.
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { ConfigError } from "../../../project/config/config-error.js";
import {
  apisInConfig,
  apisOfSpecs,
  CONFIG_NAMES,
  loadApis,
  SPECS,
} from "../../../project/config/load.js";
import { besideUsed } from "../../../support/include-used.js";
import type { Settings } from "../../../project/options.js";
import { shown } from "../../../support/paths.js";
import { loadOutputs } from "../../../outputs/index.js";
import type { Plan } from "../../../plan/plan.js";
import { readApi } from "../../../project/read.js";
import { withPeers } from "../../../project/shared/peers.js";
import { comparisonOf, type Comparison } from "./comparison.js";
import { pairBy } from "./pairing.js";
import { Revision } from "./revision.js";
import { planOf, settingsOf } from "../reading.js";

export interface Request {
  /** Puts the command line's options into an API's settings. */
  readonly adjust: (settings: Settings) => Settings;
  readonly warn: (message: string) => void;
  /** Also reads the old spec of an API that is gone. */
  readonly readsRemoved?: boolean;
  /** Under `include: "used"`, compares only what the client has. */
  readonly skipsUnused?: boolean;
}

async function readVersion(
  settings: Settings,
  { warn }: Request,
  revision?: Revision,
): Promise<Plan> {
  const reading = await readApi(settings, {
    outputs: await loadOutputs(settings),
    readFile: revision?.read,
  });
  if (!reading.plan && revision) {
    warn(`These errors are in the spec as it was at ${revision.name}.`);
  }
  return planOf(reading);
}

export async function diffFiles(
  oldSpec: string,
  newSpec: string,
  request: Request,
): Promise<Comparison[]> {
  const read = (input: string): Promise<Plan> =>
    readVersion(request.adjust(settingsOf(input)), request);
  return [
    comparisonOf(settingsOf(newSpec), await read(oldSpec), await read(newSpec)),
  ];
}

async function diffSince(
  revision: Revision,
  before: Settings,
  after: Settings,
  request: Request,
): Promise<Comparison> {
  const settings = request.adjust(after);
  const now = await readVersion(settings, request);
  const old = await readAt(revision, before, request);
  if (!old || !request.skipsUnused || !besideUsed(settings.include))
    return comparisonOf(settings, old, now);
  const { usedParts } = await import("./used.js");
  return comparisonOf(settings, ...usedParts(old, now, settings));
}

async function readAt(
  revision: Revision,
  api: Settings,
  request: Request,
): Promise<Plan | undefined> {
  if (!revision.has(api.input)) return undefined;
  const settings = request.adjust(api);
  const overlays = settings.overlays.filter((path) => revision.has(path));
  const old = await readVersion({ ...settings, overlays }, request, revision);
  for (const path of revision.unversioned) {
    request.warn(
      `${shown(path)} is not kept in git, so it counts as unchanged.`,
    );
  }
  revision.unversioned.clear();
  return old;
}

export async function diffSpecSince(
  base: string,
  spec: string,
  request: Request,
): Promise<Comparison[]> {
  const { input } = settingsOf(spec);
  // git names its root without symbolic links. A missing folder is reported with the spec.
  const folder = existsSync(input) ? realpathSync(dirname(input)) : undefined;
  const settings = settingsOf(folder ? join(folder, basename(input)) : input);
  const revision = new Revision(base, folder ?? process.cwd());
  return [await diffSince(revision, settings, settings, request)];
}

/** The config is part of what changes: it may move a spec, drop an overlay or set an option. */
async function apisAt(
  revision: Revision,
  configPath: string | undefined,
  { warn }: Request,
): Promise<Settings[]> {
  const file = (configPath ? [configPath] : CONFIG_NAMES)
    .map((path) => resolve(path))
    .find((path) => revision.has(path));
  if (!file) {
    return configPath
      ? []
      : apisOfSpecs(revision.namesIn(resolve(SPECS)), revision.read);
  }
  try {
    const source = new TextDecoder().decode(revision.read(file));
    return await apisInConfig(file, source);
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    warn(`At ${revision.name}, ${error.message} Today's config is used.`);
    return [];
  }
}

export async function diffProjectSince(
  base: string,
  configPath: string | undefined,
  request: Request,
): Promise<Comparison[]> {
  const config =
    configPath && existsSync(configPath)
      ? realpathSync(configPath)
      : configPath;
  const apis = await withPeers((await loadApis(config)).map(request.adjust));
  const revision = new Revision(base, config ? dirname(config) : process.cwd());
  const former = await apisAt(revision, config, request);
  const { pairs, removed } = pairBy(
    await withPeers(former.map(request.adjust), (api) =>
      readApi(api, { readFile: revision.read }),
    ),
    apis,
    ({ output }) => output,
    ({ input }) => input,
  );
  const diffs: Comparison[] = [];
  for (const api of apis) {
    const old = pairs.find(([, now]) => now === api)?.[0] ?? api;
    diffs.push(await diffSince(revision, old, api, request));
  }
  for (const api of removed) {
    const old = request.readsRemoved
      ? await readAt(revision, api, request)
      : undefined;
    diffs.push(comparisonOf(request.adjust(api), old));
  }
  return diffs;
}
