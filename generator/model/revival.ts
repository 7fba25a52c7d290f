import type { Definitions, Schema } from "./schema.js";
import { holdsWithin } from "./walk.js";

const tests = new WeakMap<Definitions, (schema: Schema) => boolean>();

export function isRevived(schema: Schema): boolean {
  return Boolean(
    (schema.kind === "string" && schema.date) ||
    (schema.kind === "number" && schema.bigint),
  );
}

/** Whether a value holds a `Date` or a `bigint`, which JSON has no form for. */
export function needsReviving(
  schema: Schema,
  definitions: Definitions,
): boolean {
  const test = tests.get(definitions) ?? holdsWithin(definitions, isRevived);
  tests.set(definitions, test);
  return test(schema);
}
