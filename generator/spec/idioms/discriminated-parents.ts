// A parent with a discriminator and no `oneOf` stands for any of its children, wherever a value is declared as one.
import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Api } from "../../model/api.js";
import { Facts } from "../../model/facts.js";
import { isUnconstrained } from "../../model/keywords.js";
import {
  intersectionOf,
  NULL,
  unionOf,
  type Definition,
  type Definitions,
  type Discriminator,
  type Schema,
} from "../../model/schema.js";
import {
  mapDefinitions,
  mapUses,
  withDefinitions,
  type SchemaUse,
} from "../../model/uses.js";
import { inPlaceChildrenOf, mapChildren } from "../../model/walk.js";
import { byText } from "../../support/words.js";
import {
  chosenValues,
  inheritedBy,
  tagged,
  untagged,
} from "../refine/discriminators.js";
import {
  inheritedConjuncts,
  isClosed,
  lineage,
  mapConjuncts,
  objectsIn,
} from "../refine/lineage.js";
import { finished, type After } from "../refine/stage.js";
import { listedTags } from "../refine/tags.js";
import { CLOSED_INHERITANCE, copiedIn, opened } from "./closed-inheritance.js";
import { warnOf } from "./warning.js";

interface Family {
  readonly discriminator: Discriminator;
  readonly children: Set<string>;
}

function referenceTo(id: string): Schema {
  return { kind: "ref", id };
}

/** For each parent that has or inherits a discriminator, what extends it and what its mapping names. */
function familiesIn(definitions: Definitions): Map<string, Family> {
  const families = new Map<string, Family>();
  const add = (parent: string, child: string): void => {
    const [discriminator] = inheritedBy(referenceTo(parent), definitions);
    if (!discriminator || parent === child) return;
    const family = families.get(parent) ?? {
      discriminator,
      children: new Set(),
    };
    family.children.add(child);
    families.set(parent, family);
  };
  for (const { id, schema, discriminator } of definitions.values()) {
    // A bare reference is another name for the parent, unless the mapping says otherwise.
    if (schema.kind !== "ref")
      for (const parent of lineage(schema, definitions)) add(parent, id);
    const ancestors = discriminator && lineage(schema, definitions);
    for (const entry of discriminator?.mapping ?? [])
      if (!ancestors?.has(entry.id)) add(id, entry.id);
  }
  return families;
}

/** Each child under the values that name it, and the parent under all others. */
function unionOfFamily(
  id: string,
  { discriminator, children }: Family,
  definitions: Definitions,
  facts: Facts,
): Schema | undefined {
  const { property } = discriminator;
  const parent = referenceTo(id);
  const parentsValues = listedTags(parent, property, facts);
  const members = [...children].sort(byText).flatMap((childId) => {
    const child = referenceTo(childId);
    const values = chosenValues(child, discriminator, definitions, facts);
    // A child that only inherits a list of values is not named by any of them.
    const isNamed =
      values.length > 0 &&
      (values.length === 1 || values.length !== parentsValues?.length);
    const schema = lineage(child, definitions).has(id)
      ? child
      : intersectionOf([parent, child]);
    return isNamed
      ? { values, schema: tagged(schema, property, values, true) }
      : [];
  });
  if (members.length === 0) return undefined;
  const others = untagged(
    parent,
    property,
    members.flatMap(({ values }) => values),
  );
  return unionOf([...members.map(({ schema }) => schema), others]);
}

/** A form, a parameter or a file is sent field by field, as the parent declares them. */
function isJson(use: SchemaUse): boolean {
  if (use.role === "parameter") return false;
  return (
    !("content" in use) ||
    ["json", "lines", "events"].includes(use.content.format)
  );
}

/** Whether a composition only adds notes, `null` or a bare `type` to one schema. */
function isWrapper(schema: Schema): boolean {
  if (schema.kind === "union")
    return schema.members.filter(({ kind }) => kind !== "null").length === 1;
  return (
    schema.kind === "intersection" &&
    schema.members.filter((member) => !isUnconstrained(member)).length === 1
  );
}

/** Declares `AnyPet` for a parent `Pet`, and uses it for bodies, properties and items. A base stays as it is. */
export function readDiscriminatedParents(
  api: Api,
  report: Report,
): After<"parents"> {
  const { definitions } = api;
  const families = familiesIn(definitions);
  if (families.size === 0) return finished(api);
  const facts = new Facts(definitions);
  const unions = new Map<string, Definition | undefined>();

  const unionFor = (id: string): Definition | undefined => {
    const family = families.get(id);
    const { schema: target } = definitions.get(id)!;
    if (!family && target.kind === "ref") return unionFor(target.id);
    if (family && !unions.has(id)) {
      const schema = unionOfFamily(id, family, definitions, facts);
      const { name, source } = definitions.get(id)!;
      unions.set(
        id,
        schema && {
          id: `${id} or child`,
          source: source && `${source} or child`,
          name: `any ${name}`,
          derivation: { owner: id, prefix: "any" },
          declared: false,
          schema,
        },
      );
    }
    return unions.get(id);
  };
  /** For the whole schema of a value. */
  const widen = (schema: Schema): Schema => {
    if (schema.kind !== "ref")
      return isWrapper(schema)
        ? mapChildren(schema, widen)
        : widenInside(schema);
    const union = unionFor(schema.id);
    if (!union) return schema;
    const widened = { ...schema, id: union.id };
    return facts.allowsNull(schema)
      ? { ...unionOf([widened, NULL]), notes: schema.notes, at: schema.at }
      : widened;
  };
  const widenInside = (schema: Schema): Schema => {
    const inPlace = inPlaceChildrenOf(schema);
    return mapChildren(schema, (child) =>
      inPlace.includes(child) ? widenInside(child) : widen(child),
    );
  };
  // A child is a value of its parent, and a server may know children that the spec does not.
  const open = (parent: Schema): Schema =>
    mapConjuncts(parent, (conjunct) => {
      if (conjunct.kind === "ref" && families.has(conjunct.id)) return conjunct;
      const inherited = inheritedConjuncts(conjunct, definitions);
      if (!objectsIn(inherited).some(isClosed)) return conjunct;
      warnOf(CLOSED_INHERITANCE, parent.at, report);
      // A closed base is copied in, since it stays closed where it is used alone.
      return conjunct.kind === "ref"
        ? intersectionOf(inherited.map(copiedIn))
        : opened(conjunct);
    });

  const defined = mapDefinitions(api, (schema, { id }) =>
    widenInside(families.has(id) ? open(schema) : schema),
  );
  const used = mapUses(defined, (schema, use) =>
    isJson(use) ? widen(schema) : schema,
  );
  const added = [...unions.values()].filter((union) => union !== undefined);
  return finished(
    withDefinitions(used, [...used.definitions.values(), ...added]),
  );
}
