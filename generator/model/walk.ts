import type { Definitions, Schema, TypedSchema } from "./schema.js";

/** Rebuilds a schema with `change` applied to each direct child. */
export function mapChildren(
  schema: Schema,
  change: (child: Schema) => Schema,
): Schema {
  const inside = <T extends { schema: Schema }>(holder: T): T => ({
    ...holder,
    schema: change(holder.schema),
  });
  switch (schema.kind) {
    case "array":
      return {
        ...schema,
        prefix: schema.prefix.map((item) => change(item)),
        items: change(schema.items),
        contains: schema.contains && inside(schema.contains),
      };
    case "object":
      return {
        ...schema,
        properties: schema.properties.map(inside),
        patterns: schema.patterns.map(inside),
        additional: schema.additional && change(schema.additional),
        propertyNames: schema.propertyNames && change(schema.propertyNames),
        dependents: schema.dependents?.map(inside),
      };
    case "typeless":
      return {
        ...schema,
        members: schema.members.map(
          (member) => mapChildren(member, change) as TypedSchema,
        ),
      };
    case "union":
    case "intersection":
      return {
        ...schema,
        members: schema.members.map((member) => change(member)),
      };
    case "not":
      return inside(schema);
    case "conditional":
      return {
        ...schema,
        if: change(schema.if),
        then: change(schema.then),
        else: change(schema.else),
      };
    case "unevaluated":
      return {
        ...inside(schema),
        evaluations: schema.evaluations.map(({ when, keys, items }) => ({
          when: change(when),
          keys,
          items: items && change(items),
        })),
      };
    default:
      return schema;
  }
}

export function childrenOf(schema: Schema): Schema[] {
  const children: Schema[] = [];
  mapChildren(schema, (child) => {
    children.push(child);
    return child;
  });
  return children;
}

/** Visits a schema and all that is written inside it, without following references. */
export function visitSchema(
  schema: Schema,
  visit: (schema: Schema) => void,
): void {
  visit(schema);
  for (const child of childrenOf(schema)) visitSchema(child, visit);
}

/** Follows references to the schema that they stand for. */
export function resolve(schema: Schema, definitions: Definitions): Schema {
  let target = schema;
  while (target.kind === "ref") target = definitions.get(target.id)!.schema;
  return target;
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
  for (const root of roots) visitSchema(root, collect);
  for (const id of ids) visitSchema(definitions.get(id)!.schema, collect);
  return ids;
}
