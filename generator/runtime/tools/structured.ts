// A client fails a result that breaks the tool's `outputSchema`. So the body is an optional member of it, which is left
// out where it is cut or departs from the spec. The text of the result has it all the same.
import { strictIssues } from "../checks/issues.js";
import { withSource } from "../checks/rounded.js";
import type { Validation } from "../checks/standard-schema.js";
import { looseValueOf } from "../client/response/drift.js";
import { ArgumentReader } from "./arguments.js";
import { withNote } from "./portable.js";
import { closedObject, schemaOfValue, type Member } from "./split.js";
import type { Arguments, ObjectSchema, Value } from "./types.js";

const BODY_NOTE = "Absent where the answer is cut or departs from this schema.";

export function outputSchemaOf(body: Value | undefined): ObjectSchema {
  const members: Member[] = [["status", { type: "integer" }, true]];
  if (body)
    members.push([
      "body",
      withNote(schemaOfValue(body, true), BODY_NOTE),
      false,
    ]);
  return closedObject(members);
}

export function structuredContentOf(
  status: number,
  text: string | undefined,
  spec: Value | undefined,
): Arguments {
  if (!spec || text === undefined) return { status };
  const body = looseValueOf(text);
  const revived = spec.revive ? spec.revive(body, spec.check) : body;
  const fits = (): boolean => strictIssues(spec.check, revived).length === 0;
  // `validateStructured` has no text to go by, and only the text shows a decimal that has lost digits.
  return fits() && withSource(() => text, fits) ? { status, body } : { status };
}

export function validateStructured(
  value: unknown,
  body: Value | undefined,
): Validation<Arguments> {
  const reader = new ArgumentReader();
  const given = reader.object(
    value,
    [],
    body ? ["status", "body"] : ["status"],
  );
  if (!Number.isInteger(given["status"]))
    reader.refuse(["status"], "type", "an integer");
  if (body) reader.value(given["body"], body, ["body"]);
  return reader.validation(given);
}
