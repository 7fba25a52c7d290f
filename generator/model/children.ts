import type { Schema, TypedSchema } from "./schema.js";

type Change = (child: Schema) => Schema;

/** The list itself where nothing in it changes. */
function mapList<T>(list: readonly T[], change: (item: T) => T): readonly T[] {
  let copy: T[] | undefined;
  for (let index = 0; index < list.length; index++) {
    const item = change(list[index]!);
    if (item !== list[index]) (copy ??= [...list])[index] = item;
  }
  return copy ?? list;
}

function updated<T extends object>(original: T, fields: Partial<T>): T {
  for (const key in fields) {
    if (fields[key] !== original[key]) return { ...original, ...fields };
  }
  return original;
}

function changeInside<T extends { schema: Schema }>(
  holder: T,
  change: Change,
): T {
  const schema = change(holder.schema);
  return schema === holder.schema ? holder : { ...holder, schema };
}

/** Applies `change` to each direct child. Most passes change little, so what stays the same is not copied. */
export function mapChildren(schema: Schema, change: Change): Schema {
  switch (schema.kind) {
    case "array":
      return updated(schema, {
        prefix: mapList(schema.prefix, change),
        items: change(schema.items),
        contains: schema.contains && changeInside(schema.contains, change),
      });
    case "object": {
      const inside = <T extends { schema: Schema }>(holder: T): T =>
        changeInside(holder, change);
      return updated(schema, {
        properties: mapList(schema.properties, inside),
        patterns: mapList(schema.patterns, inside),
        additional: schema.additional && change(schema.additional),
        propertyNames: schema.propertyNames && change(schema.propertyNames),
        dependents: schema.dependents && mapList(schema.dependents, inside),
      });
    }
    case "typeless":
      return updated(schema, {
        members: mapList(
          schema.members,
          (member) => mapChildren(member, change) as TypedSchema,
        ),
      });
    case "union":
    case "intersection":
      return updated(schema, { members: mapList(schema.members, change) });
    case "not":
      return changeInside(schema, change);
    case "conditional":
      return updated(schema, {
        if: change(schema.if),
        then: change(schema.then),
        else: change(schema.else),
      });
    case "unevaluated":
      return updated(schema, {
        schema: change(schema.schema),
        evaluations: mapList(schema.evaluations, (evaluation) =>
          updated(evaluation, {
            when: change(evaluation.when),
            items: evaluation.items && change(evaluation.items),
          }),
        ),
      });
    default:
      return schema;
  }
}
