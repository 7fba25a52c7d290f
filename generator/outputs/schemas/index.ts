import { exportedConstant } from "../../kit/constant.js";
import { jsonOf } from "../../kit/json-schemas.js";
import type { Module } from "../../kit/module.js";
import type { Output } from "../../kit/output.js";
import { invoke } from "../../kit/syntax.js";
import { docsOf } from "../../kit/text.js";
import { needsReviving } from "../../model/revival.js";
import type { DefinitionPlan } from "../../plan/plan.js";

/** Lets a bundler drop a schema that is not used. */
const PURE = "/* @__PURE__ */";

function standardSchemaOf(definition: DefinitionPlan, module: Module): string {
  const { schema, names, validatorsModule } = definition;
  const create = needsReviving(schema, module.plan.api.definitions)
    ? module.value("runtime/json-schema/reviving", "revivingSchemaOf")
    : module.value("runtime/checks/standard-schema", "schemaOf");
  const guard = module.exportedValue(validatorsModule, names.guard);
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
      const request = requestShapes.get(definition.id);
      const schema = invoke(
        module.value(
          "runtime/json-schema/standard-json-schema",
          "withJsonSchema",
        ),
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
