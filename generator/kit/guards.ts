import { Planner } from "../checks/planner.js";
import type { Api } from "../model/api.js";
import type { Schema } from "../model/schema.js";
import { exportedConstant } from "./constant.js";
import { guardFunction, GuardPrinter } from "./guard-printer.js";
import type { Module } from "./module.js";
import { typeOf } from "./types.js";
import type { DefinitionPlan } from "../plan/plan.js";

const planners = new WeakMap<Api, Planner>();
const printers = new WeakMap<Module, GuardPrinter>();

function toolsFor(module: Module): { planner: Planner; printer: GuardPrinter } {
  const { api } = module.plan;
  const planner = planners.get(api) ?? new Planner(api.definitions, "program");
  const printer = printers.get(module) ?? new GuardPrinter(module);
  planners.set(api, planner);
  printers.set(module, printer);
  return { planner, printer };
}

/** An expression of the runtime's type `Check`. `subject` names the private functions that it may need. */
export function checkOf(
  schema: Schema,
  module: Module,
  subject = "value",
): string {
  const { planner, printer } = toolsFor(module);
  const check = printer.check(planner.testOf(schema), [subject]);
  module.add(...printer.takeFunctions());
  return check;
}

/** Declares a definition's guard and its Standard Schema. */
export function addValidators(
  definition: DefinitionPlan,
  module: Module,
): void {
  const { planner, printer } = toolsFor(module);
  const { names } = definition;
  const type = typeOf({ kind: "ref", id: definition.id }, module);
  const body = printer.body(planner.definitionTest(definition, names.type), [
    names.type,
  ]);
  const schemaOf = module.value("runtime/checks/standard-schema", "schemaOf");
  module.add(
    {
      ...guardFunction(names.guard, `value is ${type}`, body),
      isExported: true,
    },
    ...printer.takeFunctions(),
    // The annotation lets a bundler drop a schema that is not used.
    exportedConstant(
      names.schema,
      `/* @__PURE__ */ ${schemaOf}(${names.guard})`,
    ),
  );
}
