import type { Definitions, OwnScalar, Schema } from "./schema.js";
import { holdsWithin } from "./inventory.js";
import { appliedWith } from "./walk.js";

export function scalarOf(schema: Schema): OwnScalar | undefined {
  return "scalar" in schema ? schema.scalar : undefined;
}

/** Whether the program holds something else than the JSON value: a `Date`, a `bigint` or a scalar of the user's. */
export function isRevived(schema: Schema): boolean {
  return Boolean(
    (schema.kind === "string" && schema.date) ||
    (schema.kind === "number" && schema.bigint) ||
    scalarOf(schema),
  );
}

/** Asks whether `test` holds anywhere in a schema. What it learns of the definitions is kept. */
function anywhere(
  test: (schema: Schema) => boolean,
  kinds: readonly Schema["kind"][] = ["string", "number"],
): (schema: Schema, definitions: Definitions) => boolean {
  const known = new WeakMap<Definitions, typeof test>();
  return (schema, definitions) => {
    const holds =
      known.get(definitions) ?? holdsWithin(definitions, test, kinds);
    known.set(definitions, holds);
    return holds(schema);
  };
}

/** Whether a value holds such a scalar, which JSON has no form for. */
export const needsReviving = anywhere(isRevived);

export const holdsDates = anywhere(
  (schema) => schema.kind === "string" && schema.date === true,
);

export const holdsBigints = anywhere(
  (schema) => schema.kind === "number" && schema.bigint === true,
);

export const holdsOwnScalars = anywhere(
  (schema) => scalarOf(schema) !== undefined,
);

function isRenamed(schema: Schema): boolean {
  if (schema.kind === "typeless") return schema.members.some(isRenamed);
  return schema.kind === "object" && schema.wireNames !== undefined;
}

/** Whether a value holds a key that has another name on the wire. */
export const holdsRenamed = anywhere(isRenamed, ["object", "typeless"]);

/** Whether a value differs from what `JSON.parse` gives. */
export function needsDecoding(
  schema: Schema,
  definitions: Definitions,
): boolean {
  return (
    holdsRenamed(schema, definitions) || needsReviving(schema, definitions)
  );
}

/** Whether a value must be changed before JSON, or a style, can write it. */
export function needsEncoding(
  schema: Schema,
  definitions: Definitions,
): boolean {
  return (
    holdsRenamed(schema, definitions) || holdsOwnScalars(schema, definitions)
  );
}

/** The wire's name for a property of a schema's values. */
export function wireNameIn(
  schema: Schema,
  name: string,
  definitions: Definitions,
): string {
  if (!holdsRenamed(schema, definitions)) return name;
  const [wire] = appliedWith(schema, definitions).flatMap((one) =>
    one.kind === "object" ? (one.wireNames?.get(name) ?? []) : [],
  );
  return wire ?? name;
}
