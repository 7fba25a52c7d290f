import fc from "fast-check";

// Few keys and values, so that schemas and values often meet.
const key = fc.constantFrom("a", "b", "kind", "x-1");
const small = fc.integer({ min: 0, max: 3 });
const scalar = fc.constantFrom(
  null,
  true,
  false,
  0,
  1,
  2,
  3,
  -1,
  1.5,
  "",
  "a",
  "ab",
  "abc",
  "🌲",
);
const typeName = fc.constantFrom(
  "string",
  "number",
  "integer",
  "boolean",
  "null",
  "array",
  "object",
);

function mapOf(value) {
  return fc.dictionary(key, value, { maxKeys: 3, noNullPrototype: true });
}

export const jsonValue = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    scalar,
    fc.array(tie("value"), { maxLength: 3 }),
    mapOf(tie("value")),
    mapOf(scalar),
  ),
})).value;

/** One to three of the groups of keywords, as one object. */
function mixOf(...groups) {
  return fc
    .array(fc.oneof(...groups), { minLength: 1, maxLength: 3 })
    .map((parts) => Object.assign({}, ...parts));
}

const one = (keyword, value) =>
  fc.record({ [keyword]: value }, { noNullPrototype: true });

function schemaOf(depth, references) {
  const leaves = [
    one("type", typeName),
    one("type", fc.uniqueArray(typeName, { minLength: 2, maxLength: 3 })),
    one("required", fc.uniqueArray(key, { maxLength: 2 })),
    one("pattern", fc.constantFrom("^a", "b$", "^.$")),
    one("multipleOf", fc.constantFrom(2, 0.5)),
    one("uniqueItems", fc.constant(true)),
    one("dependentRequired", mapOf(fc.uniqueArray(key, { maxLength: 2 }))),
    fc
      .tuple(
        fc.constantFrom(
          "minimum",
          "maximum",
          "exclusiveMinimum",
          "exclusiveMaximum",
          "minLength",
          "maxLength",
          "minItems",
          "maxItems",
          "minProperties",
          "maxProperties",
        ),
        small,
      )
      .map(([keyword, bound]) => ({ [keyword]: bound })),
    ...(references.length > 0
      ? [one("$ref", fc.constantFrom(...references))]
      : []),
  ];
  // Listed values stand without `type`: where none has the type, they are read as a slip.
  const listed = fc.oneof(
    one("const", jsonValue),
    one("enum", fc.uniqueArray(scalar, { minLength: 1, maxLength: 4 })),
  );
  if (depth === 0)
    return fc.oneof(mixOf(...leaves), mixOf(...leaves), listed, fc.boolean());

  const child = schemaOf(depth - 1, references);
  const children = fc.array(child, { minLength: 1, maxLength: 3 });
  const object = fc.record(
    {
      type: fc.constant("object"),
      properties: mapOf(child),
      required: fc.uniqueArray(key, { maxLength: 2 }),
      additionalProperties: child,
    },
    { requiredKeys: ["type", "properties"], noNullPrototype: true },
  );
  const branches = [
    object,
    ...["allOf", "anyOf", "oneOf"].flatMap((keyword) => [
      one(keyword, children),
      one(keyword, fc.array(object, { minLength: 2, maxLength: 3 })),
    ]),
    ...["not", "items", "additionalProperties", "propertyNames"].map(
      (keyword) => one(keyword, child),
    ),
    one("prefixItems", children),
    one("properties", mapOf(child)),
    one("dependentSchemas", mapOf(child)),
    one("patternProperties", one("^x-", child)),
    fc.record(
      { if: child, then: child, else: child },
      { requiredKeys: ["if", "then"], noNullPrototype: true },
    ),
  ];
  return fc.oneof(mixOf(...leaves, ...branches), mixOf(...branches), listed);
}

/** Named schemas in small families, where each may refer to those before it. */
export function sampleSchemas(families, seed) {
  const schemas = {};
  for (let family = 0; family < families; family++) {
    const references = [];
    for (const letter of "ABC") {
      const name = `Case${family}${letter}`;
      [schemas[name]] = fc.sample(schemaOf(2, references), {
        seed: seed + Object.keys(schemas).length,
        numRuns: 1,
      });
      references.push(`#/components/schemas/${name}`);
    }
  }
  return schemas;
}
