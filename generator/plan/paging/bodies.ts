// What a JSON body declares at a path.
import { factsOf } from "../../model/facts.js";
import {
  UNKNOWN,
  unionOf,
  type Definitions,
  type Property,
  type Schema,
} from "../../model/schema.js";
import { resolve } from "../../model/walk.js";
import type { BodyPath } from "./paging.js";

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
  path: BodyPath,
  definitions: Definitions,
): readonly Schema[] {
  return path.reduce(
    (holders, key) =>
      declaredProperties(holders, definitions)
        .filter(({ name }) => name === key)
        .map(({ schema }) => schema),
    schemas,
  );
}

/** The schema of the items of the list at `path`; `undefined` where the schema says nothing of them. */
export function itemSchema(
  schema: Schema,
  path: BodyPath,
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
