import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Facts } from "../../model/facts.js";
import { heightsIn } from "../../model/heights.js";
import { jsonTypeOf } from "../../support/json.js";
import { keywordsIn } from "../../model/keywords.js";
import {
  isTyped,
  withoutNull,
  type Definitions,
  type ObjectSchema,
  type TypedSchema,
  type NumberSchema,
  type Schema,
} from "../../model/schema.js";
import { inPlaceChildrenOf } from "../../model/walk.js";
import { isClosed } from "./lineage.js";

/** Two counts that leave nothing between them, such as `minLength` and `maxLength`. */
function crossedCounts(schema: TypedSchema): string | undefined {
  const counts = keywordsIn(schema).filter(([{ read }]) => read === "count");
  if (counts.length < 2) return undefined;
  const [lower, upper] = ["lowerBound", "upperBound"].map((bound) =>
    counts.find(([{ compare }]) => compare === bound),
  );
  return lower && upper && lower[1] > upper[1]
    ? `\`${lower[0].name}\` is above \`${upper[0].name}\``
    : undefined;
}

function countOfProperties(schema: ObjectSchema): string | undefined {
  const {
    properties,
    patterns,
    minProperties = 0,
    maxProperties = Infinity,
  } = schema;
  if (properties.filter(({ required }) => required).length > maxProperties)
    return "it requires more properties than `maxProperties` allows";
  return isClosed(schema) &&
    patterns.length === 0 &&
    properties.length < minProperties
    ? "it allows fewer properties than `minProperties` asks for"
    : undefined;
}

function hasNoNumber(schema: NumberSchema): boolean {
  const {
    minimum = -Infinity,
    maximum = Infinity,
    exclusiveMinimum = -Infinity,
    exclusiveMaximum = Infinity,
  } = schema;
  if (schema.integer) {
    return (
      Math.max(Math.ceil(minimum), Math.floor(exclusiveMinimum) + 1) >
      Math.min(Math.floor(maximum), Math.ceil(exclusiveMaximum) - 1)
    );
  }
  return (
    minimum > maximum ||
    exclusiveMinimum >= Math.min(maximum, exclusiveMaximum) ||
    minimum >= exclusiveMaximum
  );
}

/** Why no value can match, where that is plain to see. `target` follows a reference. */
function contradiction(
  schema: Schema,
  facts: Facts,
  target: (schema: Schema) => Schema,
): string | undefined {
  const ofCounts =
    (isTyped(schema) && crossedCounts(schema)) ||
    (schema.kind === "object" && countOfProperties(schema));
  if (ofCounts) return ofCounts;
  switch (schema.kind) {
    case "number":
      return hasNoNumber(schema)
        ? "no number lies within its bounds"
        : undefined;
    case "array":
      return [...schema.prefix, schema.items]
        .slice(0, schema.minItems ?? 0)
        .some((item) => facts.types(item).length === 0)
        ? "`minItems` asks for an item, and no value is allowed for it"
        : undefined;
    case "union": {
      const ids = schema.members.map(
        (member) => member.kind === "ref" && member.id,
      );
      const repeats = ids.every(
        (id) => id && ids.indexOf(id) !== ids.lastIndexOf(id),
      );
      return schema.exclusive && repeats
        ? "its `oneOf` lists each member more than once"
        : undefined;
    }
    case "object":
    case "intersection": {
      const closed = inPlaceChildrenOf(schema)
        .map(target)
        .filter(
          (part) =>
            part.kind === "object" &&
            isClosed(part) &&
            part.patterns.length === 0,
        );
      const properties =
        schema.kind === "object"
          ? schema.properties
          : [...facts.properties(schema).values()];
      const barred = properties.find(
        ({ name, required, schema: value }) =>
          required &&
          (facts.types(value).length === 0 ||
            facts.values(value)?.length === 0 ||
            closed.some((part) => !facts.properties(part).has(name))),
      );
      return (
        barred &&
        `the property \`${barred.name}\` is required, and no value is allowed for it`
      );
    }
    default:
      return undefined;
  }
}

function reportDefault(schema: Schema, facts: Facts, report: Report): void {
  const value = schema.notes?.default;
  if (value === undefined || !schema.at) return;
  const listed = typeof value === "object" ? undefined : facts.values(schema);
  const isFraction =
    schema.kind === "number" && schema.integer && !Number.isInteger(value);
  if (
    facts.types(schema).includes(jsonTypeOf(value)) &&
    !isFraction &&
    listed?.includes(value) !== false
  )
    return;
  report({
    code: "invalid-default",
    at: { url: schema.at.url, pointer: `${schema.at.pointer}/default` },
    message: `The default ${JSON.stringify(value).slice(0, 60)} is not a value of this schema.`,
    mend: "Change the default or the schema.",
  });
}

/** Warns of what shows only once a schema's keywords are combined. */
export function reportContradictions(
  written: Schema,
  simplified: Schema,
  around: { facts: Facts; target(schema: Schema): Schema },
  report: Report,
): void {
  const { facts } = around;
  if (written.notes?.default !== undefined)
    reportDefault(simplified, facts, report);
  const isMeant =
    written.kind === "never" ||
    written.kind === "not" ||
    written.kind === "ref";
  const reason =
    simplified.kind === "never" && !isMeant
      ? "its types or listed values exclude each other"
      : contradiction(withoutNull(simplified) ?? simplified, facts, (part) =>
          around.target(part),
        );
  if (!reason || !simplified.at) return;
  report({
    code: "unsatisfiable-schema",
    at: simplified.at,
    message: `Nothing can satisfy this schema: ${reason}.`,
    mend: "Remove or loosen one of the keywords that contradict each other.",
  });
}

/** Warns of a recursion that no value can end. */
export function reportEndlessSchemas(
  definitions: Definitions,
  report: Report,
): void {
  // A `never` has its own warning, or is meant.
  const heightOf = heightsIn(definitions, 0);
  for (const { schema } of definitions.values()) {
    if (!schema.at || heightOf(schema) < Infinity) continue;
    report({
      code: "unsatisfiable-schema",
      at: schema.at,
      message:
        "Nothing can satisfy this schema: its required properties or items nest without end.",
      mend: "Make one property of the recursion optional or nullable.",
      oncePerKind: true,
    });
  }
}
