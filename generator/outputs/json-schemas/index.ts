import { exportedConstant } from "../../kit/files/constant.js";
import {
  jsonModuleOf,
  jsonNameOf,
  linkedSchemaMembers,
} from "../../kit/printers/json-schemas.js";
import type { Output } from "../../kit/files/output.js";
import { block } from "../../kit/text/syntax.js";
import { quote } from "../../kit/text/literals.js";
import { runtimeType } from "../../kit/files/symbols.js";

/** `json-schemas.ts`: each definition as JSON Schema, which `schemas.ts` and `tools.ts` share. It is no entry. */
export const output: Output = {
  emit(plan, kit) {
    kit.spread(plan.definitions, jsonModuleOf, (definition, module) => {
      const members = [
        `name: ${quote(definition.names.type)}`,
        ...linkedSchemaMembers(definition.schema, module),
      ];
      module.add(
        exportedConstant(
          jsonNameOf(definition),
          block(members, ","),
          module.use(runtimeType("json-schema", "Definition")),
        ),
      );
    });
  },
};
