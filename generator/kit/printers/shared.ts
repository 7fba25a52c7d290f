// A client declares no shared definition. It imports each part from the shared folder, and exports it by its own name.
import { valueNamesOf } from "../../model/walk.js";
import type { DefinitionPlan } from "../../plan/plan.js";
import type { Module } from "../files/module.js";
import { asType, sharedValue } from "../files/symbols.js";

/** Passes on the type and an enum's values. It is false where the definition is the client's own. */
export function passOnType(
  { id, names, schema }: DefinitionPlan,
  module: Module,
): boolean {
  const { shared, api } = module.plan;
  const common = shared?.definitions.get(id);
  if (!common) return false;
  const type = sharedValue(common.typesModule, common.names.type);
  // A constant with the names of an enum's values shares the type's name.
  const isAlsoValue = valueNamesOf(schema, api.definitions).length > 0;
  module.passOn(isAlsoValue ? type : asType(type), names.type);
  if (names.values)
    module.passOn(
      sharedValue(common.typesModule, common.names.values!),
      names.values,
    );
  return true;
}

/** The same for the guard. */
export function passOnGuard(
  { id, names }: DefinitionPlan,
  module: Module,
): boolean {
  const common = module.plan.shared?.definitions.get(id);
  if (!common) return false;
  module.passOn(
    sharedValue(common.validatorsModule, common.names.guard),
    names.guard,
  );
  return true;
}

/** The same for the Standard Schema. */
export function passOnSchema(
  { id, names }: DefinitionPlan,
  module: Module,
): boolean {
  const { shared } = module.plan;
  const common = shared?.definitions.get(id);
  if (!shared || !common) return false;
  const from = shared.hasJsonSchemas ? "schemas" : common.validatorsModule;
  module.passOn(sharedValue(from, common.names.schema), names.schema);
  return true;
}
