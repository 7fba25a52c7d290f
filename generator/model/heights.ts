import { postOrder } from "../support/graphs.js";
import { referrersOf, schemasIn } from "./inventory.js";
import type { Definitions, Schema } from "./schema.js";

function highest(heights: readonly number[]): number {
  return heights.reduce((a, b) => Math.max(a, b), 0);
}

/**
 * Tells how deep the smallest value of a schema is. That shows the way out of a recursion, and it is
 * infinite where there is none.
 */
export function heightsIn(
  definitions: Definitions,
  heightOfNever = Infinity,
): (schema: Schema) => number {
  const known = new Map<string, number>();

  function heightOf(schema: Schema): number {
    switch (schema.kind) {
      case "never":
        return heightOfNever;
      case "null":
        // Any other scalar makes a more telling mock.
        return 0.5;
      case "ref":
        return known.get(schema.id) ?? Infinity;
      case "union":
        return Math.min(...schema.members.map(heightOf));
      case "intersection":
        return highest(schema.members.map(heightOf));
      case "conditional":
        return Math.min(heightOf(schema.then), heightOf(schema.else));
      case "object": {
        let height = 0;
        for (const property of schema.properties) {
          if (property.required)
            height = Math.max(height, heightOf(property.schema));
        }
        return 1 + height;
      }
      case "array":
        return (
          1 +
          highest(
            [...schema.prefix, schema.items]
              .slice(0, schema.minItems ?? 0)
              .map(heightOf),
          )
        );
      default:
        return 0;
    }
  }

  const targetsOf = (id: string): string[] =>
    schemasIn(definitions.get(id)!.schema, "ref").map((target) => target.id);
  // In this order, only the definitions of a cycle are measured again.
  const pending = new Set(postOrder(definitions.keys(), targetsOf));
  for (const id of pending) {
    pending.delete(id);
    const height = heightOf(definitions.get(id)!.schema);
    if (height >= (known.get(id) ?? Infinity)) continue;
    known.set(id, height);
    for (const referrer of referrersOf(id, definitions)) pending.add(referrer);
  }
  return heightOf;
}
