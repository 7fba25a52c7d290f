import { JSON_TYPES, type Json, type JsonType } from "../support/json.js";
import { commonTypes, commonValues, ownTypes, ownValues } from "./atoms.js";
import { isRevived } from "./revival.js";
import {
  intersectionOf,
  type Definitions,
  type Property,
  type Schema,
} from "./schema.js";

export type Access = "readOnly" | "writeOnly";

/** The kinds whose facts take more work than looking them up does. */
const COMPOSITE = new Set(["ref", "union", "intersection", "object"]);

export function memoised<T>(
  work: (schema: Schema) => T,
): (schema: Schema) => T {
  const known = new Map<Schema, T>();
  return (schema) => {
    if (!COMPOSITE.has(schema.kind)) return work(schema);
    if (!known.has(schema)) known.set(schema, work(schema));
    return known.get(schema) as T;
  };
}

/** What can be said of every value of a schema, through references and composition. */
export class Facts {
  private readonly definitions: Definitions;

  constructor(definitions: Definitions) {
    this.definitions = definitions;
  }

  /** The JSON types that a value may have. */
  readonly types: (schema: Schema) => readonly JsonType[] = memoised(
    (schema) => {
      switch (schema.kind) {
        case "ref":
          return this.types(this.target(schema.id));
        case "union":
          return JSON_TYPES.filter((type) =>
            schema.members.some((member) => this.types(member).includes(type)),
          );
        case "intersection":
          return commonTypes(schema.members, this.types);
        default:
          return ownTypes(schema);
      }
    },
  );

  /** A list that holds every possible value, where the spec gives one. */
  readonly values: (schema: Schema) => readonly Json[] | undefined = memoised(
    (schema) => {
      switch (schema.kind) {
        case "ref":
          return this.values(this.target(schema.id));
        case "union": {
          const lists = schema.members.map(this.values);
          return lists.includes(undefined)
            ? undefined
            : [...new Set(lists.flatMap((list) => list!))];
        }
        case "intersection":
          return commonValues(schema.members, this.values);
        default:
          return ownValues(schema);
      }
    },
  );

  /** The properties that are declared for every object that matches. */
  readonly properties: (schema: Schema) => ReadonlyMap<string, Property> =
    memoised((schema) => {
      switch (schema.kind) {
        case "object":
          return new Map(
            schema.properties.map((property) => [property.name, property]),
          );
        case "ref":
          return this.properties(this.target(schema.id));
        case "typeless":
        case "intersection":
          return this.propertiesOfAll(schema.members);
        case "union":
          return this.propertiesOfAny(
            schema.members.filter((member) =>
              this.types(member).includes("object"),
            ),
          );
        default:
          return new Map();
      }
    });

  propertiesOfAll(schemas: readonly Schema[]): ReadonlyMap<string, Property> {
    return mergedProperties(
      schemas.flatMap((schema) => [...this.properties(schema).values()]),
    );
  }

  /** Whether a property with this schema is `readOnly`, or `writeOnly`. */
  has(access: Access, schema: Schema): boolean {
    return this.accesses[access](schema);
  }

  /** Whether the value itself is a `Date` or a `bigint`. */
  readonly isRevived: (schema: Schema) => boolean = memoised((schema) => {
    if (schema.kind === "ref") return this.isRevived(this.target(schema.id));
    if (schema.kind !== "union" && schema.kind !== "intersection")
      return isRevived(schema);
    return schema.members.some(this.isRevived);
  });

  /** Whether `null` is sure to pass. `types` says only that it may. */
  readonly allowsNull: (schema: Schema) => boolean = memoised((schema) => {
    if (schema.kind === "ref") return this.allowsNull(this.target(schema.id));
    if (schema.kind === "intersection")
      return schema.members.every(this.allowsNull);
    if (schema.kind === "union")
      return !schema.exclusive && schema.members.some(this.allowsNull);
    return schema.kind === "enum"
      ? schema.values.includes(null)
      : ["null", "unknown", "typeless"].includes(schema.kind);
  });

  private readonly accesses = {
    readOnly: memoised((schema) => this.findAccess("readOnly", schema)),
    writeOnly: memoised((schema) => this.findAccess("writeOnly", schema)),
  };

  private findAccess(access: Access, schema: Schema): boolean {
    const stated = schema.notes?.[access];
    if (stated !== undefined) return stated;
    if (schema.kind === "ref") return this.has(access, this.target(schema.id));
    if (schema.kind === "intersection")
      return schema.members.some((member) => this.has(access, member));
    if (schema.kind !== "union") return false;
    const members = schema.members.filter(({ kind }) => kind !== "null");
    return (
      members.length > 0 && members.every((member) => this.has(access, member))
    );
  }

  private propertiesOfAny(
    schemas: readonly Schema[],
  ): ReadonlyMap<string, Property> {
    const [first, ...others] = schemas.map(this.properties);
    if (!first || others.length === 0) return first ?? new Map();
    const shared = [...first.keys()].filter((name) =>
      others.every((other) => other.has(name)),
    );
    return new Map(
      shared.map((name) => {
        const each = [first, ...others].map((properties) =>
          properties.get(name)!,
        );
        const members = [...new Set(each.map(({ schema }) => schema))];
        const schema: Schema =
          members.length === 1
            ? members[0]!
            : { kind: "union", members, exclusive: false };
        return [
          name,
          { name, schema, required: each.every(({ required }) => required) },
        ];
      }),
    );
  }

  private target(id: string): Schema {
    return this.definitions.get(id)!.schema;
  }
}

/** What all of these ask. It is flat, so that a base that is reached by many ways counts once. Notes are kept. */
export function allOf(members: readonly Schema[]): Schema {
  const parts = members
    .flatMap((one) =>
      one.kind === "intersection" && !one.notes ? one.members : one,
    )
    .filter(({ kind, notes }) => kind !== "unknown" || notes);
  const distinct = new Map(
    parts.map((part) => [
      part.kind === "ref" && !part.notes ? part.id : part,
      part,
    ]),
  );
  return intersectionOf([...distinct.values()]);
}

/** A property that two members of an intersection both declare. */
export function bothProperties(a: Property, b: Property): Property {
  return {
    name: a.name,
    required: a.required || b.required,
    schema: a.schema === b.schema ? a.schema : allOf([a.schema, b.schema]),
  };
}

/** The properties that the members of an intersection declare, each once. */
export function mergedProperties(
  properties: readonly Property[],
): ReadonlyMap<string, Property> {
  const all = new Map<string, Property>();
  for (const property of properties) {
    const known = all.get(property.name);
    all.set(property.name, known ? bothProperties(known, property) : property);
  }
  return all;
}

const shared = new WeakMap<Definitions, Facts>();

/** The facts of a finished model, which its readers share so that each is worked out once. */
export function factsOf(definitions: Definitions): Facts {
  const facts = shared.get(definitions) ?? new Facts(definitions);
  shared.set(definitions, facts);
  return facts;
}
