import { needsEncoding, scalarOf } from "../../model/revival.js";
import type { Codec } from "../../runtime/checks/codec.js";
import type { Scalar } from "../../runtime/checks/own-scalars.js";
import type { Json } from "../../support/json.js";
import {
  keywordsIn,
  type FollowedName,
  type PerApplicator,
} from "../../model/keywords.js";
import {
  isTyped,
  type ArraySchema,
  listedMembers,
  type Definitions,
  type Example,
  type ObjectSchema,
  type OwnScalar,
  type Schema,
  type TypedSchema,
} from "../../model/schema.js";
import { type Check } from "../../runtime/checks/issues.js";
import type { Keywords, Recipe } from "../../runtime/mock/recipe.js";
import { heightsIn } from "../../model/heights.js";
import { isUsable, specExamples, type ExamplePolicy } from "./examples.js";

/** What a recipe refers to: live values in the generator, source text for a generated file. */
export interface Links {
  factory(id: string): Recipe;
  check(schema: Schema): Check;
  /** An example as the program holds it. */
  example(value: Json, schema: Schema): unknown;
  scalar(scalar: OwnScalar): Scalar;
  /** Absent where values are not sent. */
  codec?(schema: Schema): Codec;
}

/** Leaves out what is absent, and writes a bare type as its name. */
function compact(keywords: Keywords): Recipe {
  const present = Object.entries(keywords).filter(
    ([, value]) => value !== undefined,
  );
  if (present.length === 0) return "unknown";
  return present.length === 1 && keywords.type
    ? keywords.type
    : Object.fromEntries(present);
}

function asKeywords(recipe: Recipe): Keywords {
  if (recipe === "unknown") return {};
  if (recipe === "never" || typeof recipe === "function")
    return { allOf: [recipe] };
  return typeof recipe === "string" ? { type: recipe } : recipe;
}

function nonEmpty<T>(list: readonly T[] | undefined): readonly T[] | undefined {
  return list?.length ? list : undefined;
}

/** The return type compiles only while the builder knows each keyword that the table says it follows. */
function followedKeywords(schema: TypedSchema): Pick<Keywords, FollowedName> {
  return Object.fromEntries(
    keywordsIn(schema)
      .filter(([{ mock }]) => mock === "followed")
      .map(([{ name }, value]) => [name, value]),
  );
}

/** Whether a value that follows a recipe's keywords may still break the schema. */
function needsCheck(schema: Schema): boolean {
  if (
    isTyped(schema) &&
    keywordsIn(schema).some(([{ mock }]) => mock === "tested")
  )
    return true;
  switch (schema.kind) {
    case "intersection":
    case "not":
    case "conditional":
    case "unevaluated":
      return true;
    case "union":
      return schema.exclusive;
    case "typeless":
      return schema.members.some(needsCheck);
    case "string":
      return (
        !!schema.scalar || (schema.formatAsserted === true && !schema.date)
      );
    case "number":
      return !!schema.scalar;
    case "array":
      return schema.contains?.max !== undefined;
    case "object":
      return (
        schema.patterns.length > 0 || nonEmpty(schema.dependents) !== undefined
      );
    default:
      return false;
  }
}

const heights = new WeakMap<Definitions, (schema: Schema) => number>();

/** Turns the model's schemas into the recipes that values are built from. */
export class Recipes {
  private readonly definitions: Definitions;
  private readonly links: Links;
  private readonly examplesOf: ExamplePolicy;
  private readonly heightOf: (schema: Schema) => number;

  constructor(
    definitions: Definitions,
    links: Links,
    examplesOf = specExamples,
  ) {
    this.examplesOf = examplesOf;
    this.definitions = definitions;
    this.links = links;
    this.heightOf = heights.get(definitions) ?? heightsIn(definitions);
    heights.set(definitions, this.heightOf);
  }

  /** The recipe of a definition. Its factory brings the check. */
  ofDefinition(id: string): Recipe {
    const { schema } = this.definitions.get(id)!;
    if (this.heightOf(schema) === Infinity) return "never";
    return this.complete(schema, [], false);
  }

  /** A recipe that carries its check. `examples` come before the schema's own. */
  checked(schema: Schema, examples: readonly Example[] = []): Recipe {
    return this.complete(schema, examples, true);
  }

  /** `undefined` where a value is sent as it is. */
  codec(schema: Schema): Codec | undefined {
    return needsEncoding(schema, this.definitions)
      ? this.links.codec?.(schema)
      : undefined;
  }

  private of(schema: Schema): Recipe {
    return this.complete(schema, [], needsCheck(schema));
  }

  /** The bare recipe, with the first valid example and, where asked, the check. */
  private complete(
    schema: Schema,
    examples: readonly Example[],
    checked: boolean,
  ): Recipe {
    const bare = this.bare(schema);
    const example = this.examplesOf(schema, examples).find((value) =>
      isUsable(value, schema, this.definitions),
    );
    if (example === undefined && (!checked || schema.kind === "ref"))
      return bare;
    return compact({
      ...asKeywords(bare),
      check: checked ? this.links.check(schema) : undefined,
      example:
        example === undefined ? undefined : this.links.example(example, schema),
    });
  }

  private bare(schema: Schema): Recipe {
    switch (schema.kind) {
      case "ref":
        return this.links.factory(schema.id);
      case "enum":
        return { enum: schema.values };
      case "number":
        return compact({
          type: schema.integer ? "integer" : "number",
          ...this.keywords(schema),
        });
      case "string":
      case "array":
      case "object":
        return compact({ type: schema.kind, ...this.keywords(schema) });
      case "typeless":
        return compact(
          Object.assign(
            {},
            ...schema.members.map((member) => this.keywords(member)),
          ),
        );
      case "union": {
        const members = this.shallowestFirst(listedMembers(schema)).map(
          (member) => this.of(member),
        );
        return schema.exclusive ? { oneOf: members } : { anyOf: members };
      }
      case "intersection":
        return { allOf: schema.members.map((member) => this.of(member)) };
      case "not":
        return { not: this.of(schema.schema) };
      case "conditional": {
        const condition = this.of(schema.if);
        const met = { allOf: [condition, this.of(schema.then)] };
        const unmet = { not: condition, allOf: [this.of(schema.else)] };
        return {
          anyOf:
            this.heightOf(schema.else) < this.heightOf(schema.then)
              ? [unmet, met]
              : [met, unmet],
        };
      }
      case "unevaluated":
        return "unknown";
      default:
        return schema.kind;
    }
  }

  private shallowestFirst(members: readonly Schema[]): Schema[] {
    const heights = members.map(this.heightOf);
    const first = heights.indexOf(Math.min(...heights));
    return [
      ...members.slice(first, first + 1),
      ...members.filter((_, index) => index !== first),
    ];
  }

  private keywords(schema: TypedSchema): Keywords {
    const followed = followedKeywords(schema);
    const scalar = scalarOf(schema);
    if (scalar) return { ...followed, as: this.links.scalar(scalar) };
    switch (schema.kind) {
      case "string":
        return { ...followed, as: schema.date ? "Date" : undefined };
      case "number":
        return { ...followed, as: schema.bigint ? "bigint" : undefined };
      case "array":
        return Object.assign(
          {},
          ...Object.values(this.arrayKeywords(schema)),
          followed,
        );
      case "object":
        return Object.assign(
          {},
          ...Object.values(this.objectKeywords(schema)),
          followed,
        );
    }
  }

  private arrayKeywords({
    prefix,
    items,
    contains,
  }: ArraySchema): PerApplicator<"array", Keywords> {
    const isAnyItem = items.kind === "unknown" && !items.notes?.examples;
    return {
      prefix: { prefixItems: nonEmpty(prefix)?.map((item) => this.of(item)) },
      items: isAnyItem ? {} : { items: this.of(items) },
      contains: {
        contains: contains && this.checked(contains.schema),
        minContains: contains?.min === 1 ? undefined : contains?.min,
      },
    };
  }

  private objectKeywords(
    schema: ObjectSchema,
  ): PerApplicator<"object", Keywords> {
    const properties = (required: boolean): Keywords["required"] => {
      const chosen = nonEmpty(
        schema.properties.filter((property) => property.required === required),
      );
      return (
        chosen &&
        Object.fromEntries(
          chosen.map(({ name, schema }) => [name, this.of(schema)]),
        )
      );
    };
    const { additional, propertyNames } = schema;
    return {
      properties: { required: properties(true), optional: properties(false) },
      patterns: {
        patternProperties: nonEmpty(schema.patterns)?.map(
          ({ pattern, schema }) => [pattern, this.of(schema)],
        ),
      },
      additional:
        additional && additional.kind !== "unknown"
          ? { additionalProperties: this.of(additional) }
          : {},
      propertyNames: { propertyNames: propertyNames && this.of(propertyNames) },
      // Either the property is there with all that depends on it, or it is left out.
      dependents: {
        allOf: nonEmpty(schema.dependents)?.map(({ name, schema }) => ({
          anyOf: [
            { required: { [name]: "unknown" }, allOf: [this.of(schema)] },
            { optional: { [name]: "never" } },
          ],
        })),
      },
    };
  }
}
