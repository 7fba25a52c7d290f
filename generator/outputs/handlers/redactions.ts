import { alternativesOf, propertiesOf } from "../../model/alternatives.js";
import { factsOf } from "../../model/facts.js";
import {
  intersectionOf,
  unionOf,
  type ArraySchema,
  type Definitions,
  type ObjectSchema,
  type Schema,
  type UnionSchema,
} from "../../model/schema.js";
import { holdsWithin, inPlaceChildrenOf } from "../../model/walk.js";
import type { Check } from "../../runtime/checks/issues.js";
import type {
  Redaction,
  RedactionRules,
} from "../../runtime/server/redaction.js";

interface Links {
  check(schema: Schema): Check;
  /** Stands for the redaction of a definition, which `redaction` makes. */
  named(id: string, redaction: () => Redaction): Redaction;
}

const secretTests = new WeakMap<Definitions, (schema: Schema) => boolean>();

function isSecret(
  schema: Schema | undefined,
  definitions: Definitions,
): boolean {
  return schema !== undefined && factsOf(definitions).has("writeOnly", schema);
}

/** Whether any of the schema's own properties or items is `writeOnly`. */
function hasSecrets(schema: Schema, definitions: Definitions): boolean {
  if (schema.kind === "array") return isSecret(schema.items, definitions);
  if (schema.kind !== "object") return false;
  return (
    schema.withheld !== undefined ||
    isSecret(schema.additional, definitions) ||
    schema.patterns.some((rule) => isSecret(rule.schema, definitions))
  );
}

function holdsSecrets(schema: Schema, definitions: Definitions): boolean {
  const test =
    secretTests.get(definitions) ??
    holdsWithin(definitions, (part) => hasSecrets(part, definitions));
  secretTests.set(definitions, test);
  return test(schema);
}

function combined(redactions: readonly (Redaction | undefined)[]): Redaction {
  const all = redactions.filter((redaction) => redaction !== undefined);
  return all.length === 1 ? all[0]! : { all };
}

/** Works out where the values of response schemas hold `writeOnly` properties. */
export class Redactions {
  private readonly definitions: Definitions;
  private readonly links: Links;

  constructor(definitions: Definitions, links: Links) {
    this.definitions = definitions;
    this.links = links;
  }

  /** `undefined` where there is nothing to leave out. */
  of(schema: Schema): Redaction | undefined {
    if (!holdsSecrets(schema, this.definitions)) return undefined;
    switch (schema.kind) {
      case "ref":
        return this.links.named(schema.id, () =>
          this.of(this.definitions.get(schema.id)!.schema)!,
        );
      case "object":
        return combined([this.object(schema), ...this.inPlace(schema)]);
      case "array":
        return this.array(schema);
      case "union":
        return combined(
          schema.members.map((member) => this.member(member, schema)),
        );
      case "unevaluated":
        return combined([
          { others: this.of(schema.schema) },
          ...this.inPlace(schema),
        ]);
      case "not":
        return undefined;
      default:
        return combined(this.inPlace(schema));
    }
  }

  private inPlace(schema: Schema): (Redaction | undefined)[] {
    return inPlaceChildrenOf(schema).map((child) => this.of(child));
  }

  /** For the members that have no name in the schema, and so cannot be listed in `omit`. */
  private unnamed(schema: Schema | undefined): Redaction | undefined {
    if (isSecret(schema, this.definitions)) return { isSecret: true };
    return schema && this.of(schema);
  }

  /** The rules for the members that have a name or an index, and for all others. */
  private members(
    named: readonly (readonly [string, Schema])[],
    rest: Schema | undefined,
  ): RedactionRules {
    const members = named
      .map(([key, schema]) => [key, this.of(schema)])
      .filter(([, redaction]) => redaction);
    const others = this.unnamed(rest);
    return {
      members: members.length > 0 ? Object.fromEntries(members) : undefined,
      others,
      declared:
        others && named.length > 0 ? named.map(([key]) => key) : undefined,
    };
  }

  private object({
    withheld,
    properties,
    patterns,
    additional,
  }: ObjectSchema): Redaction {
    const rules = this.members(
      properties.map(({ name, schema }) => [name, schema]),
      additional,
    );
    const byPattern = patterns.flatMap(({ pattern, schema }) => {
      // An empty rule keeps that of the others from the keys of this pattern.
      const redaction = this.unnamed(schema) ?? (rules.others && {});
      return redaction ? [[pattern, redaction] as const] : [];
    });
    return {
      omit: withheld,
      ...rules,
      patterns: byPattern.length > 0 ? byPattern : undefined,
    };
  }

  private array({ prefix, items, contains }: ArraySchema): Redaction {
    const rest = contains ? intersectionOf([items, contains.schema]) : items;
    return this.members(
      prefix.map((item, index) => [String(index), item]),
      rest,
    );
  }

  /**
   * The rules of one member apply to every value of a union, so that a value that fits no member leaks nothing.
   * The exception is a value of another member, in which a property of the same name is no secret.
   */
  private member(
    member: Schema,
    { members }: UnionSchema,
  ): Redaction | undefined {
    const redaction = this.of(member);
    if (!redaction) return undefined;
    const rivals = members.filter(
      (other) => other !== member && this.overlaps(member, other),
    );
    if (rivals.length === 0) return redaction;
    const isRivalOnly = intersectionOf([
      unionOf(rivals),
      { kind: "not", schema: member },
    ]);
    return { unless: this.links.check(isRivalOnly), all: [redaction] };
  }

  /** Whether `other` declares something that the rules of `member` would touch. */
  private overlaps(member: Schema, other: Schema): boolean {
    const { definitions } = this;
    const isList = (schema: Schema): boolean =>
      factsOf(definitions).types(schema).includes("array");
    if (isList(member) && isList(other)) return true;
    const touched = alternativesOf(member, definitions).flatMap(
      (alternative) => [
        ...alternative.schemas.flatMap(
          (schema) => (schema.kind === "object" && schema.withheld) || [],
        ),
        ...propertiesOf(alternative)
          .filter(({ schema }) => holdsSecrets(schema, definitions))
          .map(({ name }) => name),
      ],
    );
    return alternativesOf(other, definitions)
      .flatMap(propertiesOf)
      .some(({ name }) => touched.includes(name));
  }
}
