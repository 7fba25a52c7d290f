import type { Report } from "../../diagnostics/diagnostic.js";
import type { Api } from "../../model/api.js";
import {
  NEVER,
  UNKNOWN,
  type Definitions,
  type RefSchema,
  type Schema,
} from "../../model/schema.js";
import { mapChildren, partsOf } from "../../model/walk.js";
import { byText } from "../../names/words.js";
import { mapDefinitions } from "./slots.js";

/** The references that lead back to a schema for the same value, so that checking it would never end. */
function backReferences(definitions: Definitions, report: Report): Set<Schema> {
  const found = new Set<Schema>();
  const finished = new Set<string>();
  const trail: string[] = [];
  const note = (reference: RefSchema, holder: Schema): void => {
    found.add(reference);
    const cycle = trail
      .slice(trail.indexOf(reference.id))
      .map((id) => definitions.get(id)!);
    const names = [...cycle, cycle[0]!].map(({ name }) => name).join(" -> ");
    const isEmpty = cycle.every(({ schema }) => schema.kind === "ref");
    report({
      code: isEmpty ? "circular-schema" : "self-reference",
      at: reference.at ?? holder.at ?? cycle[0]!.schema.at!,
      message: isEmpty
        ? `These references lead only to each other: ${names}.`
        : `A schema applies itself to the same value (${names}), so this reference is ignored.`,
      mend: "Refer back to a schema only from one of its properties or items.",
    });
  };
  const walk = (schema: Schema, holder: Schema): void => {
    if (schema.kind !== "ref")
      partsOf(schema).forEach((part) => walk(part, schema));
    else if (trail.includes(schema.id)) note(schema, holder);
    else enter(schema.id);
  };
  const enter = (id: string): void => {
    if (finished.has(id)) return;
    const { schema } = definitions.get(id)!;
    trail.push(id);
    walk(schema, schema);
    finished.add(trail.pop()!);
  };
  [...definitions.keys()].sort(byText).forEach(enter);
  return found;
}

/** Replaces each such reference with what changes nothing in its place. */
export function breakCycles(api: Api, report: Report): Api {
  const found = backReferences(api.definitions, report);
  const cut = (schema: Schema, neutral: Schema): Schema =>
    found.has(schema)
      ? neutral
      : mapChildren(schema, (child) =>
          cut(child, schema.kind === "union" ? NEVER : UNKNOWN),
        );
  return found.size === 0
    ? api
    : mapDefinitions(api, (schema) => cut(schema, UNKNOWN));
}
