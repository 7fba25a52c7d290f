import type { Report } from "../diagnostics/diagnostic.js";
import type { Api, Server } from "../model/api.js";
import type { ReadSettings } from "../options.js";
import type { Spec } from "../spec/load/spec.js";
import { byText } from "../text/words.js";
import { groupsOf, needsOptions } from "./groups.js";
import { layOutDefinitions, operationFile } from "./layout.js";
import { allotClientNames, allotSchemeNames } from "./names/client.js";
import { EntryNames, type Claimant } from "./names/entries.js";
import { withOutcomes } from "./outcomes.js";
import { PagingChooser } from "./paging/choose.js";
import type { OperationPlan, Plan } from "./plan.js";

/** With no server, OpenAPI means the origin that the page came from. */
const SAME_ORIGIN: Server = { name: "default", url: "/", variables: [] };

function serversOf(api: Api): Pick<Plan, "servers" | "allServers"> {
  const servers = api.servers.length > 0 ? api.servers : [SAME_ORIGIN];
  const others = api.operations
    .flatMap((operation) => operation.servers)
    .sort((a, b) => byText(a.name, b.name));
  return { servers, allServers: [...servers, ...others] };
}

function byFileAndName(a: OperationPlan, b: OperationPlan): number {
  return byText(a.file, b.file) || byText(a.names.call, b.names.call);
}

/** Settles the plan of a model. `claimants` are the outputs that the settings turn on. */
export function settlePlan(
  { spec, api, settings }: { spec: Spec; api: Api; settings: ReadSettings },
  claimants: readonly Claimant[],
  report: Report,
): Plan {
  const chooser = new PagingChooser(settings, api.definitions, report);
  const unnamed = api.operations
    .map((operation) => withOutcomes(operation, api.definitions))
    .map((operation) => ({
      ...operation,
      ...chooser.choose(operation),
    }));
  chooser.reportUnusedRules(spec.root.get("paths"));
  const names = allotClientNames(unnamed, api.definitions, report);
  const operations = unnamed.map((operation): OperationPlan => {
    const file = operationFile(operation);
    return {
      ...operation,
      names: names.operations.get(operation)!,
      file,
      module: `operations/${file}`,
      groups: groupsOf(operation),
      needsOptions: needsOptions(operation),
    };
  });
  const definitions = layOutDefinitions(
    [...names.definitions].map(([definition, own]) => ({
      ...definition,
      names: own,
    })),
  );
  const byId = new Map(definitions.map((one) => [one.id, one]));
  const entries = new Map<string, EntryNames>();
  const plan: Plan = {
    spec,
    api,
    settings,
    operations: operations.sort(byFileAndName),
    definitions: definitions.sort((a, b) => byText(a.names.type, b.names.type)),
    definition: (id) => byId.get(id)!,
    schemes: allotSchemeNames(api.securitySchemes),
    ...serversOf(api),
    clientNames: names.all,
    entries,
  };
  for (const claimant of claimants) {
    if (!claimant.entry) continue;
    const claims = [...(claimant.claims?.(plan) ?? [])];
    entries.set(claimant.entry, new EntryNames(claims, claimant, plan));
  }
  return plan;
}
