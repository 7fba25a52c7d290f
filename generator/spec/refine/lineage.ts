import { closureOf } from "../../support/collections.js";
import {
  withoutNull,
  type Definitions,
  type ObjectSchema,
  type Schema,
} from "../../model/schema.js";

/** The schemas that all apply to a value other than `null`, as written: not those behind a reference. */
export function conjuncts(schema: Schema): Schema[] {
  const core = withoutNull(schema) ?? schema;
  return core.kind === "intersection"
    ? core.members.flatMap(conjuncts)
    : [core];
}

export function mapConjuncts(
  schema: Schema,
  change: (part: Schema) => Schema,
): Schema {
  if (
    schema.kind !== "intersection" &&
    !(
      schema.kind === "union" &&
      withoutNull(schema) &&
      schema.members.length === 2
    )
  )
    return change(schema);
  return {
    ...schema,
    members: schema.members.map((member) => mapConjuncts(member, change)),
  };
}

export function referencesOf(schema: Schema): string[] {
  return conjuncts(schema).flatMap((part) =>
    part.kind === "ref" ? [part.id] : [],
  );
}

/** The ids of all that a schema extends. For a reference, its own id is among them. */
export function lineage(schema: Schema, definitions: Definitions): Set<string> {
  return closureOf(referencesOf(schema), (id) =>
    referencesOf(definitions.get(id)!.schema),
  );
}

/** The conjuncts of a schema, with those of each base in the place of its reference. A base counts once. */
export function inheritedConjuncts(
  schema: Schema,
  definitions: Definitions,
  seen = new Set<string>(),
): Schema[] {
  return conjuncts(schema).flatMap((conjunct) => {
    if (conjunct.kind !== "ref") return [conjunct];
    if (seen.has(conjunct.id)) return [];
    return inheritedConjuncts(
      definitions.get(conjunct.id)!.schema,
      definitions,
      seen.add(conjunct.id),
    );
  });
}

/** The object schemas among these, with or without a `type`. */
export function objectsIn(schemas: readonly Schema[]): ObjectSchema[] {
  return schemas
    .flatMap((schema): readonly Schema[] =>
      schema.kind === "typeless" ? schema.members : [schema],
    )
    .filter((schema) => schema.kind === "object");
}

export function isClosed({ additional }: ObjectSchema): boolean {
  return additional?.kind === "never";
}

/** The names that the spec lists under `properties`, and not those that only `required` or a discriminator gives. */
export function declaredNames({
  properties,
  additional,
}: ObjectSchema): string[] {
  return properties
    .filter(({ schema }) => schema.at && schema !== additional)
    .map(({ name }) => name);
}

/** Whether a schema is or extends a closed object, and has this property nowhere. */
export function forbids(
  schema: Schema,
  property: string,
  definitions: Definitions,
): boolean {
  const objects = objectsIn(inheritedConjuncts(schema, definitions));
  return (
    objects.some(
      (object) => isClosed(object) && object.patterns.length === 0,
    ) &&
    objects.every(({ properties }) =>
      properties.every(({ name }) => name !== property),
    )
  );
}
