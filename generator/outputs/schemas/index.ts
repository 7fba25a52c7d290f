import { exportedConstant } from "../../kit/constant.js";
import { jsonOf } from "../../kit/json-schemas.js";
import type { Module } from "../../kit/module.js";
import type { Output } from "../../kit/output.js";
import { invoke } from "../../kit/syntax.js";
import { docsOf } from "../../kit/text.js";
import { needsReviving } from "../../model/revival.js";
import { eachDefinition } from "../../plan/names/entries.js";
import type { DefinitionPlan } from "../../plan/plan.js";

const ENTRY = "schemas";

/** Lets a bundler drop a schema that is not used. */
const PURE = "/* @__PURE__ */";

const schemas = eachDefinition(({ names }) => names.schema);

function standardSchemaOf(definition: DefinitionPlan, module: Module): string {
  const { schema, names, validatorsModule } = definition;
  const create = needsReviving(schema, module.plan.api.definitions)
    ? module.value("runtime/json-schema/reviving", "revivingSchemaOf")
    : module.value("runtime/checks/standard-schema", "schemaOf");
  const guard = module.exportedValue(validatorsModule, names.guard);
  return `${PURE} ${create}(${guard})`;
}

/** `schemas.ts`: each schema of `index.ts`, as a Standard JSON Schema too. */
export const output: Output = {
  entry: ENTRY,
  claims: () => [schemas],
  emit(plan, kit) {
    const module = kit.module(ENTRY);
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
      const name = kit.nameOf(schemas, definition)!;
      const docs = docsOf([
        request &&
          `Validates a response. For what a model sends, use \`${kit.nameOf(schemas, request)}\`.`,
      ]);
      module.add({ ...exportedConstant(name, `${PURE} ${schema}`), docs });
    }
  },
};
