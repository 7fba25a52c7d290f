import type { Report } from "../../diagnostics/diagnostic.js";
import type { Facts } from "../../model/facts.js";
import { jsonTypeOf } from "../../model/json.js";
import {
  withoutNull,
  type NumberSchema,
  type Schema,
} from "../../model/schema.js";
import { inPlaceChildrenOf } from "../../model/walk.js";

function crossed(min: number | undefined, max: number | undefined): boolean {
  return (min ?? 0) > (max ?? Infinity);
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
  switch (schema.kind) {
    case "number":
      return hasNoNumber(schema)
        ? "no number lies within its bounds"
        : undefined;
    case "string":
      return crossed(schema.minLength, schema.maxLength)
        ? "`minLength` is above `maxLength`"
        : undefined;
    case "array":
      return crossed(schema.minItems, schema.maxItems)
        ? "`minItems` is above `maxItems`"
        : undefined;
    case "object":
    case "intersection": {
      if (
        schema.kind === "object" &&
        crossed(schema.minProperties, schema.maxProperties)
      )
        return "`minProperties` is above `maxProperties`";
      const closed = inPlaceChildrenOf(schema)
        .map(target)
        .filter(
          (part) =>
            part.kind === "object" &&
            part.additional?.kind === "never" &&
            part.patterns.length === 0,
        );
      const barred = [...facts.properties(schema).values()].find(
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
    mend: "Change the default or the schema. Defaults are only documented, never filled in.",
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
