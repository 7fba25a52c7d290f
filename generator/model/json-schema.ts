// The model written back as JSON Schema 2020-12, which says of a value on the wire what its guard does.
import { jsonTypeOf, type Json } from "../support/json.js";
import { NOT_IN_SPEC } from "../runtime/json-schema/json-schema.js";
import { keywordsIn, written, type PerApplicator } from "./keywords.js";
import { openedEnum } from "./open-enum.js";
import {
  intersectionOf,
  listedMembers,
  type ArraySchema,
  type Evaluation,
  type Notes,
  type ObjectSchema,
  type Schema,
  type TypedSchema,
  type UnevaluatedSchema,
} from "./schema.js";
import { inPlainKeywords } from "./unevaluated.js";

export type JsonSchema = { readonly [keyword: string]: Json };

/** An `undefined` keyword is left out. */
type Keywords = Record<string, Json | undefined>;
type Write = (schema: Schema) => JsonSchema | false;

/** Validators in JavaScript skip a property of this name, so it is written as a pattern. */
const PROTO = "__proto__";

function listOf<T>(items: readonly T[]): readonly T[] | undefined {
  return items.length > 0 ? items : undefined;
}

function mappingOf(
  entries: readonly (readonly [string, Json])[],
): Json | undefined {
  return listOf(entries) && Object.fromEntries(entries);
}

function arrayKeywords(
  { prefix, items, contains }: ArraySchema,
  write: Write,
): PerApplicator<"array", Keywords> {
  return {
    prefix: { prefixItems: listOf(prefix.map(write)) },
    items: { items: write(items) },
    contains: {
      contains: contains && write(contains.schema),
      minContains: contains?.min === 1 ? undefined : contains?.min,
      maxContains: contains?.max,
    },
  };
}

function objectKeywords(
  schema: ObjectSchema,
  write: Write,
): PerApplicator<"object", Keywords> {
  const {
    properties,
    ignored = [],
    additional,
    propertyNames,
    dependents = [],
  } = schema;
  /** A merged `allOf` may give one key several schemas. */
  const byKey = (
    entries: readonly (readonly [string, Schema])[],
  ): Json | undefined =>
    mappingOf(
      [...new Set(entries.map(([key]) => key))].map((key) => [
        key,
        write(
          intersectionOf(
            entries.filter(([other]) => other === key).map(([, one]) => one),
          ),
        ),
      ]),
    );
  const letPass = additional ? ignored.map((name) => [name, {}] as const) : [];
  const named = properties.filter(({ name }) => name !== PROTO);
  const asPatterns = properties
    .filter(({ name }) => name === PROTO)
    .map(({ schema }) => ({ pattern: new RegExp(`^${PROTO}$`), schema }));
  return {
    properties: {
      properties: mappingOf([
        ...named.map(({ name, schema }) => [name, write(schema)] as const),
        ...letPass,
      ]),
      required: listOf(
        properties.filter(({ required }) => required).map(({ name }) => name),
      ),
    },
    patterns: {
      patternProperties: byKey(
        [...schema.patterns, ...asPatterns].map(({ pattern, schema }) => [
          pattern.source,
          schema,
        ]),
      ),
    },
    additional: { additionalProperties: additional && write(additional) },
    propertyNames: { propertyNames: propertyNames && write(propertyNames) },
    dependents: {
      dependentSchemas: byKey(
        dependents.map(({ name, schema }) => [name, schema]),
      ),
    },
  };
}

function typedKeywords(schema: TypedSchema, write: Write): Keywords {
  const values = keywordsIn(schema).map(([{ name }, value]) => [
    name,
    written(value),
  ]);
  const applicators =
    schema.kind === "array"
      ? arrayKeywords(schema, write)
      : schema.kind === "object"
        ? objectKeywords(schema, write)
        : {};
  return Object.assign(
    Object.fromEntries(values),
    ...Object.values(applicators),
  );
}

/** A schema that every value passes, and that evaluates the same keys. */
function evaluating(
  { keys, items }: Evaluation,
  of: UnevaluatedSchema["of"],
  write: Write,
): JsonSchema {
  if (items) return { contains: write(items), minContains: 0 };
  switch (keys.kind) {
    case "enum":
      return {
        properties: Object.fromEntries(keys.values.map((name) => [name, true])),
      };
    case "string":
      return { patternProperties: { [keys.pattern!.source]: true } };
    case "number":
      return { prefixItems: Array<Json>(keys.exclusiveMaximum!).fill(true) };
    default:
      return of === "object" ? { additionalProperties: true } : { items: true };
  }
}

function unevaluatedKeywords(
  { of, evaluations, schema }: UnevaluatedSchema,
  write: Write,
): Keywords {
  const allOf = evaluations.map((evaluation) => {
    const then = evaluating(evaluation, of, write);
    // Under two `not`s, the condition evaluates no keys of its own.
    return evaluation.when.kind === "unknown"
      ? then
      : { if: { not: { not: write(evaluation.when) } }, then };
  });
  return {
    allOf: listOf(allOf),
    [of === "object" ? "unevaluatedProperties" : "unevaluatedItems"]:
      write(schema),
  };
}

/** A member that `enums` or `unions` has added. Its comment lets a tool leave it out of its input. */
function asAdded(member: Schema, write: Write): JsonSchema {
  return { $comment: NOT_IN_SPEC, ...write(member) };
}

function constraintsOf(
  schema: Schema,
  write: Write,
  refOf: (id: string) => string,
): Keywords {
  switch (schema.kind) {
    case "unknown":
      return {};
    case "never":
      return { not: {} };
    case "null":
    case "boolean":
      return { type: schema.kind };
    case "binary":
      return {
        type: "string",
        format: "binary",
        contentMediaType: schema.mediaType,
      };
    case "number":
      return {
        type: schema.integer ? "integer" : "number",
        ...typedKeywords(schema, write),
      };
    case "string":
    case "array":
    case "object":
      return { type: schema.kind, ...typedKeywords(schema, write) };
    case "typeless":
      return Object.assign(
        {},
        ...schema.members.map((member) => typedKeywords(member, write)),
      );
    case "enum": {
      const { values, open } = schema;
      // The listed values pass anyway, but a model or a form has no other way to learn them.
      if (open) {
        const listed: Schema = { kind: "enum", values };
        const others = openedEnum(schema);
        return {
          anyOf: [
            write(listed),
            schema.written ? asAdded(others, write) : write(others),
          ],
        };
      }
      const [type, ...others] = new Set(values.map(jsonTypeOf));
      return { type: others.length === 0 ? type : undefined, enum: values };
    }
    case "ref":
      return { $ref: refOf(schema.id) };
    case "union":
      if (schema.members.length === 1)
        return constraintsOf(schema.members[0]!, write, refOf);
      return {
        [schema.exclusive ? "oneOf" : "anyOf"]: [
          ...listedMembers(schema).map(write),
          ...(schema.tag?.isOpened
            ? [asAdded(schema.members.at(-1)!, write)]
            : []),
        ],
      };
    case "intersection":
      return { allOf: schema.members.map(write) };
    case "not":
      return { not: write(schema.schema) };
    case "conditional":
      return {
        if: write(schema.if),
        then: write(schema.then),
        else: write(schema.else),
      };
    case "unevaluated": {
      const plain = inPlainKeywords(schema);
      return plain
        ? constraintsOf(plain, write, refOf)
        : unevaluatedKeywords(schema, write);
    }
  }
}

function annotationsOf(notes: Notes = {}): Keywords {
  const { title, description, deprecated, readOnly, writeOnly, examples } =
    notes;
  return {
    title,
    description,
    deprecated,
    readOnly,
    writeOnly,
    default: notes.default,
    examples: examples?.map(({ value }) => value),
  };
}

/** `refOf` gives the `$ref` of a definition, such as `#/$defs/Pet`. */
export function toJsonSchema(
  schema: Schema,
  refOf: (id: string) => string,
): JsonSchema {
  const write: Write = (child) =>
    child.kind !== "never" && toJsonSchema(child, refOf);
  const keywords = {
    ...annotationsOf(schema.notes),
    ...constraintsOf(schema, write, refOf),
  };
  return Object.fromEntries(
    Object.entries(keywords).filter(([, value]) => value !== undefined),
  ) as JsonSchema;
}
