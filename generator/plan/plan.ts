import type { Api, Operation, SecurityScheme, Server } from "../model/api.js";
import type { Definition } from "../model/schema.js";
import type { ReadSettings } from "../project/options.js";
import type { MockRoutable } from "../runtime/mock/router.js";
import type { Spec } from "../spec/load/spec.js";
import type { ParameterGroup } from "./groups.js";
import type { EntryNames } from "./names/entries.js";
import type { DefinitionNames, OperationNames } from "./names/client.js";
import type { Outcomes } from "./outcomes.js";
import type { PagingChoice } from "./paging/choose.js";

export interface OperationPlan
  extends Omit<Operation, "responses">, Outcomes, PagingChoice {
  readonly names: OperationNames;
  /** The URLs that it answers. Outputs print it, and commands route by it. */
  readonly route: MockRoutable;
  /** The file name of its first tag: `pets`. */
  readonly tagFile: string;
  /** The file that holds it: that of its tag or, where the tag is large, one below it such as `pets/photos`. */
  readonly file: string;
  /** The module that declares it: `operations/pets`, or `operations/pets/photos`. */
  readonly module: string;
  /** The parameters, by the option of a call that holds them. No group is empty. */
  readonly groups: readonly ParameterGroup[];
  /** Whether a call must be given options. */
  readonly needsOptions: boolean;
}

export interface DefinitionPlan extends Definition {
  readonly names: DefinitionNames;
  /** The module that declares its type: `types`, or `types/pet` in a large API. */
  readonly typesModule: string;
  /** The module that declares its guard and its Standard Schema. */
  readonly validatorsModule: string;
}

export type SchemePlan = SecurityScheme & {
  /** The name of its constant in `security.ts`. */
  readonly constant: string;
};

/** How a client imports from the shared folder. */
export interface Route {
  /** The path there from the client's folder. */
  readonly folder: string;
  /** What stands before a module's path: a path from the client's folder, or a package's name and a path in it. */
  readonly prefix: string;
  readonly suffix: string;
}

/** What a client takes from the shared folder: the runtime, and these definitions. */
export interface Shared extends Route {
  /** As the shared folder has them, by the client's ids. */
  readonly definitions: ReadonlyMap<string, DefinitionPlan>;
  /** Whether its Standard Schemas are in `schemas.ts`. */
  readonly hasJsonSchemas: boolean;
}

/** The answers that outputs and commands share. Each is settled once, so they cannot disagree. */
export interface Plan {
  /** The documents, for an output that passes the spec on as it is written. */
  readonly spec: Spec;
  readonly api: Api;
  readonly settings: ReadSettings;
  /** In the order of their files, then of their names. */
  readonly operations: readonly OperationPlan[];
  /** The operations that `include: "used"` has left out. They keep their names. */
  readonly omitted: readonly OperationPlan[];
  /** In the order of their names. */
  readonly definitions: readonly DefinitionPlan[];
  definition(id: string): DefinitionPlan;
  readonly schemes: readonly SchemePlan[];
  /** The API's own servers. Never empty: the first is the default. */
  readonly servers: readonly Server[];
  /** Those, then the servers of single operations. The `server` option takes any of their names. */
  readonly allServers: readonly Server[];
  /** The names that the spec gives `index.ts`, and the few that it always has. */
  readonly clientNames: ReadonlySet<string>;
  /** The names that outputs have claimed, by entry file. */
  readonly entries: ReadonlyMap<string, EntryNames>;
  /** Without it, the client is whole in its own folder. */
  readonly shared?: Shared;
}

/** Whether any output holds a request to the spec as it is written. */
export function checksRequests({
  handlers,
  tools,
  validateRequests,
}: ReadSettings): boolean {
  return handlers || tools || validateRequests;
}
