import { mapChildren } from "./children.js";
import { closureOf } from "../support/collections.js";
import {
  withoutNull,
  type Definitions,
  type EnumSchema,
  type Notes,
  type Schema,
} from "./schema.js";

export { mapChildren };

/** The children that apply to the same value as their parent, not to a property or an item of it. */
export function inPlaceChildrenOf(schema: Schema): readonly Schema[] {
  switch (schema.kind) {
    case "union":
    case "intersection":
    case "typeless":
      return schema.members;
    case "not":
      return [schema.schema];
    case "conditional":
      return [schema.if, schema.then, schema.else];
    case "object":
      return schema.dependents?.map((dependent) => dependent.schema) ?? [];
    case "unevaluated":
      return schema.evaluations.map(({ when }) => when);
    default:
      return [];
  }
}

/** The schema and all that applies to the same value. With `definitions`, also through references. */
export function appliedWith(root: Schema, definitions?: Definitions): Schema[] {
  const applied = new Set([root]);
  for (const schema of applied) {
    if (schema.kind === "ref" && definitions)
      applied.add(definitions.get(schema.id)!.schema);
    for (const child of inPlaceChildrenOf(schema)) applied.add(child);
  }
  return [...applied];
}

export function childrenOf(schema: Schema): readonly Schema[] {
  const children: Schema[] = [];
  mapChildren(schema, (child) => {
    children.push(child);
    return child;
  });
  return children;
}

/** Rebuilds a schema from its leaves up, without following references. */
export function mapSchema(
  schema: Schema,
  change: (schema: Schema) => Schema,
): Schema {
  const step = (part: Schema): Schema => change(mapChildren(part, step));
  return step(schema);
}

/** Visits a schema and all that is written inside it, without following references. */
export function visitSchema(
  schema: Schema,
  visit: (schema: Schema) => void,
): void {
  const step = (part: Schema): Schema => {
    visit(part);
    return mapChildren(part, step);
  };
  step(schema);
}

const flattened = new WeakMap<Schema, readonly Schema[]>();

/**
 * A root and all that is written inside it. The list is kept: most passes leave most roots as they are, and reading
 * it is far quicker than walking.
 */
export function schemasIn(root: Schema): readonly Schema[] {
  const known = flattened.get(root);
  if (known) return known;
  const schemas: Schema[] = [];
  visitSchema(root, (schema) => schemas.push(schema));
  flattened.set(root, schemas);
  return schemas;
}

/** Follows references to the schema that they stand for. */
export function resolve(schema: Schema, definitions: Definitions): Schema {
  let target = schema;
  while (target.kind === "ref") target = definitions.get(target.id)!.schema;
  return target;
}

/** The enum that a schema is or refers to, apart from `null`. */
export function enumOf(
  schema: Schema,
  definitions: Definitions,
): EnumSchema | undefined {
  const target = resolve(schema, definitions);
  const rest = withoutNull(target);
  if (rest) return enumOf(rest, definitions);
  return target.kind === "enum" ? target : undefined;
}

/** The values of an enum that have names, as its definition exports them. */
export function valueNamesOf(
  schema: Schema,
  definitions: Definitions,
): NonNullable<Notes["valueNames"]> {
  const names = schema.notes?.valueNames;
  const values = new Set(names && enumOf(schema, definitions)?.values);
  return names?.filter(({ value }) => values.has(value)) ?? [];
}

/** The ids of the definitions that `roots` refer to, directly or not. */
export function reachable(
  roots: Iterable<Schema>,
  definitions: Definitions,
): Set<string> {
  const ids = new Set<string>();
  const collect = (schema: Schema): void => {
    if (schema.kind === "ref") ids.add(schema.id);
  };
  for (const root of roots) schemasIn(root).forEach(collect);
  for (const id of ids) schemasIn(definitions.get(id)!.schema).forEach(collect);
  return ids;
}

/** The ids of the definitions in which `test` holds somewhere, or in one that they refer to. */
function definitionsWith(
  definitions: Definitions,
  test: (schema: Schema) => boolean,
): Set<string> {
  const ids = [...definitions.values()]
    .filter(({ schema }) => schemasIn(schema).some(test))
    .map(({ id }) => id);
  if (ids.length === 0) return new Set();
  const users = new Map(
    [...definitions.keys()].map((id) => [id, [] as string[]]),
  );
  for (const { id, schema } of definitions.values()) {
    for (const part of schemasIn(schema))
      if (part.kind === "ref") users.get(part.id)!.push(id);
  }
  return closureOf(ids, (id) => users.get(id)!);
}

/** Makes a test of whether `test` holds anywhere in a schema, references included. */
export function holdsWithin(
  definitions: Definitions,
  test: (schema: Schema) => boolean,
): (schema: Schema) => boolean {
  const ids = definitionsWith(definitions, test);
  const holds = (schema: Schema): boolean =>
    test(schema) ||
    (schema.kind === "ref"
      ? ids.has(schema.id)
      : childrenOf(schema).some(holds));
  return holds;
}
