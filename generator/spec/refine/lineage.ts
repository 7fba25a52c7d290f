import {
  withoutNull,
  type Definitions,
  type Schema,
} from "../../model/schema.js";

/** The schemas that all apply to a value other than `null`, as written: not those behind a reference. */
export function conjuncts(schema: Schema): Schema[] {
  const core = withoutNull(schema) ?? schema;
  return core.kind === "intersection"
    ? core.members.flatMap(conjuncts)
    : [core];
}

export function referencesOf(schema: Schema): string[] {
  return conjuncts(schema).flatMap((part) =>
    part.kind === "ref" ? [part.id] : [],
  );
}

/** The ids of all that a schema extends. For a reference, its own id is among them. */
export function lineage(schema: Schema, definitions: Definitions): Set<string> {
  const ids = new Set(referencesOf(schema));
  for (const id of ids) {
    for (const base of referencesOf(definitions.get(id)!.schema)) ids.add(base);
  }
  return ids;
}

/** Whether a schema is or extends a closed object without this property. */
export function forbids(
  schema: Schema,
  property: string,
  definitions: Definitions,
): boolean {
  const bases = [...lineage(schema, definitions)].map(
    (id) => definitions.get(id)!.schema,
  );
  return [schema, ...bases]
    .flatMap(conjuncts)
    .some(
      (part) =>
        part.kind === "object" &&
        part.additional?.kind === "never" &&
        part.patterns.length === 0 &&
        part.properties.every(({ name }) => name !== property),
    );
}
