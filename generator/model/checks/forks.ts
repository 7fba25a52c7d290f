import type { Definitions, Schema } from "../schema.js";
import { holdsWithin, schemasIn } from "../inventory.js";
import { childrenOf, inPlaceChildrenOf } from "../walk.js";

/** In a set of property names, these stand for any item and for any property. */
const ITEM = Symbol("item");
const ANY_KEY = Symbol("any key");

/** The kinds that can have several children in place. */
const FORKING_KINDS = [
  "union",
  "intersection",
  "typeless",
  "conditional",
  "object",
  "unevaluated",
] as const;

type Way = string | symbol;

/** The children that a guard runs on the same value. A tagged union runs only one, and a test for `null` is trivial. */
function triedParts(schema: Schema): readonly Schema[] {
  if (schema.kind === "union" && schema.tag && !schema.exclusive) return [];
  return inPlaceChildrenOf(schema).filter(({ kind }) => kind !== "null");
}

function hasReference(schema: Schema): boolean {
  return schemasIn(schema, "ref").length > 0;
}

/**
 * A fork checks one member of a value in several ways, as the members of a union without a tag may. Where forks
 * nest, in a chain or through recursion, the work multiplies at each level.
 */
export class Forks {
  private readonly definitions: Definitions;
  private readonly ways = new Map<Schema, Set<Way>>();
  private leadsToFork: ((schema: Schema) => boolean) | undefined;

  constructor(definitions: Definitions) {
    this.definitions = definitions;
  }

  areNestedIn(root: Schema): boolean {
    return FORKING_KINDS.some((kind) =>
      schemasIn(root, kind)
        .map(triedParts)
        .some(
          (parts) =>
            this.canMeet(parts) && this.canMeet(this.thoseWithForks(parts)),
        ),
    );
  }

  private thoseWithForks(schemas: readonly Schema[]): Schema[] {
    this.leadsToFork ??= holdsWithin(
      this.definitions,
      (schema) => this.canMeet(triedParts(schema)),
      FORKING_KINDS,
    );
    return schemas.filter(this.leadsToFork);
  }

  /** Whether two of the schemas may follow a reference into the same property or item. */
  private canMeet(schemas: readonly Schema[]): boolean {
    if (schemas.length < 2) return false;
    const each = schemas
      .map((schema) => this.waysInto(schema))
      .filter(({ size }) => size > 0);
    const all = each.flatMap((ways) => [...ways]);
    return (
      new Set(all).size < all.length ||
      (all.includes(ANY_KEY) &&
        each.filter((ways) => ways.size > Number(ways.has(ITEM))).length > 1)
    );
  }

  private waysInto(schema: Schema): Set<Way> {
    let ways = this.ways.get(schema);
    if (ways) return ways;
    const parts =
      schema.kind === "ref"
        ? [this.target(schema.id)]
        : inPlaceChildrenOf(schema);
    ways = new Set(parts.flatMap((part) => [...this.waysInto(part)]));
    const names = new Map(
      schema.kind === "object"
        ? schema.properties.map((property) => [property.schema, property.name])
        : [],
    );
    for (const child of childrenOf(schema)) {
      if (parts.includes(child) || !hasReference(child)) continue;
      const isArray =
        schema.kind === "array" ||
        (schema.kind === "unevaluated" && schema.of === "array");
      ways.add(isArray ? ITEM : (names.get(child) ?? ANY_KEY));
    }
    this.ways.set(schema, ways);
    return ways;
  }

  private target(id: string): Schema {
    return this.definitions.get(id)!.schema;
  }
}
