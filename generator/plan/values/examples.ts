// Which of a spec's examples may stand for a built value.
import { wireCheck } from "../../model/checks/evaluate.js";
import type { Json } from "../../support/json.js";
import { holdsDates } from "../../model/revival.js";
import type { Definitions, Example, Schema } from "../../model/schema.js";
import { strictIssues } from "../../runtime/checks/issues.js";
import { isDateTime } from "../../runtime/checks/time-formats.js";

/** The values that may stand for a schema, the best first. `given` are the examples of its parameter or body. */
export type ExamplePolicy = (
  schema: Schema,
  given: readonly Example[],
) => readonly Json[];

export const specExamples: ExamplePolicy = (schema, given) =>
  [...given, ...(schema.notes?.examples ?? [])].map(({ value }) => value);

/** A value as it is sent once its date-times have become `Date`s, which a pattern may refuse. */
function asDatesWrite(value: Json): unknown {
  return JSON.parse(JSON.stringify(value), (_key, member: unknown) =>
    typeof member === "string" && isDateTime(member)
      ? (new Date(member).toJSON() ?? member)
      : member,
  );
}

export function isUsable(
  example: Json,
  schema: Schema,
  definitions: Definitions,
): boolean {
  if (schema.kind === "binary") return false;
  const check = wireCheck(schema, definitions);
  return (
    strictIssues(check, example).length === 0 &&
    (!holdsDates(schema, definitions) || check(asDatesWrite(example)))
  );
}
