import { wireCheck } from "../checks/evaluate.js";
import type { Json } from "../model/json.js";
import { holdsDates } from "../model/revival.js";
import type {
  ArraySchema,
  Definitions,
  Example,
  ObjectSchema,
  Schema,
  TypedSchema,
} from "../model/schema.js";
import { responseIssues, type Check } from "../runtime/checks/issues.js";
import type { Keywords, Shape } from "../runtime/mock/shape.js";
import { isDateTime } from "../runtime/checks/time-formats.js";
import { heightsIn } from "./heights.js";

/** What a shape refers to: live values for the server, source text for a generated file. */
export interface Links {
  factory(id: string): Shape;
  check(schema: Schema): Check;
  /** An example as the program holds it. */
  example(value: Json, schema: Schema): unknown;
}

/** Leaves out what is absent or empty, and writes a bare type as its name. */
function tidy(keywords: Keywords): Shape {
  const said = Object.entries(keywords).filter(
    ([, value]) => value !== undefined,
  );
  if (said.length === 0) return "unknown";
  return said.length === 1 && keywords.type
    ? keywords.type
    : Object.fromEntries(said);
}

function spread(shape: Shape): Keywords {
  if (shape === "unknown") return {};
  if (shape === "never" || typeof shape === "function")
    return { allOf: [shape] };
  return typeof shape === "string" ? { type: shape } : shape;
}

function some<T>(list: readonly T[] | undefined): readonly T[] | undefined {
  return list?.length ? list : undefined;
}

/** Whether a value that follows a shape's keywords may still break the schema. */
function needsCheck(schema: Schema): boolean {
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
      return schema.formatAsserted === true && !schema.date;
    case "array":
      return schema.contains?.max !== undefined;
    case "object":
      return (
        schema.patterns.length > 0 || some(schema.dependents) !== undefined
      );
    default:
      return false;
  }
}

/** A value as it is sent once its date-times have become `Date`s, which a pattern may refuse. */
function asDatesWrite(value: Json): unknown {
  return JSON.parse(JSON.stringify(value), (_key, member: unknown) =>
    typeof member === "string" && isDateTime(member)
      ? (new Date(member).toJSON() ?? member)
      : member,
  );
}

/** Turns the model's schemas into the shapes that values are built from. */
export class Shapes {
  private readonly definitions: Definitions;
  private readonly links: Links;
  private readonly heightOf: (schema: Schema) => number;

  constructor(definitions: Definitions, links: Links) {
    this.definitions = definitions;
    this.links = links;
    this.heightOf = heightsIn(definitions);
  }

  /** The shape of a definition. Its factory brings the check. */
  ofDefinition(id: string): Shape {
    const { schema } = this.definitions.get(id)!;
    if (this.heightOf(schema) === Infinity) return "never";
    return this.dressed(schema, [], false);
  }

  /** A shape that carries its check. `examples` come before the schema's own. */
  checked(schema: Schema, examples: readonly Example[] = []): Shape {
    return this.dressed(schema, examples, true);
  }

  private of(schema: Schema): Shape {
    return this.dressed(schema, [], needsCheck(schema));
  }

  private dressed(
    schema: Schema,
    examples: readonly Example[],
    checked: boolean,
  ): Shape {
    const bare = this.bare(schema);
    const valid = [...examples, ...(schema.notes?.examples ?? [])].find(
      ({ value }) => this.isUsable(value, schema),
    );
    if (!valid && (!checked || schema.kind === "ref")) return bare;
    return tidy({
      ...spread(bare),
      check: checked ? this.links.check(schema) : undefined,
      example: valid && this.links.example(valid.value, schema),
    });
  }

  private isUsable(example: Json, schema: Schema): boolean {
    if (schema.kind === "binary") return false;
    const check = wireCheck(schema, this.definitions);
    return (
      responseIssues(check, example).length === 0 &&
      (!holdsDates(schema, this.definitions) || check(asDatesWrite(example)))
    );
  }

  private bare(schema: Schema): Shape {
    switch (schema.kind) {
      case "ref":
        return this.links.factory(schema.id);
      case "enum":
        return { enum: schema.values };
      case "number":
        return tidy({
          type: schema.integer ? "integer" : "number",
          ...this.keywords(schema),
        });
      case "string":
      case "array":
      case "object":
        return tidy({ type: schema.kind, ...this.keywords(schema) });
      case "typeless":
        return tidy(
          Object.assign(
            {},
            ...schema.members.map((member) => this.keywords(member)),
          ),
        );
      case "union": {
        const members = this.shallowestFirst(schema.members).map((member) =>
          this.of(member),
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
    if (schema.kind === "array") return this.arrayKeywords(schema);
    if (schema.kind === "object") return this.objectKeywords(schema);
    if (schema.kind === "string") {
      const { minLength, maxLength, pattern, format } = schema;
      return {
        format,
        minLength,
        maxLength,
        pattern,
        as: schema.date ? "Date" : undefined,
      };
    }
    const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } =
      schema;
    return {
      minimum,
      maximum,
      exclusiveMinimum,
      exclusiveMaximum,
      multipleOf,
      as: schema.bigint ? "bigint" : undefined,
    };
  }

  private arrayKeywords({
    prefix,
    items,
    minItems,
    maxItems,
    unique,
    contains,
  }: ArraySchema): Keywords {
    return {
      prefixItems: some(prefix)?.map((item) => this.of(item)),
      items:
        items.kind === "unknown" && !items.notes?.examples
          ? undefined
          : this.of(items),
      minItems,
      maxItems,
      uniqueItems: unique || undefined,
      contains: contains && this.checked(contains.schema),
      minContains: contains?.min === 1 ? undefined : contains?.min,
    };
  }

  private objectKeywords(schema: ObjectSchema): Keywords {
    const properties = (required: boolean): Keywords["required"] => {
      const chosen = some(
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
      required: properties(true),
      optional: properties(false),
      patternProperties: some(schema.patterns)?.map(({ pattern, schema }) => [
        pattern,
        this.of(schema),
      ]),
      additionalProperties:
        additional && additional.kind !== "unknown"
          ? this.of(additional)
          : undefined,
      propertyNames: propertyNames && this.of(propertyNames),
      minProperties: schema.minProperties,
      maxProperties: schema.maxProperties,
      // Either the property is there with all that depends on it, or it is left out.
      allOf: some(schema.dependents)?.map(({ name, schema }) => ({
        anyOf: [
          { required: { [name]: "unknown" }, allOf: [this.of(schema)] },
          { optional: { [name]: "never" } },
        ],
      })),
    };
  }
}
