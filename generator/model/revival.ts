import type { Definitions, Schema } from "./schema.js";
import { holdsWithin } from "./walk.js";

export function isRevived(schema: Schema): boolean {
  return Boolean(
    (schema.kind === "string" && schema.date) ||
    (schema.kind === "number" && schema.bigint),
  );
}

/** Asks whether `test` holds anywhere in a schema. What it learns of the definitions is kept. */
function anywhere(
  test: (schema: Schema) => boolean,
): (schema: Schema, definitions: Definitions) => boolean {
  const known = new WeakMap<Definitions, typeof test>();
  return (schema, definitions) => {
    const holds = known.get(definitions) ?? holdsWithin(definitions, test);
    known.set(definitions, holds);
    return holds(schema);
  };
}

/** Whether a value holds a `Date` or a `bigint`, which JSON has no form for. */
export const needsReviving = anywhere(isRevived);

export const holdsDates = anywhere(
  (schema) => schema.kind === "string" && isRevived(schema),
);

export const holdsBigints = anywhere(
  (schema) => schema.kind === "number" && isRevived(schema),
);
