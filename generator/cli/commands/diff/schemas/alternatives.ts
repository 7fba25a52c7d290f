import {
  schemasOfKind,
  programKind,
  type Alternative,
} from "../../../../model/alternatives.js";
import { INCOMPATIBLE, NARROWED } from "../change.js";
import type { Versions } from "../versions.js";
import { ARRAY_COMPARERS } from "./arrays.js";
import { note, type Comparer, type Cursor } from "./cursor.js";
import { compareKeywords } from "./keywords.js";
import { OBJECT_COMPARERS } from "./objects.js";
import { compareRules } from "./rules.js";

const COMPARERS = [
  ["string", {}],
  ["number", {}],
  ["array", ARRAY_COMPARERS],
  ["object", OBJECT_COMPARERS],
] as const;

/** Whether the new definition is the old one: under its name, under a new name, or as its request shape. */
export function continues(
  oldId: string,
  newId: string,
  versions: Versions,
): boolean {
  const family = (id: string, side: "before" | "after"): string =>
    versions.typeName(
      versions[side].api.definitions.get(id)!.inputOf ?? id,
      side,
    );
  return (
    family(oldId, "before") === family(newId, "after") ||
    (!versions.ids.after.has(versions.typeName(oldId, "before")) &&
      !versions.ids.before.has(versions.typeName(newId, "after")))
  );
}

/** Compares two alternatives that are of one kind, or of which one has no type. */
export function compareAlternatives(
  before: Alternative,
  after: Alternative,
  cursor: Cursor,
): void {
  const [from, to] = [programKind(before), programKind(after)];
  if (before.kind === after.kind && from !== to) {
    note(cursor, INCOMPATIBLE, `changed from ${from} to ${to}`);
    return;
  }
  if (after.open && !before.open) {
    note(cursor, NARROWED, "is now limited to listed values");
  }
  for (const [kind, comparers] of COMPARERS) {
    const sides = [before, after];
    const applies =
      sides.every(
        (alternative) =>
          alternative.kind === kind || alternative.kind === "unknown",
      ) &&
      sides.some((alternative) =>
        alternative.schemas.some((part) => part.kind === kind),
      );
    if (!applies) continue;
    for (const compare of Object.values<Comparer>(comparers))
      compare(sides, cursor);
    compareKeywords(
      kind,
      sides.map((alternative) => schemasOfKind(alternative, kind)),
      cursor,
    );
  }
  compareRules(before.rules, after.rules, cursor);
}
