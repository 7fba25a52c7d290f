// With `shared`, the APIs of a config are built as one: a change to any may change the shared folder, and so all.
import { join } from "node:path";
import type { Emitted } from "../../kit/files/emit.js";
import type { Memory } from "../../kit/files/memory.js";
import type { ImportSymbol } from "../../kit/files/symbols.js";
import { checksRequests, type Route } from "../../plan/plan.js";
import { CODES } from "../../support/diagnostics/codes.js";
import type { Diagnostic } from "../../support/diagnostics/diagnostic.js";
import { CLIENT_LIST, clientListOf } from "../../support/links.js";
import { realPath, shown } from "../../support/paths.js";
import {
  buildClient,
  Job,
  type Build,
  type Drafted,
  type JobReading,
  type RunOptions,
} from "../build.js";
import { ConfigError } from "../config/config-error.js";
import { DEFAULT_OPTIONS, type Settings } from "../options.js";
import { clientsUsing } from "../write/abandoned.js";
import { updateFor } from "../write/update.js";
import type { Read } from "./peers.js";
import { pathBetween, routeToShared } from "./route.js";

/** The shared folder is an API without operations, which offers what any client needs of its schemas. */
function settingsOf(folder: string, apis: readonly Settings[]): Settings {
  const { formatter, importExtension, input } = apis[0]!;
  const other = apis.find((api) => api.importExtension !== importExtension);
  if (other) {
    throw new ConfigError(
      `${shown(input)} and ${shown(other.input)} differ in \`importExtension\`, but the files in ${shown(folder)} can have only one. Give both APIs the same.`,
    );
  }
  return {
    ...DEFAULT_OPTIONS,
    input: folder,
    output: folder,
    shared: folder,
    formatter,
    importExtension,
    jsonSchemas: apis.some((api) => api.jsonSchemas),
    validateRequests: apis.some(checksRequests),
  };
}

/** The clients' drafts, then the shared folder's. They must be taken in this order, since the clients decide the runtime. */
async function draftAll(
  clients: readonly Job[],
  routes: readonly Route[],
  settings: Settings,
  others: readonly string[],
  warnings: readonly Diagnostic[],
  memory: Memory | undefined,
): Promise<Drafted[]> {
  const [
    { withPeers },
    { explainConflicts },
    { settleSharing },
    { loadSharedOutputs },
    { emitFiles },
  ] = await Promise.all([
    import("./peers.js"),
    import("./conflicts.js"),
    import("../../plan/shared/settle.js"),
    import("../../outputs/index.js"),
    import("../../kit/files/emit.js"),
  ]);
  const read: Read = (api) =>
    clients.find((job) => job.settings.output === api.output)!.readWhole(api);
  const apis = await withPeers(
    clients.map((job) => job.settings),
    read,
  );
  const readings: JobReading[] = [];
  for (const [index, job] of clients.entries())
    readings.push(await job.read(apis[index]));

  const diagnostics = [...warnings];
  const summary = { diagnostics, operationCount: 0, sources: new Map() };
  const undrafted = [...readings, { summary }].map(({ summary }) => ({
    summary,
  }));
  const plans = readings.flatMap(({ plan }) => plan ?? []);
  if (plans.length < readings.length) return undrafted;
  const sharing = settleSharing(plans, settings);
  diagnostics.push(...(await explainConflicts(sharing.conflicts, read)));
  if (diagnostics.some(({ severity }) => severity === "error"))
    return undrafted;

  const runtime: ImportSymbol[] = [];
  async function* sharedDrafts(): AsyncGenerator<Emitted> {
    const { plan } = sharing;
    const outputs =
      plan.definitions.length > 0 ? await loadSharedOutputs(settings) : [];
    yield* emitFiles(plan, outputs, { runtime, memory });
    const folders = [...apis.map(({ output }) => output), ...others].map(
      (client) => pathBetween(settings.output, client),
    );
    yield [CLIENT_LIST, clientListOf(folders)];
  }
  return [
    ...readings.map(({ summary, emit }, index) => {
      const plan = plans[index]!;
      const shared = {
        ...routes[index]!,
        definitions: sharing.definitionsOf(plan),
        hasJsonSchemas: settings.jsonSchemas,
      };
      return { summary, drafts: emit({ ...plan, shared }, runtime) };
    }),
    { summary, drafts: sharedDrafts() },
  ];
}

/** A build for each API, then one for the shared folder. If one has no contents, none has. */
async function buildSharing(
  folder: string,
  apis: readonly Settings[],
  others: readonly string[],
  options: RunOptions,
): Promise<Build[]> {
  const settings = settingsOf(folder, apis);
  const clients = await Promise.all(apis.map((api) => Job.open(api, options)));
  const ways = await Promise.all(apis.map((api) => routeToShared(api, folder)));
  const common = new Job(settings, options, undefined, [apis, ways, others]);
  const jobs = [...clients, common];

  const current = jobs.flatMap((job) => job.lastBuild.ifCurrent() ?? []);
  const isCurrent = current.length === jobs.length;
  const drafted = isCurrent
    ? current
    : await draftAll(
        clients,
        ways.map(({ route }) => route),
        settings,
        others,
        ways.flatMap(({ warning }) => warning ?? []),
        common.memory,
      );
  const builds: Build[] = [];
  for (const [index, job] of jobs.entries())
    builds.push(await job.finish(drafted[index]!));
  // Only now, so that a run that fails halfway leaves no mix of old and new in the cache.
  if (!isCurrent) for (const job of jobs) job.keep();
  return builds;
}

function changesCode({ settings: { output }, contents }: Build): boolean {
  if (!contents) return false;
  const { writes, leftOvers } = updateFor(output, contents);
  const list = join(output, CLIENT_LIST);
  return leftOvers.length > 0 || writes.some(({ path }) => path !== list);
}

/** Where a change to the shared folder might break a client that is not among the APIs, these do without the folder. */
export async function buildTogether(
  folder: string,
  apis: readonly Settings[],
  options: RunOptions,
): Promise<Build[]> {
  const outputs = apis.map(({ output }) => realPath(output));
  const others = (clientsUsing(folder) ?? []).filter(
    (client) => !outputs.includes(client),
  );
  const builds = await buildSharing(folder, apis, others, options);
  if (others.length === 0 || !changesCode(builds.at(-1)!)) return builds;

  const code = "shared-in-use";
  const clients = others.map((client) => shown(client)).join(" and ");
  const warning: Diagnostic = {
    severity: CODES[code].severity,
    code,
    file: shown(join(folder, CLIENT_LIST)),
    message: `${shown(folder)} is left as it is for ${clients}, which the config does not name. So each client of the config has its own runtime and schemas.`,
    mend: `Delete ${clients} or add it to the config, or give this config another \`shared\`. Then generate again.`,
  };
  const apart: Build[] = [];
  for (const api of apis)
    apart.push(await buildClient({ ...api, shared: undefined }, options));
  return apart.map((build, index) =>
    index === 0
      ? { ...build, diagnostics: [warning, ...build.diagnostics] }
      : build,
  );
}
