import { exportedConstant } from "../../kit/files/constant.js";
import { jsonOf } from "../../kit/printers/json-schemas.js";
import { passOnSchema } from "../../kit/printers/shared.js";
import type { Module } from "../../kit/files/module.js";
import type { Output } from "../../kit/files/output.js";
import { invoke } from "../../kit/text/syntax.js";
import { docsOf } from "../../kit/text/literals.js";
import { entryValue, runtimeValue } from "../../kit/files/symbols.js";
import { needsReviving } from "../../model/revival.js";
import type { DefinitionPlan } from "../../plan/plan.js";

/** Lets a bundler drop a schema that is not used. */
const PURE = "/* @__PURE__ */";

function standardSchemaOf(definition: DefinitionPlan, module: Module): string {
  const { schema, names, validatorsModule } = definition;
  const create = needsReviving(schema, module.plan.api.definitions)
    ? module.use(runtimeValue("json-schema", "revivingSchemaOf"))
    : module.use(runtimeValue("checks", "schemaOf"));
  const guard = module.use(entryValue(validatorsModule, names.guard));
  return `${PURE} ${create}(${guard})`;
}

/** `schemas.ts`: the Standard Schemas, each with its JSON Schema. `index.ts` exports them too. */
export const output: Output = {
  emit(plan, kit) {
    const module = kit.module("schemas");
    const requestShapes = new Map(
      plan.definitions.map((definition) => [definition.inputOf, definition]),
    );
    for (const definition of plan.definitions) {
      if (passOnSchema(definition, module)) continue;
      const request = requestShapes.get(definition.id);
      const schema = invoke(
        module.use(runtimeValue("json-schema", "withJsonSchema")),
        standardSchemaOf(definition, module),
        jsonOf(definition, module),
        request && jsonOf(request, module),
      );
      const docs = docsOf([
        request &&
          `Validates a response. For what a model sends, use \`${request.names.schema}\`.`,
      ]);
      module.add({
        ...exportedConstant(definition.names.schema, `${PURE} ${schema}`),
        docs,
      });
    }
  },
};
