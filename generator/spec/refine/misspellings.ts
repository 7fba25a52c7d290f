import { closest, distance } from "fastest-levenshtein";
import type { Report } from "../../support/diagnostics/diagnostic.js";
import { quoted } from "../../support/diagnostics/printable.js";
import { UNKNOWN, type Definitions, type Schema } from "../../model/schema.js";
import { appliedWith, inPlaceChildrenOf } from "../../model/walk.js";
import { declaredNames, objectsIn } from "./lineage.js";

const SHORT_NAME = 3;
const MOST_EDITS = 2;

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[-_ ]/g, "");
}

/** Case and separators do not count. Any two names as short as `id` and `to` are two edits apart. */
function isNear(name: string, other: string): boolean {
  const edits = distance(lettersOf(name), lettersOf(other));
  return edits <= (name.length > SHORT_NAME ? MOST_EDITS : 0);
}

/** Warns of a `required` name that no schema of the value declares, where one declares a name near it. */
export function reportMisspeltRequired(
  root: Schema,
  definitions: Definitions,
  report: Report,
): void {
  if (root.kind !== "object" && inPlaceChildrenOf(root).length === 0) return;
  for (const object of new Set(objectsIn(appliedWith(root)))) {
    const strays = object.properties
      .filter(
        ({ required, schema }) =>
          required && (schema === UNKNOWN || schema === object.additional),
      )
      .map(({ name }) => name);
    const at = object.at ?? root.at;
    if (strays.length === 0 || !at) continue;
    const required = object.properties
      .filter(({ required }) => required)
      .map(({ name }) => name);
    const declared = new Set(
      objectsIn(appliedWith(root, definitions)).flatMap(declaredNames),
    );
    const candidates = [...declared].filter((name) => !required.includes(name));
    for (const name of strays.filter((stray) => !declared.has(stray))) {
      const near = candidates.filter((other) => isNear(name, other));
      if (near.length === 0) continue;
      report({
        code: "misspelt-required",
        at,
        message: `${quoted(name)} is required but is not among the properties, so a value must have it beside them.`,
        mend: `Did you mean ${quoted(closest(name, near))}?`,
      });
    }
  }
}
