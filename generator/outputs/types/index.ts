import { addNameTables } from "../../kit/printers/codecs.js";
import { passOnType } from "../../kit/printers/shared.js";
import type { Output } from "../../kit/files/output.js";
import { factsOf } from "../../model/facts.js";
import { addTypeDeclarations } from "./declarations.js";
import { Validators } from "./validators.js";

/** The type, the guard and the Standard Schema of each definition. */
export const output: Output = {
  emit(plan, kit) {
    const facts = factsOf(plan.api.definitions);
    kit.spread(
      plan.definitions,
      (one) => one.typesModule,
      (one, module) => {
        if (!passOnType(one, module)) addTypeDeclarations(one, module, facts);
      },
    );
    new Validators(plan, kit).emit();
    addNameTables(plan, kit);
  },
};
