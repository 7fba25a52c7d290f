import {
  DEFINITIONS,
  mapSubschemas,
  mapValues,
  omit,
  plainCopy,
  type JsonSchema,
  type Subschema,
} from "./json-schema.js";

const DRAFT_07 = "http://json-schema.org/draft-07/schema#";
const DRAFT_2020 = "https://json-schema.org/draft/2020-12/schema";

/** Draft-07 cannot count the items that match `contains`. It can only ask for one. */
export function withoutCounts(schema: JsonSchema): JsonSchema {
  const mayHaveNone = schema["minContains"] === 0;
  const counts = ["minContains", "maxContains"];
  return omit(schema, mayHaveNone ? [...counts, "contains"] : counts);
}

function asDraft07(schema: Subschema): Subschema {
  if (typeof schema === "boolean") return schema;
  const { $ref, $defs, prefixItems, items, dependentSchemas, ...rest } =
    mapSubschemas(withoutCounts(schema), asDraft07);
  if (typeof $ref === "string") {
    const reference = { $ref: $ref.replace(DEFINITIONS, "#/definitions/") };
    // Draft-07 ignores whatever stands beside a reference.
    if (Object.keys(schema).length === 1) return reference;
    rest["allOf"] = [reference];
  }
  return {
    ...rest,
    items: prefixItems ?? items,
    additionalItems: prefixItems && items,
    dependencies: dependentSchemas,
    definitions:
      $defs && mapValues($defs as Record<string, Subschema>, asDraft07),
  };
}

/** A new copy of a schema of draft 2020-12, as a document of the draft that `target` names. */
export function inDraft(schema: JsonSchema, target: string): JsonSchema {
  switch (target) {
    case "draft-2020-12":
      return plainCopy({ $schema: DRAFT_2020, ...schema });
    case "draft-07":
      return plainCopy({
        $schema: DRAFT_07,
        ...(asDraft07(schema) as JsonSchema),
      });
    default:
      throw new RangeError(
        `The target must be "draft-2020-12" or "draft-07", not "${target}".`,
      );
  }
}
