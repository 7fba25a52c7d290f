// Where plain JSON Schema makes a schema useless and its writer's meaning is clear, the meaning is read. The idioms
// here need the schemas that a reference leads to; `spec/schema` applies the others as it reads a schema object.
import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Api } from "../../model/api.js";
import { withDefinitions } from "../../model/uses.js";
import { referencesOf } from "../refine/lineage.js";
import { finished, type After } from "../refine/stage.js";
import { readClosedBesideUnions } from "./closed-beside-union.js";
import { readClosedInheritance } from "./closed-inheritance.js";
import { readDiscriminatedParents } from "./discriminated-parents.js";
import { readNullableObjectMembers } from "./nullable-object-member.js";
import { readNumericKeys } from "./numeric-keys.js";

/** Notes the parents that were copied into each child, so that its type can still extend them. */
function withParents(api: Api, written: Api): Api {
  return withDefinitions(
    api,
    [...api.definitions.values()].map((definition) => {
      const before = written.definitions.get(definition.id);
      const parents = before ? referencesOf(before.schema) : [];
      const areCopied =
        parents.length > 0 && referencesOf(definition.schema).length === 0;
      return areCopied ? { ...definition, parents } : definition;
    }),
  );
}

export function readIdioms(
  api: After<"discriminators">,
  report: Report,
): After<"idioms"> {
  const nullable = readNullableObjectMembers(
    readNumericKeys(api, report),
    report,
  );
  const parents = readDiscriminatedParents(nullable, report);
  const closed = readClosedInheritance(parents, report);
  return finished(withParents(readClosedBesideUnions(closed, report), api));
}
