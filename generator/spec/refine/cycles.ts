import type { Report } from "../../support/diagnostics/diagnostic.js";
import { LIMITS } from "../load/limits.js";
import type { Api } from "../../model/api.js";
import {
  NEVER,
  UNKNOWN,
  type Definitions,
  type RefSchema,
  type Schema,
} from "../../model/schema.js";
import { mapChildren, inPlaceChildrenOf } from "../../model/walk.js";
import { byText } from "../../support/words.js";
import { mapDefinitions } from "../../model/uses.js";

/** The references that apply a schema to the same value again, which would never end, and those of too long a chain. */
function backReferences(definitions: Definitions, report: Report): Set<Schema> {
  const found = new Set<Schema>();
  /** For each finished definition, the length of the longest chain of references from it. */
  const heights = new Map<string, number>();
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
  let isTooLong = false;
  const refuse = (reference: RefSchema, holder: Schema): void => {
    found.add(reference);
    if (isTooLong) return;
    isTooLong = true;
    report({
      code: "limit-exceeded",
      at:
        reference.at ?? holder.at ?? definitions.get(trail.at(-1)!)!.schema.at!,
      message: `More than ${LIMITS.nesting} references in a row apply to one value.`,
      mend: "Refer to the last schema of the chain directly.",
    });
  };
  const walk = (schema: Schema, holder: Schema): number => {
    if (schema.kind !== "ref")
      return inPlaceChildrenOf(schema).reduce(
        (most, part) => Math.max(most, walk(part, schema)),
        0,
      );
    if (trail.includes(schema.id)) {
      note(schema, holder);
      return 0;
    }
    const height = trail.length > LIMITS.nesting ? Infinity : enter(schema.id);
    if (height < LIMITS.nesting) return height + 1;
    refuse(schema, holder);
    return 0;
  };
  const enter = (id: string): number => {
    if (!heights.has(id)) {
      const { schema } = definitions.get(id)!;
      trail.push(id);
      heights.set(id, walk(schema, schema));
      trail.pop();
    }
    return heights.get(id)!;
  };
  [...definitions.keys()].sort(byText).forEach(enter);
  return found;
}

/** Removes those references: one in a union becomes `never`, and any other `unknown`. */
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
