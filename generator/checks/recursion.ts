import type { Definition, Definitions, Schema } from "../model/schema.js";
import { childrenOf, partsOf, visitSchema } from "../model/walk.js";

/** Stand for any item, and for a property of any name. */
const ITEM = Symbol("item");
const ANY_KEY = Symbol("any key");

type Way = string | symbol;

/** Finds the guards that may come back to themselves for one value by two ways, which doubles the work at each level. */
export class Recursion {
  private readonly definitions: Definitions;
  private readonly references = new WeakMap<Schema, Set<string>>();
  private readonly ways = new WeakMap<Schema, Set<Way>>();

  constructor(definitions: Definitions) {
    this.definitions = definitions;
  }

  branchesIntoItself({ id, schema }: Definition): boolean {
    let branches = false;
    visitSchema(schema, (part) => {
      const parts = partsOf(part);
      if (
        branches ||
        parts.length < 2 ||
        (part.kind === "union" && part.tag && !part.exclusive)
      )
        return;
      branches =
        this.canMeet(parts) &&
        this.canMeet(parts.filter((member) => this.leadsTo(member, id)));
    });
    return branches;
  }

  /** Whether two of the schemas may follow a reference into the same property or item. */
  private canMeet(schemas: readonly Schema[]): boolean {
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
      schema.kind === "ref" ? [this.target(schema.id)] : partsOf(schema);
    ways = new Set(parts.flatMap((part) => [...this.waysInto(part)]));
    const names = new Map(
      schema.kind === "object"
        ? schema.properties.map((property) => [property.schema, property.name])
        : [],
    );
    for (const child of childrenOf(schema)) {
      if (parts.includes(child) || this.referencesIn(child).size === 0)
        continue;
      const isArray =
        schema.kind === "array" ||
        (schema.kind === "unevaluated" && schema.of === "array");
      ways.add(isArray ? ITEM : (names.get(child) ?? ANY_KEY));
    }
    this.ways.set(schema, ways);
    return ways;
  }

  private leadsTo(schema: Schema, id: string): boolean {
    const ids = new Set(this.referencesIn(schema));
    for (const next of ids) {
      if (next === id) return true;
      for (const further of this.referencesIn(this.target(next)))
        ids.add(further);
    }
    return false;
  }

  private referencesIn(schema: Schema): Set<string> {
    const known = this.references.get(schema);
    if (known) return known;
    const ids = new Set<string>();
    visitSchema(schema, (part) => part.kind === "ref" && ids.add(part.id));
    this.references.set(schema, ids);
    return ids;
  }

  private target(id: string): Schema {
    return this.definitions.get(id)!.schema;
  }
}
