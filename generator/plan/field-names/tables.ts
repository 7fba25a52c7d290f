// The tables by which the runtime renames keys. They are printed in a client, or run as they are.
import { wireCheck } from "../../model/checks/evaluate.js";
import { factsOf } from "../../model/facts.js";
import { holdsRenamed, wireNameIn } from "../../model/revival.js";
import type {
  Definitions,
  ObjectSchema,
  Schema,
  UnionSchema,
} from "../../model/schema.js";
import { inPlaceChildrenOf } from "../../model/walk.js";
import type { Renaming } from "../../runtime/checks/codec.js";
import type { Check } from "../../runtime/checks/walk.js";
import type { NameRules, Names } from "../../runtime/codec/mapping.js";
import { renamingOf } from "../../runtime/codec/with-names.js";

/** What a table refers to: live functions in the generator, source text for a generated file. */
export interface NameLinks {
  check(schema: Schema): Check;
  named(id: string): Names;
}

export class NameTables {
  private readonly definitions: Definitions;
  private readonly links: NameLinks;

  constructor(definitions: Definitions, links: NameLinks) {
    this.definitions = definitions;
    this.links = links;
  }

  ofDefinition(id: string): Names {
    return this.of(this.definitions.get(id)!.schema) ?? {};
  }

  /** `undefined` where no key within the schema is renamed. */
  of(schema: Schema): Names | undefined {
    if (!holdsRenamed(schema, this.definitions)) return undefined;
    switch (schema.kind) {
      case "ref":
        return this.links.named(schema.id);
      case "object":
        return this.ofObject(schema);
      case "array": {
        const { prefix, items, contains } = schema;
        return {
          prefix: prefix[0] && prefix.map((item) => this.of(item) ?? {}),
          items: this.allOf([items, ...(contains ? [contains.schema] : [])]),
        } as NameRules;
      }
      case "union":
        return this.ofUnion(schema);
      default:
        return this.allOf(inPlaceChildrenOf(schema));
    }
  }

  private allOf(schemas: readonly Schema[]): Names | undefined {
    const all = schemas.flatMap((schema) => this.of(schema) ?? []);
    return all.length > 1 ? { all } : all[0];
  }

  private ofObject(schema: ObjectSchema): Names {
    const { wireNames, additional, patterns } = schema;
    const others = additional && this.of(additional);
    const properties = new Map<string, string | [string, Names]>(
      [...(wireNames ?? [])].map(([name, wire]) => [wire, name]),
    );
    for (const { name, schema: value } of schema.properties) {
      const inner = this.of(value);
      if (inner || others)
        properties.set(
          wireNames?.get(name) ?? name,
          inner ? [name, inner] : name,
        );
    }
    const byPattern = patterns.map(
      (one) => [one.pattern, this.of(one.schema)] as const,
    );
    const needsPatterns = others
      ? patterns.length > 0
      : byPattern.some(([, names]) => names);
    const dependents = this.allOf(inPlaceChildrenOf(schema));
    return {
      properties:
        properties.size > 0 ? Object.fromEntries(properties) : undefined,
      patterns: needsPatterns
        ? byPattern.map(([pattern, names]) => [pattern, names ?? {}])
        : undefined,
      others,
      all: dependents && [dependents],
    } as NameRules;
  }

  private ofUnion(schema: UnionSchema): Names | undefined {
    const { members, tag } = schema;
    const { types } = factsOf(this.definitions);
    const rivals = (["object", "array"] as const).map((type) =>
      members.filter((member) => types(member).includes(type)),
    );
    if (rivals.every(({ length }) => length < 2)) return this.allOf(members);
    const any = members.flatMap((member, index) => {
      if (!rivals.flat().includes(member)) return [];
      const when = tag ? tag.values[index]! : this.links.check(member);
      return [[when, this.of(member) ?? {}] as const];
    });
    if (!tag) return { any };
    return {
      tag: [wireNameIn(schema, tag.property, this.definitions), tag.property],
      any,
    };
  }
}

/** Renames values in the generator. */
export function liveRenaming(
  definitions: Definitions,
): (schema: Schema) => Renaming {
  const named = new Map<string, Names>();
  const tables: NameTables = new NameTables(definitions, {
    check: (schema) => wireCheck(schema, definitions),
    named(id) {
      if (!named.has(id)) named.set(id, () => tables.ofDefinition(id));
      return named.get(id)!;
    },
  });
  return (schema) => renamingOf(tables.of(schema) ?? {});
}
