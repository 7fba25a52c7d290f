// NSwag and Swashbuckle give every class `additionalProperties: false`. To JSON Schema, a parent then forbids its
// child's properties, and the child its parent's.
import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Api } from "../../model/api.js";
import { Facts } from "../../model/facts.js";
import {
  ANY_OBJECT,
  NEVER,
  NULL,
  unionOf,
  UNKNOWN,
  type ObjectSchema,
  type Schema,
} from "../../model/schema.js";
import { mapDefinitions, mapKind } from "../../model/uses.js";
import {
  conjuncts,
  declaredNames,
  inheritedConjuncts,
  isClosed,
  mapConjuncts,
  objectsIn,
  referencesOf,
} from "../refine/lineage.js";
import type { After } from "../refine/stage.js";
import { warnOf } from "./warning.js";

export const CLOSED_INHERITANCE = {
  message:
    "`additionalProperties: false` would forbid the properties of a parent or a child; they are allowed.",
  mend: "Remove it from both, and give the child `unevaluatedProperties: false`.",
};

/** Changes an object schema, with or without a `type`. */
export function mapObjects(
  schema: Schema,
  change: (object: ObjectSchema) => ObjectSchema,
): Schema {
  if (schema.kind === "object") return change(schema);
  if (schema.kind !== "typeless") return schema;
  const members = schema.members.map((one) =>
    one.kind === "object" ? change(one) : one,
  );
  return { ...schema, members };
}

/** The schema without its `additionalProperties: false`. */
export function opened(schema: Schema): Schema {
  return mapObjects(schema, (one) =>
    isClosed(one) ? { ...one, additional: undefined } : one,
  );
}

/** An intersection with other members, such as copies of its parents, which leave out a parent's `null`. */
export function withMembers(
  schema: Extract<Schema, { kind: "intersection" }>,
  members: readonly Schema[],
  facts: Facts,
): Schema {
  const whole = { ...schema, members };
  return facts.allowsNull(schema)
    ? { ...unionOf([whole, NULL]), notes: schema.notes, at: schema.at }
    : whole;
}

/** A parent's schema as a part of its child: open, and without the notes that describe the parent. */
export function copiedIn(schema: Schema): Schema {
  return { ...opened(schema), notes: undefined };
}

function allowsOthers(object: ObjectSchema): boolean {
  return object.additional !== undefined && !isClosed(object);
}

/** Whether a closed object forbids what another declares, other than to pick some of an open base's properties. */
function forbidsByAccident(objects: readonly ObjectSchema[]): boolean {
  const closed = objects.filter(isClosed);
  const hasEmptyChild = closed.some(
    ({ properties, patterns }) => properties.length + patterns.length === 0,
  );
  // A class that extends a dictionary, and adds nothing to it.
  if (hasEmptyChild && objects.some(allowsOthers)) return true;
  return closed.some((object) => {
    const own = new Set(declaredNames(object));
    const others = new Set(
      objects.filter((other) => other !== object).flatMap(declaredNames),
    );
    const isForbidden = (name: string): boolean =>
      !own.has(name) &&
      !object.patterns.some(({ pattern }) => pattern.test(name));
    const isSelection =
      closed.length === 1 &&
      object === objects.at(-1) &&
      own.size > 0 &&
      [...own].every((name) => others.has(name)) &&
      !objects.some(({ properties }) =>
        properties.some(({ name, required }) => required && isForbidden(name)),
      );
    return [...others].some(isForbidden) && !isSelection;
  });
}

/** A bundler may have written the parent out in the place of its reference. */
function hasParent(schema: Schema): boolean {
  return (
    referencesOf(schema).length > 0 ||
    objectsIn(conjuncts(schema)).filter(isClosed).length > 1
  );
}

/** Whether a schema adds no property and no closure to its one base, which is then mended in its own definition. */
function onlyRefines(schema: Schema, facts: Facts): boolean {
  const [base, ...others] = conjuncts(schema).filter(
    ({ kind }) => kind === "ref",
  );
  if (!base) return false;
  const inherited = facts.properties(base);
  return (
    others.length === 0 &&
    objectsIn(conjuncts(schema)).every(
      (own) =>
        !isClosed(own) &&
        declaredNames(own).every((name) => inherited.has(name)),
    )
  );
}

/** Forbids the properties that none of the objects has. */
export function closedTo(objects: readonly ObjectSchema[]): ObjectSchema {
  const names = new Set(
    objects.flatMap(({ properties }) => properties.map(({ name }) => name)),
  );
  return {
    ...ANY_OBJECT,
    properties: [...names].map((name) => ({
      name,
      schema: UNKNOWN,
      required: false,
    })),
    patterns: objects.flatMap(({ patterns }) =>
      patterns.map(({ pattern }) => ({ pattern, schema: UNKNOWN })),
    ),
    additional: NEVER,
  };
}

/** Copies a child's parents into it, and closes the whole. A parent stays closed where it is used alone. */
function closeAsWhole(api: Api, report: Report): Api {
  const facts = new Facts(api.definitions);
  return mapKind(api, "intersection", (schema) => {
    if (!hasParent(schema)) return schema;
    const inherited = inheritedConjuncts(schema, api.definitions);
    const objects = objectsIn(inherited);
    if (!forbidsByAccident(objects) || onlyRefines(schema, facts))
      return schema;
    warnOf(
      CLOSED_INHERITANCE,
      schema.at ?? objects.findLast(isClosed)!.at,
      report,
    );
    const members = [
      ...inherited.map(copiedIn),
      ...(objects.some(allowsOthers) ? [] : [closedTo(objects)]),
    ];
    return withMembers(schema, members, facts);
  });
}

/** No value is of an abstract class itself, so each has the properties of some child. */
function openAbstractClasses(api: Api, report: Report): Api {
  return mapDefinitions(api, (schema, { isAbstract }) => {
    if (!isAbstract || !objectsIn(conjuncts(schema)).some(isClosed))
      return schema;
    warnOf(CLOSED_INHERITANCE, schema.at, report);
    return mapConjuncts(schema, opened);
  });
}

/** Copying parents in loses who extends whom, so their discriminators must have been read. */
export function readClosedInheritance(
  api: After<"parents">,
  report: Report,
): Api {
  // The second pass reaches an inline child among the properties that the first one copied.
  const closed = closeAsWhole(closeAsWhole(api, report), report);
  return openAbstractClasses(closed, report);
}
