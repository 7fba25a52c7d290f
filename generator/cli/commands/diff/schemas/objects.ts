import { propertyAccess } from "../../../../kit/text/literals.js";
import type { PerApplicator } from "../../../../model/keywords.js";
import {
  UNKNOWN,
  type ObjectSchema,
  type Schema,
} from "../../../../model/schema.js";
import {
  schemasOfKind,
  propertiesOf,
  undeclaredSchemas,
  type Alternative,
} from "../../../../model/alternatives.js";
import { HARMLESS, INCOMPATIBLE, NARROWED, WIDENED } from "../change.js";
import { pairBy, pairByName } from "../pairing.js";
import { placesOfProperty, Unknown, type Site } from "../sites.js";
import {
  holderIn,
  inside,
  insideItems,
  insideProperty,
  insideRule,
  note,
  type Comparer,
  type Cursor,
} from "./cursor.js";
import { allOf } from "../../../../model/facts.js";

type Objects = readonly ObjectSchema[];

/** An object with no properties has no type of its own, so only its holder shows where it is written. */
function siteOfAddition(
  before: Alternative,
  added: string,
  isRequired: boolean,
  cursor: Cursor,
): Partial<Site> {
  if (propertiesOf(before).length > 0 || !isRequired) {
    const places = schemasOfKind(before, "object");
    return { ...holderIn(cursor, places, places), aspect: "addition", added };
  }
  return {
    ...cursor.holder,
    admits: (value) => !(value instanceof Unknown) && added in Object(value),
  };
}

function compareProperties(
  before: Alternative,
  after: Alternative,
  cursor: Cursor,
): void {
  const at = (name: string): Cursor => {
    const places = placesOfProperty(before, name);
    const owners = schemasOfKind(before, "object").filter(({ properties }) =>
      properties.some((one) => places.includes(one)),
    );
    return insideProperty(
      cursor,
      propertyAccess(name),
      holderIn(cursor, owners, places),
    );
  };
  const { pairs, removed, added } = pairByName(
    propertiesOf(before),
    propertiesOf(after),
  );
  for (const [old, { name, required, schema }] of pairs) {
    if (required && !old.required)
      note(at(name), NARROWED, "is now required", { aspect: "required" });
    if (!required && old.required)
      note(at(name), WIDENED, "is now optional", { admits: undefined });
    const [from, to] = [before, after].map(
      (side) =>
        schemasOfKind(side, "object").flatMap(
          (one) => one.wireNames?.get(name) ?? [],
        )[0] ?? name,
    );
    if (from !== to)
      note(at(name), HARMLESS, `is sent as ${to}, and no longer as ${from}`);
    cursor.compare(old.schema, schema, at(name));
  }
  for (const { name } of removed) {
    // The compiler refuses code that writes it, as well as code that reads it.
    note(at(name), cursor.inRule ? WIDENED : INCOMPATIBLE, "was removed", {
      aspect: "existence",
      admits: undefined,
    });
  }
  for (const { name, required, schema } of added) {
    note(
      at(name),
      required || cursor.inRule ? NARROWED : HARMLESS,
      `was added, and is ${required ? "required" : "optional"}`,
      siteOfAddition(before, name, required, cursor),
    );
    // In a map, callers could use this key already.
    const earlier = allOf(
      schemasOfKind(before, "object").flatMap((object) =>
        undeclaredSchemas(object, name),
      ),
    );
    if (earlier.kind !== "unknown" && earlier.kind !== "never") {
      cursor.compare(
        earlier,
        schema,
        insideItems(cursor, propertyAccess(name)),
      );
    }
  }
}

/** Whether the type has an index signature. */
function isIndexed(schemas: Objects): boolean {
  return (
    schemas.every(({ properties }) => properties.length === 0) ||
    schemas.some(
      ({ additional, patterns }) =>
        patterns.length > 0 || (additional && additional.kind !== "never"),
    )
  );
}

function compareAdditional(
  before: Objects,
  after: Objects,
  cursor: Cursor,
): void {
  const [from = UNKNOWN, to = UNKNOWN] = [before, after].map((schemas) =>
    allOf(schemas.flatMap((object) => object.additional ?? [])),
  );
  if (from.kind === "never" && to.kind !== "never") {
    note(cursor, HARMLESS, "now allows other properties");
  } else if (from.kind !== "never" && to.kind === "never") {
    const impact = from.kind === "unknown" ? NARROWED : INCOMPATIBLE;
    note(cursor, impact, "no longer allows other properties");
  } else {
    cursor.compare(from, to, insideItems(cursor, ".*"));
    if (
      !cursor.inRule &&
      from.kind !== "never" &&
      isIndexed(before) &&
      !isIndexed(after)
    ) {
      const impact = { request: "caution", response: "caution" } as const;
      note(cursor, impact, "no longer has other keys in its type", {
        admits: undefined,
      });
    }
  }
}

/** Compares schemas that apply under a key: a pattern, or the property that they depend on. */
function compareKeyed(
  sides: readonly (readonly { key: string; schema: Schema }[])[],
  cursor: Cursor,
): void {
  const { pairs, removed, added } = pairBy(
    sides[0]!,
    sides[1]!,
    ({ key }) => key,
  );
  for (const [old, { key, schema }] of pairs) {
    cursor.compare(old.schema, schema, insideItems(cursor, key));
  }
  for (const { key } of removed) {
    const impact = cursor.inRule ? WIDENED : INCOMPATIBLE;
    note(inside(cursor, key), impact, "was removed", { admits: undefined });
  }
  for (const { key } of added) note(inside(cursor, key), NARROWED, "was added");
}

/** What `pick` gives for the objects of each version. */
function each<T>(
  alternatives: readonly Alternative[],
  pick: (object: ObjectSchema) => T | readonly T[],
): T[][] {
  return alternatives.map((alternative) =>
    schemasOfKind(alternative, "object").flatMap(pick),
  );
}

export const OBJECT_COMPARERS: PerApplicator<"object", Comparer> = {
  properties: ([before, after], cursor) =>
    compareProperties(before!, after!, cursor),
  additional(alternatives, cursor) {
    const [before, after] = each(alternatives, (object) => object);
    compareAdditional(before!, after!, cursor);
  },
  patterns(alternatives, cursor) {
    const sides = each(alternatives, ({ patterns }) =>
      patterns.map(({ pattern, schema }) => ({
        key: `[/${pattern.source}/]`,
        schema,
      })),
    );
    compareKeyed(sides, cursor);
  },
  dependents(alternatives, cursor) {
    const sides = each(alternatives, ({ dependents = [] }) =>
      dependents.map(({ name, schema }) => ({ key: `(with ${name})`, schema })),
    );
    compareKeyed(sides, { ...cursor, inRule: true });
  },
  propertyNames(alternatives, cursor) {
    const [from, to] = each(
      alternatives,
      (object) => object.propertyNames ?? [],
    ).map((names) => allOf([{ kind: "string" }, ...names]));
    cursor.compare(from!, to!, insideRule(cursor, "keys"));
  },
};
