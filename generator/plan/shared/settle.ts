// The plan of the shared folder: an API that has only definitions.
import { posix } from "node:path";
import { pathToFileURL } from "node:url";
import { EMPTY_API, type Api } from "../../model/api.js";
import type { Definition } from "../../model/schema.js";
import { visitSchema } from "../../model/walk.js";
import type { Settings } from "../../project/options.js";
import { fingerprint } from "../../spec/refine/fingerprint.js";
import { append, closureOf } from "../../support/collections.js";
import { realPath } from "../../support/paths.js";
import { byText } from "../../support/words.js";
import type { DefinitionPlan, Plan } from "../plan.js";
import { settlePlan } from "../settle.js";
import {
  commonCopies,
  fileOf,
  placedSchema,
  placesIn,
  type Copy,
} from "./copies.js";

/** Two readings of one schema that do not agree. */
export type Conflict = readonly [Copy, Copy];

export interface Sharing {
  readonly plan: Plan;
  /** The shared definitions that stand for an API's, by its ids. */
  definitionsOf(client: Plan): Map<string, DefinitionPlan>;
  /** These stay with each API, and so does all that refers to them. */
  readonly conflicts: readonly Conflict[];
}

export function shapeOf(copy: Copy): string {
  return fingerprint(placedSchema(copy));
}

function conflictAmong([first, ...others]: readonly Copy[]):
  Conflict | undefined {
  const shape = shapeOf(first!);
  const other = others.find((copy) => shapeOf(copy) !== shape);
  return other && [first!, other];
}

/** The places that cannot be shared: these, and those that lead to one of them or to an API's own schema. */
function unshared(
  differing: readonly string[],
  common: ReadonlyMap<string, readonly Copy[]>,
): Set<string> {
  const users = new Map<string, string[]>();
  for (const [place, [copy]] of common) {
    visitSchema(placedSchema(copy!), (schema) => {
      if (schema.kind === "ref") append(users, schema.id, place);
    });
  }
  const own = [...users.keys()].filter((place) => !common.has(place));
  return closureOf([...differing, ...own], (place) => users.get(place) ?? []);
}

/** Each client exports it by its own name. Here it takes the plainest of those. */
function sharedDefinition(
  place: string,
  copies: readonly Copy[],
  ids: ReadonlyMap<string, string>,
): Definition {
  const [name] = copies
    .map(({ definition }) => definition.names.type)
    .sort((a, b) => a.length - b.length || byText(a, b));
  const { plan, definition } = copies[0]!;
  const sharedId = (id = ""): string | undefined =>
    ids.get(placesIn(plan).get(id) ?? "");
  const inputOf = sharedId(definition.inputOf);
  return {
    id: ids.get(place)!,
    name: name!,
    declared: inputOf === undefined,
    qualifier: posix.parse(fileOf(place)).name,
    inputOf,
    parents: definition.parents?.map((id) => sharedId(id) ?? ""),
    schema: placedSchema(copies[0]!, (other) => ids.get(other)!),
  };
}

/** Settles what these APIs have in common. `settings` are those of the shared folder. */
export function settleSharing(
  plans: readonly Plan[],
  settings: Settings,
): Sharing {
  const common = commonCopies(plans);
  const conflicts = new Map<string, Conflict>();
  for (const [place, copies] of common) {
    const conflict = conflictAmong(copies);
    if (conflict) conflicts.set(place, conflict);
  }
  for (const place of unshared([...conflicts.keys()], common))
    common.delete(place);

  // An id may decide a name, so it must be the same on every machine.
  const home = pathToFileURL(realPath(settings.output)).href;
  const ids = new Map(
    [...common.keys()].map((place) => [
      place,
      place.startsWith("file:")
        ? posix.relative(home, fileOf(place)) +
          place.slice(fileOf(place).length)
        : place,
    ]),
  );
  const api: Api = {
    ...EMPTY_API,
    definitions: new Map(
      [...common].map(([place, copies]) => [
        ids.get(place)!,
        sharedDefinition(place, copies, ids),
      ]),
    ),
  };
  // Each API has reported the faults of its schemas.
  const plan = settlePlan(
    { spec: plans[0]!.spec, api, settings },
    [],
    () => {},
  );
  return {
    plan,
    conflicts: [...conflicts.values()],
    definitionsOf: (client) =>
      new Map(
        [...placesIn(client)]
          .filter(([, place]) => ids.has(place))
          .map(([id, place]) => [id, plan.definition(ids.get(place)!)]),
      ),
  };
}
