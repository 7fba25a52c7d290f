// Where plain JSON Schema makes a schema useless and its writer's meaning is clear, the meaning is read. The idioms
// here need the schemas that a reference leads to; `spec/schema` applies the others as it reads a schema object.
import type { Report } from "../../diagnostics/diagnostic.js";
import { finished, type After } from "../refine/stage.js";
import { readClosedInheritance } from "./closed-inheritance.js";
import { readDiscriminatedParents } from "./discriminated-parents.js";
import { readNullableObjectMembers } from "./nullable-object-member.js";
import { readNumericKeys } from "./numeric-keys.js";

export function readIdioms(
  api: After<"discriminators">,
  report: Report,
): After<"idioms"> {
  const nullable = readNullableObjectMembers(
    readNumericKeys(api, report),
    report,
  );
  return finished(
    readClosedInheritance(readDiscriminatedParents(nullable, report), report),
  );
}
