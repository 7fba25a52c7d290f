import type { Report } from "../../diagnostics/diagnostic.js";
import type { Api } from "../../model/api.js";
import { Facts } from "../../model/facts.js";
import {
  ANY_OBJECT,
  intersectionOf,
  unionOf,
  UNKNOWN,
  type Definitions,
  type Discriminator,
  type Schema,
  type Tag,
  type TagValue,
  type UnionSchema,
} from "../../model/schema.js";
import { mapSchema } from "../../model/walk.js";
import { byText } from "../../names/words.js";
import { mapRoots } from "./slots.js";

/** The schema, for objects whose `property` is one of `values`. */
export function tagged(
  schema: Schema,
  property: string,
  values: readonly TagValue[],
): Schema {
  const tag: Schema = { kind: "enum", values, constant: true };
  const parts = schema.kind === "intersection" ? schema.members : [schema];
  return intersectionOf([
    ...parts,
    {
      ...ANY_OBJECT,
      properties: [{ name: property, schema: tag, required: true }],
    },
  ]);
}

function referencesOf(member: Schema): string[] {
  if (member.kind === "ref") return [member.id];
  return member.kind === "intersection"
    ? member.members.flatMap(referencesOf)
    : [];
}

/** The values that a discriminator gives a member: those mapped to it, else its name. */
export function discriminatorValues(
  member: Schema,
  { mapping }: Discriminator,
  definitions: Definitions,
): string[] {
  const ids = referencesOf(member);
  const mapped = mapping
    .filter(({ id }) => ids.includes(id))
    .map(({ value }) => value);
  if (mapped.length > 0) return mapped;
  const named = ids
    .map((id) => definitions.get(id)!)
    .filter(({ declared }) => declared);
  return named.length === 1 ? [named[0]!.name] : [];
}

function areApart(
  lists: readonly (readonly TagValue[] | undefined)[],
): lists is TagValue[][] {
  const values = lists.flat();
  return (
    lists.every((list) => list?.length) &&
    new Set(values).size === values.length
  );
}

class Tagger {
  private readonly definitions: Definitions;
  private readonly facts: Facts;
  private readonly report: Report;

  constructor(definitions: Definitions, report: Report) {
    this.definitions = definitions;
    this.facts = new Facts(definitions);
    this.report = report;
  }

  /** Makes each member enforce the values that the discriminator gives it, where its own do not tell it apart. */
  applyDiscriminator({ discriminator, ...union }: UnionSchema): UnionSchema {
    if (!discriminator) return union;
    const { property } = discriminator;
    const objects = union.members.filter((member) =>
      this.facts.types(member).includes("object"),
    );
    const declared = objects.map((member) =>
      this.declaredValues(member, property),
    );
    if (areApart(declared)) return union;
    const chosen = objects.map((member, index) => {
      const given = discriminatorValues(
        member,
        discriminator,
        this.definitions,
      ).map((value) => this.retyped(value, member, property));
      const own = declared[index];
      const shared = own?.filter((value) =>
        given.some((other) => String(other) === String(value)),
      );
      return shared?.length ? shared : (own ?? given);
    });
    if (!areApart(chosen)) {
      this.report({
        code: "invalid-discriminator",
        at: union.at!,
        message: `The values of \`${property}\` do not tell the members apart, so the discriminator is not used.`,
        mend: "Give each member a value of its own, with `const` or in `mapping`.",
      });
      return union;
    }
    const members = union.members.map((member) => {
      const index = objects.indexOf(member);
      return index < 0 || chosen[index]!.length === declared[index]?.length
        ? member
        : tagged(member, property, chosen[index]!);
    });
    return { ...union, members };
  }

  /** Finds the property that tells a union's objects apart, whether or not the spec names it. */
  findTag(union: UnionSchema): UnionSchema {
    const isObject = (member: Schema): boolean =>
      this.facts.types(member).join() === "object";
    const objects = union.members.filter(isObject);
    const others = union.members.filter((member) => !isObject(member));
    if (
      objects.length < 2 ||
      others.some((member) => this.facts.types(member).includes("object"))
    )
      return union;
    const isRequired = (name: string): boolean =>
      objects.every(
        (member) => this.facts.properties(member).get(name)?.required,
      );
    const [tag] = [...this.facts.properties(objects[0]!).keys()]
      .map((property) => ({
        property,
        values: objects.map((member) => this.declaredValues(member, property)),
      }))
      .filter(
        (candidate): candidate is { property: string; values: TagValue[][] } =>
          areApart(candidate.values),
      )
      .sort(
        (a, b) =>
          Number(isRequired(b.property)) - Number(isRequired(a.property)) ||
          byText(a.property, b.property),
      ) satisfies Tag[];
    if (!tag) return union;
    const exclusive = union.exclusive && !isRequired(tag.property);
    if (others.length === 0) return { ...union, tag, exclusive };
    return {
      ...union,
      members: [{ ...unionOf(objects), tag, exclusive }, ...others],
      exclusive: union.exclusive && !areTypesApart(others, this.facts),
    };
  }

  private declaredValues(
    member: Schema,
    property: string,
  ): TagValue[] | undefined {
    const values = this.facts.values(this.tagSchema(member, property));
    return values?.every((value) => typeof value !== "object")
      ? (values as TagValue[])
      : undefined;
  }

  /** A mapping's keys are text, also where the tag is a number or a boolean. */
  private retyped(value: string, member: Schema, property: string): TagValue {
    const types = this.facts.types(this.tagSchema(member, property));
    return !types.includes("string") &&
      /^(?:true|false|-?(?:0|[1-9]\d*))$/.test(value)
      ? (JSON.parse(value) as TagValue)
      : value;
  }

  private tagSchema(member: Schema, property: string): Schema {
    return this.facts.properties(member).get(property)?.schema ?? UNKNOWN;
  }
}

function areTypesApart(members: readonly Schema[], facts: Facts): boolean {
  const types = members.flatMap(facts.types);
  return new Set(types).size === types.length;
}

function mapUnions(api: Api, change: (union: UnionSchema) => UnionSchema): Api {
  return mapRoots(api, (root) =>
    mapSchema(root, (schema) =>
      schema.kind === "union" ? change(schema) : schema,
    ),
  );
}

export function applyDiscriminators(api: Api, report: Report): Api {
  const tagger = new Tagger(api.definitions, report);
  return mapUnions(api, (union) => tagger.applyDiscriminator(union));
}

export function findTags(api: Api, report: Report): Api {
  const tagger = new Tagger(api.definitions, report);
  return mapUnions(api, (union) => tagger.findTag(union));
}
