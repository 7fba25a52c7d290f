import type { Api } from "../../model/api.js";
import type {
  Definitions,
  Discriminator,
  UnionSchema,
} from "../../model/schema.js";
import { conjuncts, lineage, referencesOf } from "./lineage.js";
import { mapKind } from "../../model/uses.js";
import { finished, type After } from "./stage.js";

/** The id of the schema that a definition is only another name for, else its own. */
function unaliased(id: string, definitions: Definitions): string {
  const chain = new Set([id]);
  for (const link of chain) {
    const { schema } = definitions.get(link)!;
    if (schema.kind === "ref") chain.add(schema.id);
  }
  return [...chain].at(-1)!;
}

function aimed(
  union: UnionSchema,
  discriminator: Discriminator,
  definitions: Definitions,
): Discriminator {
  const ids = new Set(union.members.flatMap(referencesOf));
  const memberOf = (id: string): string | undefined =>
    ids.has(id)
      ? id
      : [...ids].find(
          (member) =>
            unaliased(member, definitions) === unaliased(id, definitions),
        );
  // A member that is a union has the values of its own members already.
  const isLeaf = (id: string): boolean =>
    conjuncts(definitions.get(id)!.schema).every(
      ({ kind }) => kind !== "union",
    );
  const direct = discriminator.mapping.map(({ value, id }) => ({
    value,
    id: memberOf(id) ?? id,
  }));
  const inherited = direct.flatMap(({ value, id }) => {
    if (ids.has(id)) return [];
    const base = [...lineage({ kind: "ref", id }, definitions)].find(
      (ancestor) => ids.has(ancestor),
    );
    return base !== undefined && isLeaf(base) ? { value, id: base } : [];
  });
  const implicit = [...new Set(inherited.map(({ id }) => id))]
    .filter((id) => !direct.some((entry) => entry.id === id))
    .map((id) => ({ value: definitions.get(id)!.name, id }));
  return { ...discriminator, mapping: [...direct, ...implicit, ...inherited] };
}

/** Points each mapping at a member of its union, where it names an alias or a descendant of that member. */
export function aimMappings(api: Api): After<"mappings"> {
  const result = mapKind(api, "union", (union) =>
    union.discriminator
      ? {
          ...union,
          discriminator: aimed(union, union.discriminator, api.definitions),
        }
      : union,
  );
  return finished(result);
}
