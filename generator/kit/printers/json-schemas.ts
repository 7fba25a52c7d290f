// How outputs write a schema as JSON Schema. The definitions are written once, for all that use them.
import { isRecord, type Json } from "../../support/json.js";
import { toJsonSchema } from "../../model/json-schema.js";
import type { Schema } from "../../model/schema.js";
import type { DefinitionPlan } from "../../plan/plan.js";
import { referenceTo } from "../../runtime/json-schema/json-schema.js";
import type { Module } from "../files/module.js";
import { braces } from "../text/syntax.js";
import { literal, valueKey } from "../text/literals.js";
import { moduleValue } from "../files/symbols.js";

/** The module that holds a definition's JSON Schema. No entry exports it. */
export function jsonModuleOf({ validatorsModule }: DefinitionPlan): string {
  return validatorsModule.replace("validators", "json-schemas");
}

export function jsonNameOf({ names }: DefinitionPlan): string {
  return `jsonOf${names.type}`;
}

/** An expression of the runtime's type `Definition`. */
export function jsonOf(definition: DefinitionPlan, module: Module): string {
  return module.use(
    moduleValue(jsonModuleOf(definition), jsonNameOf(definition)),
  );
}

/** As `literal`, with a line for each member of a large object, so that a change of one keyword is a small diff. */
function laidOut(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(laidOut).join(", ")}]`;
  if (!isRecord(value)) return literal(value);
  return braces(
    Object.entries(value).map(
      ([key, member]) => `${valueKey(key)}: ${laidOut(member as Json)}`,
    ),
  );
}

/** The members of the runtime's `LinkedSchema`. */
export function linkedSchemaMembers(schema: Schema, module: Module): string[] {
  const used = new Set<string>();
  const json = toJsonSchema(schema, (id) => {
    const definition = module.plan.definition(id);
    used.add(jsonOf(definition, module));
    return referenceTo(definition.names.type);
  });
  const uses = [...used].sort().join(", ");
  return [
    `schema: ${laidOut(json)}`,
    ...(uses ? [`uses: () => [${uses}]`] : []),
  ];
}
