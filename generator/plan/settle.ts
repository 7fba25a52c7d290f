import type { Report } from "../support/diagnostics/diagnostic.js";
import type { Api, Server } from "../model/api.js";
import type { ReadSettings } from "../project/options.js";
import type { Spec } from "../spec/load/spec.js";
import { byText } from "../support/words.js";
import { FieldNames } from "./field-names/rename.js";
import { groupsOf, needsOptions } from "./groups.js";
import { layOutDefinitions } from "./layout.js";
import { Allotter } from "./names/allotter.js";
import { allotBaseNames } from "./names/base-names.js";
import { allotClientNames, allotSchemeNames } from "./names/client.js";
import { EntryNames, type Claimant } from "./names/entries.js";
import { Naming } from "./names/naming.js";
import { ALWAYS_EXPORTED } from "./names/wishes.js";
import { layOutOperations } from "./operation-layout.js";
import { withOutcomes } from "./outcomes.js";
import { PagingChooser } from "./paging/choose.js";
import type { OperationPlan, Plan } from "./plan.js";
import { settleRoute } from "./wire/routing.js";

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
  return byText(a.tagFile, b.tagFile) || byText(a.names.call, b.names.call);
}

/** Settles the plan of a model. `claimants` are the outputs that the settings turn on. */
export function settlePlan(
  { spec, api, settings }: { spec: Spec; api: Api; settings: ReadSettings },
  claimants: readonly Claimant[],
  report: Report,
): Plan {
  const naming = new Naming(settings, spec.root, report);
  const allotter = new Allotter(ALWAYS_EXPORTED);
  const bases = allotBaseNames(api, naming, allotter, report);

  const chooser = new PagingChooser(settings, api, report);
  // Paging and the names of exports go by the spec's words, and all else by the program's.
  const fields = settings.fieldNames && new FieldNames(api, report);
  const model = fields?.api ?? api;
  const choices = new Map(
    api.operations.map((operation, index) => {
      const known = withOutcomes(operation, api.definitions);
      const choice = chooser.choose(known, bases.get(operation)!);
      if (!fields) return [operation, { ...known, ...choice }];
      const renamed = withOutcomes(model.operations[index]!, model.definitions);
      const paging = choice.paging && fields.paging(choice.paging, index);
      return [operation, { ...renamed, ...choice, paging }];
    }),
  );
  chooser.reportUnusedRules(spec.root.get("paths"));

  const paged = api.operations.filter((one) => choices.get(one)!.paging);
  const names = allotClientNames(bases, { ...api, paged }, naming, allotter);
  const operations = layOutOperations(
    [...choices].map(([key, operation]) => ({
      ...operation,
      names: names.operations.get(key)!,
      route: settleRoute(operation),
      groups: groupsOf(operation),
      needsOptions: needsOptions(operation),
    })),
    naming.spellTag,
  );
  const definitions = layOutDefinitions(
    [...names.definitions].map(([definition, own]) => ({
      ...model.definitions.get(definition.id)!,
      names: own,
    })),
    naming.spellName,
  );
  const byId = new Map(definitions.map((one) => [one.id, one]));
  const entries = new Map<string, EntryNames>();
  const plan: Plan = {
    spec,
    api: model,
    settings,
    operations: operations.sort(byFileAndName),
    omitted: [],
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
