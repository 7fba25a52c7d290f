import type { Report } from "../../diagnostics/diagnostic.js";
import { nearest } from "../../diagnostics/nearest.js";
import { quoted } from "../../diagnostics/printable.js";
import { UNKNOWN, type Definitions, type Schema } from "../../model/schema.js";
import { appliedWith } from "../../model/walk.js";
import { declaredNames, objectsIn } from "./lineage.js";

/** Any two names as short as `id` and `to` are near each other, so these must match but for case. */
const SHORT_NAME = 3;

/** Warns of a `required` name that no schema of the value declares, where one declares a name near it. */
export function reportMisspeltRequired(
  root: Schema,
  definitions: Definitions,
  report: Report,
): void {
  for (const object of new Set(objectsIn(appliedWith(root)))) {
    const required = object.properties
      .filter(({ required }) => required)
      .map(({ name }) => name);
    const strays = object.properties
      .filter(
        ({ schema }) => schema === UNKNOWN || schema === object.additional,
      )
      .map(({ name }) => name)
      .filter((name) => required.includes(name));
    const at = object.at ?? root.at;
    if (strays.length === 0 || !at) continue;
    const declared = new Set(
      objectsIn(appliedWith(root, definitions)).flatMap(declaredNames),
    );
    const candidates = [...declared].filter((name) => !required.includes(name));
    for (const name of strays.filter((stray) => !declared.has(stray))) {
      const meant = nearest(name, candidates);
      if (meant === undefined) continue;
      if (
        name.length <= SHORT_NAME &&
        meant.toLowerCase() !== name.toLowerCase()
      )
        continue;
      report({
        code: "misspelt-required",
        at,
        message: `${quoted(name)} is required but is not among the properties, so a value must have it beside them.`,
        mend: `Did you mean ${quoted(meant)}?`,
      });
    }
  }
}
