import type { Facts } from "../../model/facts.js";
import { JSON_TYPES, jsonTypeOf, type JsonType } from "../../support/json.js";
import { isUnconstrained } from "../../model/keywords.js";
import {
  intersectionOf,
  NEVER,
  NULL,
  OF_TYPE,
  unionOf,
  type RefSchema,
  type Schema,
} from "../../model/schema.js";
import { isScalar, merge } from "./merge.js";
import { inform, jointNotes, overridesBase } from "./overlaps.js";
import { shareRevival } from "./revived.js";
import { simplifyEnum, simplifyUnion } from "./unions.js";

/** What an intersection needs to know of the schemas that it refers to. */
export interface Surroundings {
  readonly facts: Facts;
  /** The simplified schema behind a reference, however many steps away. Any other schema is its own. */
  target(schema: Schema): Schema;
  /** Whether each value of a schema, apart from `null`, is also one of this definition. */
  extends(schema: Schema, baseId: string): boolean;
}

/** Past this many repeated bases in a diamond of `allOf`, the bases are copied in, each once. */
const MOST_REPEATS = 32;

function flatten(members: readonly Schema[]): Schema[] {
  return members.flatMap((member) =>
    member.kind === "intersection" ? flatten(member.members) : [member],
  );
}

function isScalarLike(schema: Schema): boolean {
  return schema.kind === "union"
    ? schema.members.every(isScalar)
    : isScalar(schema);
}

/** Makes `allOf` a real intersection. References stay, as base types, unless that would give a wrong type. */
export class Intersector {
  private readonly around: Surroundings;
  private readonly facts: Facts;

  constructor(around: Surroundings) {
    this.around = around;
    this.facts = around.facts;
  }

  /** The members are simplified. Without `expand`, nothing is copied out of a referenced object. */
  intersect(written: readonly Schema[], expand: boolean): Schema {
    const parts = flatten(written);
    const notes = jointNotes([...written, ...parts], this.facts);
    const result = this.combine(
      this.withoutImplied(parts.filter(({ kind }) => kind !== "unknown")),
      expand,
    );
    return notes ? { ...result, notes: { ...result.notes, ...notes } } : result;
  }

  /** Drops a reference that another one repeats or extends. */
  private withoutImplied(parts: readonly Schema[]): Schema[] {
    const references = parts.filter((part) => part.kind === "ref");
    const isImplied = (base: RefSchema): boolean =>
      references.some(
        (other) =>
          other.id !== base.id &&
          this.around.extends(other, base.id) &&
          (!this.facts.types(other).includes("null") ||
            this.facts.allowsNull(base)),
      );
    return [...new Set(parts)].filter(
      (part) =>
        part.kind !== "ref" ||
        (part === references.find(({ id }) => id === part.id) &&
          !isImplied(part)),
    );
  }

  private combine(parts: readonly Schema[], expand: boolean): Schema {
    if (parts.length < 2) return intersectionOf(parts);
    const types = this.facts.types(intersectionOf(parts));
    if (types.length === 0) return NEVER;
    const telling = parts.filter((part) => !isUnconstrained(part));
    if (
      telling.length === 1 &&
      this.facts.types(telling[0]!).length === types.length
    )
      return telling[0]!;

    const inlinesObjects =
      expand && (overridesBase(parts, this.facts) || this.repeatsBases(parts));
    const opened = [
      ...new Set(
        flatten(
          parts.flatMap((part) => this.open(part, expand, inlinesObjects)),
        ),
      ),
    ];
    if (
      types.length > 1 &&
      types.length < JSON_TYPES.length &&
      this.splitsByType(opened, types)
    ) {
      const members = types.map((type) =>
        this.combine([OF_TYPE[type], ...opened], expand),
      );
      return simplifyUnion(unionOf(members), this.facts);
    }
    const members = shareRevival(
      this.mergeAll(flatten(opened.map((part) => this.narrow(part, types)))),
    );
    if (members.some(({ kind }) => kind === "never")) return NEVER;
    const informed = expand
      ? members.map((member) =>
          inform(
            member,
            members.filter((other) => other !== member),
            this.facts,
          ),
        )
      : members;
    // A bare type adds nothing beside a member that has the type already.
    const needed = informed.filter((member) => !isUnconstrained(member));
    return intersectionOf(
      this.facts.types(intersectionOf(needed)).length === types.length &&
        needed.length > 0
        ? needed
        : informed,
    );
  }

  /** Whether bases are reached by so many ways that each reader of the model would take exponential time. */
  private repeatsBases(parts: readonly Schema[]): boolean {
    if (parts.filter(({ kind }) => kind === "ref").length < 2) return false;
    const reached = parts.flatMap((part) => this.open(part, true, true));
    return reached.length - new Set(reached).size > MOST_REPEATS;
  }

  /** Whether the parts are best combined one type at a time, as nullable ones are. */
  private splitsByType(
    parts: readonly Schema[],
    types: readonly JsonType[],
  ): boolean {
    const isNullable =
      types.length === 2 && parts.every((part) => this.facts.allowsNull(part));
    return (
      (isNullable && parts.some((part) => part.kind !== "ref")) ||
      parts.every((part) => isScalarLike(part) || part.kind === "typeless")
    );
  }

  /** Replaces a reference with its target, where TypeScript's `&` would not give the right type. */
  private open(
    part: Schema,
    expand: boolean,
    inlinesObjects: boolean,
  ): Schema[] {
    const target = this.around.target(part);
    const isLoose =
      target.kind === "array" ||
      this.facts.types(target).length === JSON_TYPES.length;
    if (
      part.kind !== "ref" ||
      !(isScalarLike(target) || (expand && isLoose) || inlinesObjects)
    )
      return [part];
    return flatten([target]).flatMap((inner) =>
      this.open(inner, expand, inlinesObjects),
    );
  }

  /** The schema as it applies to values of these types. */
  private narrow(schema: Schema, types: readonly JsonType[]): Schema {
    const own = this.facts.types(schema);
    if (own.every((type) => types.includes(type))) return schema;
    if (!own.some((type) => types.includes(type))) return NEVER;
    if (
      types.length === 1 &&
      types[0] === "null" &&
      this.facts.allowsNull(schema)
    )
      return NULL;
    switch (schema.kind) {
      case "unknown":
      case "typeless": {
        const members = schema.kind === "typeless" ? schema.members : [];
        const narrowed = types.map(
          (type) => members.find(({ kind }) => kind === type) ?? OF_TYPE[type],
        );
        return {
          ...simplifyUnion(unionOf(narrowed), this.facts),
          notes: schema.notes,
          at: schema.at,
        };
      }
      case "enum":
        return simplifyEnum({
          ...schema,
          values: schema.values.filter((value) =>
            types.includes(jsonTypeOf(value)),
          ),
        });
      case "union":
        return simplifyUnion(
          {
            ...schema,
            members: schema.members.map((member) => this.narrow(member, types)),
          },
          this.facts,
        );
      case "intersection":
        return this.combine(
          schema.members.map((member) => this.narrow(member, types)),
          false,
        );
      case "not":
        return { ...schema, schema: this.narrow(schema.schema, types) };
      case "conditional":
        return {
          ...schema,
          if: this.narrow(schema.if, types),
          then: this.narrowBranch(schema.then, types),
          else: this.narrowBranch(schema.else, types),
        };
      default:
        return schema;
    }
  }

  private narrowBranch(schema: Schema, types: readonly JsonType[]): Schema {
    return schema.kind === "unknown" ? schema : this.narrow(schema, types);
  }

  private mergeAll(parts: readonly Schema[]): Schema[] {
    const members: Schema[] = [];
    for (const part of parts) {
      const isMerged = members.some((member, index) => {
        const merged = merge(member, part);
        if (merged) members[index] = { ...merged, at: member.at ?? part.at };
        return merged;
      });
      if (!isMerged) members.push(part);
    }
    return members;
  }
}
