import { withoutNull, type Notes, type Schema } from "../model/schema.js";
import { commentText, docComment } from "./text.js";

/** The constraints that a type cannot express, by their keywords. */
function constraintsOf(schema: Schema): Record<string, unknown> {
  switch (schema.kind) {
    case "string":
      return {
        format: schema.format,
        minLength: schema.minLength,
        maxLength: schema.maxLength,
        pattern: schema.pattern?.source,
      };
    case "number": {
      const {
        format,
        minimum,
        exclusiveMinimum,
        maximum,
        exclusiveMaximum,
        multipleOf,
      } = schema;
      return {
        format,
        minimum,
        exclusiveMinimum,
        maximum,
        exclusiveMaximum,
        multipleOf,
      };
    }
    case "array":
      return {
        minItems: schema.minItems,
        maxItems: schema.maxItems,
        uniqueItems: schema.unique,
      };
    default:
      return {};
  }
}

function tag(name: string, text: string): string {
  return `@${name} ${commentText(text).replaceAll("\n", " ")}`;
}

/** A doc comment, ending in a line break; empty where there is nothing to say. */
export function docOf(notes: Notes | undefined, schema?: Schema): string {
  const constraints = Object.entries(
    schema ? constraintsOf(withoutNull(schema) ?? schema) : {},
  );
  const tags = constraints
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => tag(name, String(value)));
  if (!notes && tags.length === 0) return "";
  // A title of one word only repeats the name.
  const prose =
    notes?.description ||
    (notes?.title?.includes(" ") ? notes.title : undefined);
  return docComment([
    prose && commentText(prose),
    ...tags,
    notes?.default !== undefined &&
      tag("default", JSON.stringify(notes.default)),
    notes?.deprecated === true && "@deprecated",
  ]);
}
