// A report names the members of unions as the model has them. This finds them there.
import type { Location } from "../../../../support/diagnostics/location.js";
import {
  withoutNull,
  type Definitions,
  type Schema,
  type UnionSchema,
} from "../../../../model/schema.js";
import { inPlaceChildrenOf, resolve } from "../../../../model/walk.js";
import type {
  DriftIssue,
  UnionMember,
} from "../../../../runtime/drift/report-types.js";

/** What an issue's path meets after some number of its keys. */
export interface Level {
  /** Where the members that the value was taken for are written. */
  readonly taken: Location[];
  readonly unions: UnionSchema[];
  /** Where the value is a list: how many of its items have a schema by position. */
  positions?: number;
}

function schemasUnder(schema: Schema, key: string): Schema[] {
  if (schema.kind === "unevaluated") return [schema.schema];
  if (schema.kind === "array")
    return [schema.prefix[Number(key)] ?? schema.items];
  if (schema.kind !== "object") return [];
  const property = schema.properties.find(({ name }) => name === key);
  if (property) return [property.schema];
  return [
    ...schema.patterns.map((entry) => entry.schema),
    ...(schema.additional ? [schema.additional] : []),
  ];
}

/** `nesting` counts the unions around this one that apply to the same value. */
function memberOf(
  union: UnionSchema,
  named: readonly UnionMember[],
  nesting: number,
): Schema | undefined {
  const { tag, members } = union;
  for (const one of named) {
    if ("tag" in one && one.property === tag?.property) {
      return members[
        tag.values.findIndex((values) => values.includes(one.tag))
      ];
    }
  }
  // An earlier mend may have put a union around the one that the report means, so the last entry serves again.
  const entry = named[nesting] ?? named.at(-1);
  return entry && "index" in entry
    ? members.filter(({ kind }) => kind !== "null")[entry.index]
    : undefined;
}

function locationsOf(member: Schema, definitions: Definitions): Location[] {
  const parts = member.kind === "intersection" ? member.members : [];
  return [member, ...parts].flatMap(
    (schema) => schema.at ?? resolve(schema, definitions).at ?? [],
  );
}

/** One level for the body, and one for each key of the path. */
export function levelsOf(
  body: Schema,
  issue: DriftIssue,
  definitions: Definitions,
): Level[] {
  const levels: Level[] = [];
  let schemas = [body];
  for (let depth = 0; depth <= issue.path.length; depth++) {
    const level: Level = { taken: [], unions: [] };
    const named =
      issue.members?.filter((member) => member.depth === depth) ?? [];
    const seen = new Set<Schema>();
    const visit = (written: Schema, nesting: number): void => {
      const schema = resolve(written, definitions);
      if (seen.has(schema) || schema.kind === "not") return;
      seen.add(schema);
      if (schema.kind === "array") level.positions = schema.prefix.length;
      const rest = withoutNull(schema);
      if (rest) return visit(rest, nesting);
      if (schema.kind !== "union") {
        return inPlaceChildrenOf(schema).forEach((child) =>
          visit(child, nesting),
        );
      }
      level.unions.push(schema);
      const member = memberOf(schema, named, nesting);
      if (member) level.taken.push(...locationsOf(member, definitions));
      for (const next of member ? [member] : schema.members)
        visit(next, nesting + 1);
    };
    for (const schema of schemas) visit(schema, 0);
    levels.push(level);
    schemas = [...seen].flatMap((schema) =>
      schemasUnder(schema, issue.path[depth] ?? ""),
    );
  }
  return levels;
}
