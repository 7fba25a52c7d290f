import type { Facts } from "../model/facts.js";
import type { Definition, Definitions, Schema } from "../model/schema.js";
import { partsOf, visitSchema } from "../model/walk.js";

const referenceLists = new WeakMap<Schema, Set<string>>();

function referencesIn(schema: Schema): Set<string> {
  let ids = referenceLists.get(schema);
  if (!ids) {
    const found = (ids = new Set<string>());
    visitSchema(schema, (part) => part.kind === "ref" && found.add(part.id));
    referenceLists.set(schema, ids);
  }
  return ids;
}

function leadsTo(
  schema: Schema,
  id: string,
  definitions: Definitions,
): boolean {
  const ids = new Set(referencesIn(schema));
  for (const next of ids) {
    if (next === id) return true;
    for (const further of referencesIn(definitions.get(next)!.schema))
      ids.add(further);
  }
  return false;
}

/** Whether two of the schemas may look into the same property or item. */
function canMeet(schemas: readonly Schema[], facts: Facts): boolean {
  const ways = schemas.flatMap((schema) =>
    facts.types(schema).filter((type) => type === "object" || type === "array"),
  );
  return new Set(ways).size < ways.length;
}

/** A base and its extension meet only in a property that both declare with a reference in it. */
function shareProperty(schemas: readonly Schema[], facts: Facts): boolean {
  const names = schemas.flatMap((schema) =>
    [...facts.properties(schema).values()]
      .filter((property) => referencesIn(property.schema).size > 0)
      .map(({ name }) => name),
  );
  return new Set(names).size < names.length;
}

/** Whether a guard may come back to itself for one value by two ways, as through a union without a tag. */
export function branchesIntoItself(
  { id, schema }: Definition,
  definitions: Definitions,
  facts: Facts,
): boolean {
  let branches = false;
  visitSchema(schema, (part) => {
    if (branches || (part.kind === "union" && part.tag)) return;
    const parts = partsOf(part).filter(
      (member) => referencesIn(member).size > 0,
    );
    const meet = part.kind === "intersection" ? shareProperty : canMeet;
    if (parts.length < 2 || !meet(parts, facts)) return;
    branches = meet(
      parts.filter((member) => leadsTo(member, id, definitions)),
      facts,
    );
  });
  return branches;
}
