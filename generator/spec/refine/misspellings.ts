import { closest, distance } from "fastest-levenshtein";
import type { Report } from "../../support/diagnostics/diagnostic.js";
import { quoted } from "../../support/diagnostics/printable.js";
import {
  UNKNOWN,
  type Definitions,
  type ObjectSchema,
  type Property,
  type Schema,
} from "../../model/schema.js";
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

/** Whether only `required` gives the name. */
function isStray(
  { required, schema }: Property,
  object: ObjectSchema,
): boolean {
  return required && (schema === UNKNOWN || schema === object.additional);
}

/** Whether any object that is written for this value has such a name. */
function hasStrays(schema: Schema): boolean {
  return (
    (schema.kind === "object" &&
      schema.properties.some((one) => isStray(one, schema))) ||
    inPlaceChildrenOf(schema).some(hasStrays)
  );
}

function namesDeclaredBy(schemas: readonly Schema[]): string[] {
  return objectsIn(schemas).flatMap(declaredNames);
}

/** Whether the name may be meant as it stands: it is only tested for, or a schema that builds on this one declares it. */
function isAccountedFor(
  name: string,
  object: ObjectSchema,
  root: Schema,
  definitions: Definitions,
): boolean {
  const holds = (schemas: Schema[]): boolean =>
    objectsIn(schemas).includes(object);
  const tests = appliedWith(root).flatMap((part) =>
    part.kind === "not"
      ? part.schema
      : part.kind === "conditional"
        ? part.if
        : [],
  );
  return (
    object.patterns.some(({ pattern }) => pattern.test(name)) ||
    tests.some((test) => holds(appliedWith(test))) ||
    [...definitions.values()]
      .map(({ schema }) => appliedWith(schema, definitions))
      .some((parts) => holds(parts) && namesDeclaredBy(parts).includes(name))
  );
}

/** Warns of a `required` name that no schema of the value declares, though they declare others. */
export function reportMisspeltRequired(
  root: Schema,
  definitions: Definitions,
  report: Report,
): void {
  if (!hasStrays(root)) return;
  for (const object of new Set(objectsIn(appliedWith(root)))) {
    const strays = object.properties
      .filter((property) => isStray(property, object))
      .map(({ name }) => name);
    const at = object.at ?? root.at;
    if (strays.length === 0 || !at) continue;
    const required = object.properties
      .filter(({ required }) => required)
      .map(({ name }) => name);
    const applied = appliedWith(root, definitions);
    const declared = new Set(namesDeclaredBy(applied));
    // The name then has a schema after all, or the object is reported as unsatisfiable.
    const hasRuleForOthers = objectsIn(applied).some(
      ({ additional = UNKNOWN }) => additional !== UNKNOWN,
    );
    const candidates = [...declared].filter((name) => !required.includes(name));
    for (const name of strays.filter((stray) => !declared.has(stray))) {
      const near = candidates.filter((other) => isNear(name, other));
      const isMeant =
        near.length === 0 &&
        (declared.size === 0 ||
          hasRuleForOthers ||
          isAccountedFor(name, object, root, definitions));
      if (isMeant) continue;
      report({
        code: "misspelt-required",
        at,
        message: `${quoted(name)} is required but is not among the properties, so a value must have it beside them.`,
        mend:
          near.length > 0
            ? `Did you mean ${quoted(closest(name, near))}?`
            : "Declare it in `properties`, or take it out of `required`.",
      });
    }
  }
}
