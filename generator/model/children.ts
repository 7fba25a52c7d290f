import { changeInside, mapList, updated, type Change } from "./copy.js";
import type { Applicators } from "./keywords.js";
import type { Schema, TypedSchema } from "./schema.js";

/** Whether it is of a kind that has no children. */
export function isLeaf({ kind }: Schema): boolean {
  return (
    kind === "string" ||
    kind === "ref" ||
    kind === "number" ||
    kind === "boolean" ||
    kind === "enum" ||
    kind === "null"
  );
}

/** Applies `change` to each direct child. */
export function mapChildren(schema: Schema, change: Change): Schema {
  switch (schema.kind) {
    case "array":
      return updated(schema, {
        prefix: mapList(schema.prefix, change),
        items: change(schema.items),
        contains: schema.contains && changeInside(schema.contains, change),
      } satisfies Applicators<"array">);
    case "object": {
      const inside = <T extends { schema: Schema }>(holder: T): T =>
        changeInside(holder, change);
      return updated(schema, {
        properties: mapList(schema.properties, inside),
        patterns: mapList(schema.patterns, inside),
        additional: schema.additional && change(schema.additional),
        propertyNames: schema.propertyNames && change(schema.propertyNames),
        dependents: schema.dependents && mapList(schema.dependents, inside),
      } satisfies Applicators<"object">);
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
