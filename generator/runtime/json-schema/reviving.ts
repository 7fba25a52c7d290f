import { reviveParsed } from "../checks/revive.js";
import { schemaOf, type StandardSchema } from "../checks/standard-schema.js";

/** A schema that also takes a `Date` or a `bigint` as its JSON Schema describes it, and gives the converted value. */
export function revivingSchemaOf<T>(
  guard: (value: unknown) => value is T,
): StandardSchema<T> {
  const standard = schemaOf(guard)["~standard"];
  return {
    "~standard": {
      ...standard,
      validate(value) {
        const asItIs = standard.validate(value);
        return asItIs.issues
          ? standard.validate(reviveParsed(value, guard))
          : asItIs;
      },
    },
  };
}
