// Each API reads a common file for itself. This finds the definitions that are one schema of that file.
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Schema } from "../../model/schema.js";
import { mapSchema } from "../../model/walk.js";
import { groupBy } from "../../support/collections.js";
import { realPath } from "../../support/paths.js";
import type { DefinitionPlan, Plan } from "../plan.js";

/** A definition as one API has it. */
export interface Copy {
  readonly plan: Plan;
  readonly definition: DefinitionPlan;
}

/** The packages of a workspace each reach a common file through a link of their own. */
function realUrl(url: string): string {
  return url.startsWith("file:")
    ? pathToFileURL(realPath(fileURLToPath(url))).href
    : url;
}

export function fileOf(place: string): string {
  return place.split("#")[0]!;
}

const places = new WeakMap<Plan, Map<string, string>>();

/** Where each definition is written, by its id. A place is the same for every API. */
export function placesIn(plan: Plan): ReadonlyMap<string, string> {
  const known = places.get(plan);
  if (known) return known;
  const found = new Map<string, string>();
  const byFile = groupBy(
    plan.definitions,
    ({ source }) => source && fileOf(source),
  );
  for (const [file, definitions] of byFile) {
    const real = realUrl(file);
    for (const { id, source } of definitions)
      found.set(id, real + source!.slice(file.length));
  }
  places.set(plan, found);
  return found;
}

/** A copy's schema, in which each reference names what `idOf` makes of its place. */
export function placedSchema(
  { plan, definition }: Copy,
  idOf = (place: string): string => place,
): Schema {
  const placeOf = placesIn(plan);
  return mapSchema(definition.schema, (schema) =>
    schema.kind === "ref"
      ? { ...schema, id: idOf(placeOf.get(schema.id) ?? schema.id) }
      : schema,
  );
}

/** Two APIs that are made from one spec count as one. */
function areOfSeveralSpecs(copies: readonly Copy[]): boolean {
  return new Set(copies.map(({ plan }) => plan.spec.root.url)).size > 1;
}

/** By their place: the schemas of each file that several specs refer to, and those that one spec takes from another. */
export function commonCopies(plans: readonly Plan[]): Map<string, Copy[]> {
  const all = plans.flatMap((plan) =>
    plan.definitions.map((definition) => ({ plan, definition })),
  );
  const byPlace = groupBy(all, ({ plan, definition }) =>
    placesIn(plan).get(definition.id),
  );
  const specs = new Set(plans.map(({ spec }) => realUrl(spec.root.url)));
  const byFile = groupBy(byPlace, ([place]) => fileOf(place));
  return new Map(
    [...byFile].flatMap(([file, entries]) => {
      if (specs.has(file))
        return entries.filter(([, copies]) => areOfSeveralSpecs(copies));
      const copies = entries.flatMap(([, copies]) => copies);
      return areOfSeveralSpecs(copies) ? entries : [];
    }),
  );
}
