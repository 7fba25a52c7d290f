import { Planner } from "../../model/checks/planner.js";
import { Identities, repeatedAcrossFiles } from "../../model/checks/repeats.js";
import type { Test } from "../../model/checks/test.js";
import type { Definitions, Schema } from "../../model/schema.js";
import { checksRequests, type Plan } from "../../plan/plan.js";
import { exportedConstant } from "../files/constant.js";
import { guardFunction, GuardPrinter } from "./guard-printer.js";
import type { Module } from "../files/module.js";
import type { Kit } from "../files/output.js";
import { passOnGuard, passOnSchema } from "./shared.js";
import { typeOf } from "./types.js";
import { runtimeValue } from "../files/symbols.js";

/** Holds the private guards that several files of validators need. The client does not export it. */
const SHARED_MODULE = "shared-guards";

const planners = new WeakMap<Definitions, Planner>();
const printers = new WeakMap<Module, GuardPrinter>();

function plannerFor({ api, settings }: Plan): Planner {
  const keepsWritten = checksRequests(settings);
  const planner =
    planners.get(api.definitions) ??
    new Planner(api.definitions, "program", keepsWritten);
  planners.set(api.definitions, planner);
  return planner;
}

function printerFor(module: Module, create: () => GuardPrinter): GuardPrinter {
  const printer = printers.get(module) ?? create();
  printers.set(module, printer);
  return printer;
}

function printCheck(test: Test, module: Module, subject: string): string {
  const printer = printerFor(
    module,
    () => new GuardPrinter(module, new Identities()),
  );
  const check = printer.check(test, [subject]);
  printer.addFunctions();
  return check;
}

/** An expression of the runtime's type `Check`. `subject` names the private functions that it may need. */
export function checkOf(
  schema: Schema,
  module: Module,
  subject = "value",
): string {
  return printCheck(plannerFor(module.plan).testOf(schema), module, subject);
}

/** As `checkOf`, for a value that must keep to the spec, whatever `enums` and `unions` have opened. */
export function writtenCheckOf(
  schema: Schema,
  module: Module,
  subject: string,
): string {
  return printCheck(
    plannerFor(module.plan).writtenTestOf(schema),
    module,
    subject,
  );
}

/** Declares each definition's guard and its Standard Schema. */
export function addValidators(plan: Plan, kit: Kit): void {
  const planner = plannerFor(plan);
  const guards = plan.definitions.flatMap((definition) => {
    const module = kit.module(definition.validatorsModule);
    if (passOnGuard(definition, module)) {
      if (!plan.settings.jsonSchemas) passOnSchema(definition, module);
      return [];
    }
    // A shared definition may have the same name in its folder.
    const key = `${plan.shared ? "own " : ""}${definition.names.type}`;
    return { definition, test: planner.definitionTest(definition, key) };
  });
  const identities = new Identities();
  const shared = {
    identities: repeatedAcrossFiles(
      guards.map(({ definition, test }) => [definition.validatorsModule, test]),
      identities,
    ),
    printer(): GuardPrinter {
      const module = kit.module(SHARED_MODULE);
      return printerFor(module, () => new GuardPrinter(module, identities));
    },
  };
  for (const { definition, test } of guards) {
    const { id, names, validatorsModule } = definition;
    const module = kit.module(validatorsModule);
    const printer = printerFor(
      module,
      () => new GuardPrinter(module, identities, shared),
    );
    const type = typeOf({ kind: "ref", id }, module);
    const body = printer.body(test, [names.type]);
    module.add({
      ...guardFunction(names.guard, `value is ${type}`, body),
      isExported: true,
    });
    printer.addFunctions();
    // `schemas.ts` then declares it, with its JSON Schema.
    if (plan.settings.jsonSchemas) continue;
    const schemaOf = module.use(runtimeValue("checks", "schemaOf"));
    module.add(
      // The annotation lets a bundler drop a schema that is not used.
      exportedConstant(
        names.schema,
        `/* @__PURE__ */ ${schemaOf}(${names.guard})`,
      ),
    );
  }
}
