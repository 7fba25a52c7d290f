// What a schema holds and refers to. Each root is walked once: most passes leave most roots as they are, and reading
// a list of one kind is far quicker than walking.
import { append, closureOf } from "../support/collections.js";
import type { Definitions, Schema } from "./schema.js";
import { isLeaf } from "./children.js";
import { mapSchema } from "./walk.js";

export type Kind = Schema["kind"] | "any";
export type Having<K extends Kind> = K extends "any"
  ? Schema
  : Schema & { kind: K };

const NONE: readonly never[] = [];
const inventories = new WeakMap<Schema, Map<Kind, Schema[]>>();

function inventoryOf(root: Schema): Map<Kind, Schema[]> {
  const all: Schema[] = [];
  const byKind = new Map<Kind, Schema[]>([["any", all]]);
  mapSchema(root, (schema) => {
    all.push(schema);
    append(byKind, schema.kind, schema);
    return schema;
  });
  inventories.set(root, byKind);
  return byKind;
}

/** The schemas of a kind that are written in a root, from the leaves up. */
export function schemasIn<K extends Kind>(
  root: Schema,
  kind: K,
): readonly Having<K>[] {
  if (isLeaf(root))
    return kind === root.kind || kind === "any" ? [root as Having<K>] : NONE;
  const byKind = inventories.get(root) ?? inventoryOf(root);
  return (byKind.get(kind) ?? NONE) as readonly Having<K>[];
}

/** The ids of the definitions that `roots` refer to, directly or not. */
export function reachable(
  roots: Iterable<Schema>,
  definitions: Definitions,
): Set<string> {
  const ids = new Set<string>();
  const collect = (root: Schema): void => {
    for (const { id } of schemasIn(root, "ref")) ids.add(id);
  };
  for (const root of roots) collect(root);
  for (const id of ids) collect(definitions.get(id)!.schema);
  return ids;
}

const referrers = new WeakMap<Definitions, Map<string, string[]>>();

/** The ids of the definitions that refer to the one with this id. */
export function referrersOf(
  id: string,
  definitions: Definitions,
): readonly string[] {
  let byTarget = referrers.get(definitions);
  if (!byTarget) {
    referrers.set(definitions, (byTarget = new Map()));
    for (const definition of definitions.values()) {
      for (const target of schemasIn(definition.schema, "ref"))
        append(byTarget, target.id, definition.id);
    }
  }
  return byTarget.get(id) ?? NONE;
}

/** Makes a test of whether `test` holds anywhere in a schema, references included. Only these kinds are tried. */
export function holdsWithin<K extends Kind = "any">(
  definitions: Definitions,
  test: (schema: Having<K>) => boolean,
  kinds: readonly K[] = ["any" as K],
): (schema: Schema) => boolean {
  const holdsIn = (root: Schema): boolean =>
    kinds.some((kind) => schemasIn(root, kind).some(test));
  const ids = closureOf(
    [...definitions.values()]
      .filter(({ schema }) => holdsIn(schema))
      .map(({ id }) => id),
    (id) => referrersOf(id, definitions),
  );
  return (schema) =>
    holdsIn(schema) ||
    (ids.size > 0 && schemasIn(schema, "ref").some(({ id }) => ids.has(id)));
}
