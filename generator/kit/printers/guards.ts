import { Planner } from "../../model/checks/planner.js";
import { Identities } from "../../model/checks/repeats.js";
import type { Test } from "../../model/checks/test.js";
import type { Definitions, Schema } from "../../model/schema.js";
import { checksRequests, type Plan } from "../../plan/plan.js";
import { GuardPrinter } from "./guard-printer.js";
import type { Module } from "../files/module.js";

const planners = new WeakMap<Definitions, Planner>();
const printers = new WeakMap<Module, GuardPrinter>();

export function plannerFor({ api, settings }: Plan): Planner {
  const keepsWritten = checksRequests(settings);
  const planner =
    planners.get(api.definitions) ??
    new Planner(api.definitions, "program", keepsWritten);
  planners.set(api.definitions, planner);
  return planner;
}

function printCheck(test: Test, module: Module, subject: string): string {
  const printer =
    printers.get(module) ?? new GuardPrinter(module, new Identities());
  printers.set(module, printer);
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
