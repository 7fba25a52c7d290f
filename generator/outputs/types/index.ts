import { addNameTables } from "../../kit/printers/codecs.js";
import { addValidators } from "../../kit/printers/guards.js";
import { passOnType } from "../../kit/printers/shared.js";
import type { Output } from "../../kit/files/output.js";
import { factsOf } from "../../model/facts.js";
import { addTypeDeclarations } from "./declarations.js";

/** The type, the guard and the Standard Schema of each definition. */
export const output: Output = {
  emit(plan, kit) {
    const facts = factsOf(plan.api.definitions);
    for (const definition of plan.definitions) {
      const module = kit.module(definition.typesModule);
      if (!passOnType(definition, module))
        addTypeDeclarations(definition, module, facts);
    }
    addValidators(plan, kit);
    addNameTables(plan, kit);
  },
};
