import { allOf, factsOf } from "../../model/facts.js";
import {
  ANY_OBJECT,
  listedMembers,
  OF_TYPE,
  unionOf,
  UNKNOWN,
  type ArraySchema,
  type Definitions,
  type ObjectSchema,
  type Property,
  type Schema,
  type Tag,
  type UnevaluatedSchema,
} from "../../model/schema.js";
import { holdsOwnScalars } from "../../model/revival.js";
import { holdsWithin } from "../../model/inventory.js";
import { appliedWith } from "../../model/walk.js";
import type { Check } from "../../runtime/checks/issues.js";
import type {
  Redaction,
  RedactionRules,
  UnionMember,
} from "../../runtime/server/redaction.js";
import type { Json } from "../../support/json.js";
import type { Defaults } from "./defaults.js";
import { unlessEmpty } from "../../support/collections.js";

export type Direction = "request" | "response";

export interface RedactionLinks {
  check(schema: Schema): Check;
  /** Stands for the redaction of a definition. */
  named(id: string, direction: Direction): Redaction;
  /** Stands for a function that gives a default as the program holds it. */
  value(value: Json, schema: Schema): () => unknown;
}

/** Which way values go, and how the module that is being written refers to things. */
export interface Way {
  readonly direction: Direction;
  readonly links: RedactionLinks;
}

type Test = (schema: Schema) => boolean;

function combined(
  redactions: readonly (Redaction | undefined)[],
): Redaction | undefined {
  const all = redactions.filter((redaction) => redaction !== undefined);
  return all.length > 1 ? { all } : all[0];
}

/** Whether an object says which keys it has. A name that only `required` gives does not. */
function listsKeys({
  properties,
  patterns,
  additional,
  withheld,
}: ObjectSchema): boolean {
  return (
    properties.some(({ schema }) => schema !== UNKNOWN) ||
    patterns.some(({ schema }) => schema.kind !== "never") ||
    additional?.kind === "never" ||
    withheld !== undefined
  );
}

function speaksOfKeys({
  properties,
  patterns,
  additional,
  withheld,
}: ObjectSchema): boolean {
  return (
    properties.length + patterns.length > 0 || Boolean(additional ?? withheld)
  );
}

/** Works out what of a value its schema declares. */
export class Redactions {
  private readonly definitions: Definitions;
  private readonly defaults: Defaults;
  private readonly holdsRules: Test;
  private readonly holdsSecrets: Test;
  private readonly dependsOnDirection: Test;

  constructor(definitions: Definitions, defaults: Defaults) {
    this.definitions = definitions;
    this.defaults = defaults;
    const hasSecretMembers: Test = (schema) =>
      schema.kind === "array"
        ? this.isWriteOnly(schema.items)
        : schema.kind === "object" &&
          [
            schema.additional,
            ...schema.patterns.map((rule) => rule.schema),
          ].some((one) => this.isWriteOnly(one));
    this.holdsRules = holdsWithin(
      definitions,
      (schema) =>
        (schema.kind === "object" && speaksOfKeys(schema)) ||
        schema.kind === "unevaluated" ||
        hasSecretMembers(schema),
    );
    this.holdsSecrets = holdsWithin(
      definitions,
      (schema) =>
        (schema.kind === "object" && schema.withheld !== undefined) ||
        hasSecretMembers(schema),
    );
    this.dependsOnDirection = holdsWithin(
      definitions,
      (schema) =>
        hasSecretMembers(schema) ||
        (schema.kind === "object" &&
          schema.properties.some((one) => defaults.of(one) !== undefined)),
    );
  }

  /** `undefined` where every value passes whole. */
  of(schema: Schema, way: Way): Redaction | undefined {
    const redaction = this.ofContainer(schema, way);
    const scalar = this.scalarCheckOf(schema, way);
    return scalar ? { scalar, all: redaction && [redaction] } : redaction;
  }

  private scalarCheckOf(schema: Schema, way: Way): Check | undefined {
    if (!holdsOwnScalars(schema, this.definitions)) return undefined;
    // One that breaks a rule is still no object to cut down.
    const bare = appliedWith(schema, this.definitions).flatMap(
      (one): Schema[] =>
        (one.kind === "string" || one.kind === "number") && one.scalar
          ? [{ ...OF_TYPE[one.kind], scalar: one.scalar }]
          : [],
    );
    return bare[0] && way.links.check(unionOf(bare));
  }

  private ofContainer(schema: Schema, way: Way): Redaction | undefined {
    if (!this.holdsRules(schema)) return undefined;
    switch (schema.kind) {
      case "ref": {
        const direction = this.dependsOnDirection(schema)
          ? way.direction
          : "response";
        return way.links.named(schema.id, direction);
      }
      case "object":
        return combined([
          this.object(schema, way),
          ...(schema.dependents ?? []).map(({ name, schema: then }) => {
            const properties = [{ name, schema: UNKNOWN, required: true }];
            return this.union(
              [allOf([{ ...ANY_OBJECT, properties }, then]), UNKNOWN],
              way,
            );
          }),
        ]);
      case "array":
        return this.array(schema, way);
      case "union":
        return this.union(listedMembers(schema), way, schema.tag);
      case "conditional":
        return this.union(
          [
            allOf([schema.if, schema.then]),
            allOf([{ kind: "not", schema: schema.if }, schema.else]),
          ],
          way,
        );
      case "unevaluated":
        return this.unevaluated(schema, way);
      case "intersection":
      case "typeless":
        return combined(schema.members.map((member) => this.of(member, way)));
      default:
        return undefined;
    }
  }

  /** The rules for a property, or for a parameter. */
  ofProperty(property: Property, way: Way): Redaction | undefined {
    const { schema } = property;
    if (schema.kind === "never") return { isSecret: true };
    const value =
      way.direction === "request" ? this.defaults.of(property) : undefined;
    if (value === undefined) return this.of(schema, way);
    const redaction = this.ofContainer(schema, way);
    return {
      scalar: this.scalarCheckOf(schema, way),
      default: way.links.value(value, schema),
      all: redaction && [redaction],
    };
  }

  private isWriteOnly(schema: Schema | undefined): boolean {
    return (
      schema !== undefined && factsOf(this.definitions).has("writeOnly", schema)
    );
  }

  /** For the members that have no name in the schema, and so cannot be listed in `omit`. */
  private unnamed(schema: Schema, way: Way): Redaction | undefined {
    const isSecret = way.direction === "response" && this.isWriteOnly(schema);
    return isSecret ? { isSecret } : this.of(schema, way);
  }

  private object(schema: ObjectSchema, way: Way): RedactionRules | undefined {
    if (!speaksOfKeys(schema)) return undefined;
    const { withheld, properties, patterns, additional } = schema;
    const isOpen = additional !== undefined && additional.kind !== "never";
    const members = listsKeys(schema)
      ? Object.fromEntries(
          properties.map((one) => [one.name, this.ofProperty(one, way) ?? {}]),
        )
      : undefined;
    const byPattern = patterns.map(
      ({ pattern, schema }): [RegExp, Redaction] => [
        pattern,
        schema.kind === "never"
          ? { isSecret: true }
          : (this.unnamed(schema, way) ?? {}),
      ],
    );
    return {
      members,
      required: members
        ? undefined
        : unlessEmpty(properties.map(({ name }) => name)),
      patterns: unlessEmpty(byPattern),
      others: isOpen ? (this.unnamed(additional, way) ?? {}) : undefined,
      omit: withheld,
    };
  }

  private array(
    { prefix, items, contains }: ArraySchema,
    way: Way,
  ): RedactionRules {
    const matching = contains && this.union([contains.schema, UNKNOWN], way);
    return {
      prefix: unlessEmpty(prefix.map((item) => this.of(item, way) ?? {})),
      items: combined([this.unnamed(items, way), matching]),
    };
  }

  /** The keys that other keywords evaluate are left to their rules. */
  private unevaluated(
    { of, schema, evaluations }: UnevaluatedSchema,
    way: Way,
  ): RedactionRules | undefined {
    if (schema.kind === "never")
      return of === "object" ? { members: {} } : undefined;
    const rest = this.unnamed(schema, way) ?? {};
    if (of === "array") {
      const lengths = evaluations.map(({ keys }) =>
        keys.kind === "number" ? keys.exclusiveMaximum! : 0,
      );
      return {
        prefix: Array.from({ length: Math.max(0, ...lengths) }, () => ({})),
        items: rest,
      };
    }
    const names = evaluations.flatMap(({ keys }) =>
      keys.kind === "enum" ? keys.values : [],
    );
    const patterns = evaluations.flatMap(({ keys }) =>
      keys.kind === "string" ? keys.pattern! : [],
    );
    return {
      members: Object.fromEntries(names.map((name) => [name, {}])),
      patterns: unlessEmpty(patterns.map((pattern) => [pattern, {}] as const)),
      others: rest,
    };
  }

  private union(
    members: readonly Schema[],
    way: Way,
    tag?: Tag,
  ): Redaction | undefined {
    const facts = factsOf(this.definitions);
    const any: UnionMember[] = [];
    let isFreeForm = false;
    for (const [index, member] of members.entries()) {
      const redaction = this.ofContainer(member, way);
      if (!redaction) {
        isFreeForm ||= facts
          .types(member)
          .some((type) => type === "object" || type === "array");
        continue;
      }
      const is = tag?.values[index] ?? [];
      const isTagged =
        is.length > 0 && facts.properties(member).get(tag!.property)?.required;
      any.push({
        when: isTagged ? { tag: tag!.property, is } : way.links.check(member),
        redaction,
        hasSecrets: this.holdsSecrets(member) || undefined,
      });
    }
    if (any.length === 0) return undefined;
    return any.length === 1 && !isFreeForm
      ? any[0]!.redaction
      : { any, isFreeForm: isFreeForm || undefined };
  }
}
