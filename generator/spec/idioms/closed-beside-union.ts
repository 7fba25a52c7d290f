// To JSON Schema, `additionalProperties: false` beside `oneOf` or `anyOf` forbids the properties of the members.
import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Api } from "../../model/api.js";
import { Facts } from "../../model/facts.js";
import {
  UNKNOWN,
  type Definitions,
  type ObjectSchema,
  type Schema,
} from "../../model/schema.js";
import { mapKind } from "../../model/uses.js";
import {
  conjuncts,
  declaredNames,
  inheritedConjuncts,
  isClosed,
  mapConjuncts,
  objectsIn,
} from "../refine/lineage.js";
import { closedTo, mapObjects, withMembers } from "./closed-inheritance.js";
import { warnOf } from "./warning.js";

const ALLOWED = {
  message:
    "`additionalProperties: false` would forbid the properties of the union beside it; they are allowed.",
  mend: "Write `unevaluatedProperties: false` in its place.",
};

const FORBIDDEN = {
  message:
    "`additionalProperties: false` forbids properties that the union beside it declares.",
  mend: "To allow them, write `unevaluatedProperties: false` in its place.",
};

/** The objects that may describe a value of this schema, through references and unions. */
function objectsBehind(
  schema: Schema,
  definitions: Definitions,
  seen = new Set<string>(),
): ObjectSchema[] {
  return inheritedConjuncts(schema, definitions, seen).flatMap((part) =>
    part.kind === "union"
      ? part.members.flatMap((one) => objectsBehind(one, definitions, seen))
      : objectsIn([part]),
  );
}

function forbidsName(closed: ObjectSchema, name: string): boolean {
  return (
    !closed.properties.some(
      (own) => own.name === name && own.schema !== closed.additional,
    ) && !closed.patterns.some(({ pattern }) => pattern.test(name))
  );
}

/** A closed object that also allows what these have. Their own schemas check the values. */
function widened(
  closed: ObjectSchema,
  others: readonly ObjectSchema[],
): ObjectSchema {
  const { properties, patterns } = closedTo(others);
  const added = new Map(
    properties
      .filter(({ name }) => forbidsName(closed, name))
      .map((property) => [property.name, property]),
  );
  // A name that is only required is among the object's own, and allows no value so far.
  const own = closed.properties.map((property) =>
    added.delete(property.name) ? { ...property, schema: UNKNOWN } : property,
  );
  return {
    ...closed,
    properties: [...own, ...added.values()],
    patterns: [...closed.patterns, ...patterns],
  };
}

export function readClosedBesideUnions(api: Api, report: Report): Api {
  const { definitions } = api;
  const facts = new Facts(definitions);
  return mapKind(api, "intersection", (schema) => {
    const inherited = inheritedConjuncts(schema, definitions);
    const closed = objectsIn(inherited).filter(isClosed);
    if (closed.length === 0) return schema;
    const own = conjuncts(schema);
    const ownClosed = objectsIn(own).filter(isClosed);
    // A base that has both the closed object and the union is mended in its own definition.
    const members = (ownClosed.length > 0 ? inherited : own).flatMap((part) =>
      part.kind === "union" ? part.members : [],
    );

    const objectsOf = (member: Schema): ObjectSchema[] =>
      objectsBehind(member, definitions);
    const lostOf = (member: Schema): string[] =>
      objectsOf(member)
        .flatMap(declaredNames)
        .filter((name) => closed.some((one) => forbidsName(one, name)));
    const losers = members.filter((member) => lostOf(member).length > 0);
    if (losers.length === 0) return schema;

    const isBarred = (member: Schema): boolean =>
      member.kind === "null" ||
      lostOf(member).some(
        (name) => facts.properties(member).get(name)?.required,
      );
    // Members that are written in place, and that some value passes, may be meant as they stand.
    const isMeaningClear =
      losers.some(({ kind }) => kind === "ref") || members.every(isBarred);
    const at = schema.at ?? closed[0]!.at;
    warnOf(isMeaningClear ? ALLOWED : FORBIDDEN, at, report);
    if (!isMeaningClear) return schema;

    const others = members.flatMap(objectsOf);
    const widen = (part: Schema): Schema =>
      mapObjects(part, (one) => (isClosed(one) ? widened(one, others) : one));
    if (ownClosed.length === closed.length) return mapConjuncts(schema, widen);
    // A closed base stays as it is where it is used alone, so it is copied in.
    const copies = inherited.map((part) => ({
      ...widen(part),
      notes: undefined,
    }));
    return withMembers(schema, copies, facts);
  });
}
