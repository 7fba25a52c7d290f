import { addNameTables } from "../../kit/printers/codecs.js";
import { addValidators } from "../../kit/printers/guards.js";
import { passOnType } from "../../kit/printers/shared.js";
import type { Output } from "../../kit/files/output.js";
import { factsOf } from "../../model/facts.js";
import { groupBy } from "../../support/collections.js";
import { addTypeDeclarations } from "./declarations.js";

/** The type, the guard and the Standard Schema of each definition. */
export const output: Output = {
  emit(plan, kit) {
    const facts = factsOf(plan.api.definitions);
    const byModule = groupBy(plan.definitions, (one) => one.typesModule);
    for (const [path, definitions] of byModule) {
      kit.excerpt(`${path}.ts`, definitions, (module) => {
        for (const definition of definitions) {
          if (!passOnType(definition, module))
            addTypeDeclarations(definition, module, facts);
        }
      });
    }
    addValidators(plan, kit);
    addNameTables(plan, kit);
  },
};
