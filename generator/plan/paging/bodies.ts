// What a JSON body declares at a path.
import type { Operation } from "../../model/api.js";
import { factsOf } from "../../model/facts.js";
import {
  UNKNOWN,
  unionOf,
  type Definitions,
  type Property,
  type Schema,
} from "../../model/schema.js";
import { resolve } from "../../model/walk.js";
import { contentsOf, type Outcomes } from "../outcomes.js";
import type { Path } from "./paging.js";

export const LAST_ITEM = "-1";

/** The schemas of an operation's JSON successes. */
export function pageSchemas({ successes }: Outcomes): Schema[] {
  return contentsOf(successes)
    .filter(({ format }) => format === "json")
    .map(({ schema }) => schema);
}

/** The schemas of the request bodies that have fields. */
export function requestSchemas({ body }: Operation): Schema[] {
  return (body?.contents ?? [])
    .filter(({ format }) => format === "json" || format === "form")
    .map(({ schema }) => schema);
}

export function isList(
  schemas: readonly Schema[],
  definitions: Definitions,
): boolean {
  return plainSchemas(schemas, definitions).some(
    ({ kind }) => kind === "array",
  );
}

/** The plain schemas that these are composed of, through references, unions and intersections. */
export function plainSchemas(
  schemas: readonly Schema[],
  definitions: Definitions,
): Schema[] {
  const all = new Set(schemas);
  for (const schema of all) {
    if (schema.kind === "ref") all.add(definitions.get(schema.id)!.schema);
    else if ("members" in schema) schema.members.forEach((one) => all.add(one));
  }
  return [...all].filter((one) => one.kind !== "ref" && !("members" in one));
}

/** The properties that any alternative of these schemas declares. */
export function declaredProperties(
  schemas: readonly Schema[],
  definitions: Definitions,
): Property[] {
  return plainSchemas(schemas, definitions).flatMap((schema) =>
    schema.kind === "object" ? schema.properties : [],
  );
}

/** The schemas that are declared at a path. Empty where none is. */
export function schemasAt(
  schemas: readonly Schema[],
  path: Path,
  definitions: Definitions,
): readonly Schema[] {
  const membersAt = (holder: Schema, key: string): Schema[] => {
    if (holder.kind === "array") return key === LAST_ITEM ? [holder.items] : [];
    if (holder.kind !== "object") return [];
    return holder.properties
      .filter(({ name }) => name === key)
      .map(({ schema }) => schema);
  };
  return path.reduce(
    (holders, key) =>
      plainSchemas(holders, definitions).flatMap((holder) =>
        membersAt(holder, key),
      ),
    schemas,
  );
}

/** The schema of the items of the list at `path`; `undefined` where the schema says nothing of them. */
export function itemSchema(
  schema: Schema,
  path: Path,
  definitions: Definitions,
): Schema | undefined {
  const facts = factsOf(definitions);
  const target = resolve(schema, definitions);
  const [key, ...rest] = path;
  if (target.kind === "union") {
    const members = target.members
      .filter((member) =>
        facts.types(member).includes(key === undefined ? "array" : "object"),
      )
      .map((member) => itemSchema(member, path, definitions) ?? UNKNOWN);
    return unionOf(members);
  }
  if (target.kind === "intersection" || target.kind === "typeless") {
    const members = target.members.flatMap(
      (member) => itemSchema(member, path, definitions) ?? [],
    );
    return members.length > 0 ? { kind: "intersection", members } : undefined;
  }
  if (key === undefined) {
    return target.kind === "array"
      ? unionOf([...target.prefix, target.items])
      : undefined;
  }
  const property = facts.properties(target).get(key);
  return property && itemSchema(property.schema, rest, definitions);
}
