import { mapChildren } from "./children.js";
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
