import type { StandardSchema, Validation } from "../checks/standard-schema.js";
import { inDraft } from "./drafts.js";
import {
  definitionsOf,
  type Definition,
  type JsonSchema,
} from "./json-schema.js";

/** Gives a new document for the `target` `"draft-2020-12"` or `"draft-07"`, and throws for any other. */
type Converter = (options: { readonly target: string }) => JsonSchema;

/** A Standard Schema that is also a Standard JSON Schema, as MCP servers and AI libraries take it. */
export interface StandardJsonSchema<T> {
  readonly "~standard": StandardSchema<T>["~standard"] & {
    readonly jsonSchema: {
      readonly input: Converter;
      readonly output: Converter;
    };
  };
}

export function standardJsonSchema<T>(
  validate: (value: unknown) => Validation<T>,
  input: () => JsonSchema,
  output = input,
): StandardJsonSchema<T> {
  return {
    "~standard": {
      version: 1,
      vendor: "wireproof",
      validate,
      jsonSchema: {
        input: ({ target }) => inDraft(input(), target),
        output: ({ target }) => inDraft(output(), target),
      },
    },
  };
}

/** A definition that stands alone, with all that it refers to under `$defs`. */
function documentOf(root: Definition): JsonSchema {
  const used = definitionsOf(root);
  // Libraries look for the `type` at the root, so a mere alias gives way to its target.
  let { schema } = root;
  while ("$ref" in schema) {
    const { $ref, ...notes } = schema;
    schema = { ...used.get($ref)!.schema, ...notes };
  }
  if (used.size === 0) return schema;
  const entries = [...used.values()].map((one) => [one.name, one.schema]);
  return { ...schema, $defs: Object.fromEntries(entries) };
}

/** `request` is the shape that is sent, where that differs from the one that is received. */
export function withJsonSchema<T>(
  schema: StandardSchema<T>,
  response: Definition,
  request = response,
): StandardJsonSchema<T> {
  return standardJsonSchema(
    schema["~standard"].validate,
    () => documentOf(request),
    () => documentOf(response),
  );
}
