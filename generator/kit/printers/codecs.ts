// How a value is decoded and encoded, under `fieldNames` and `scalars`.
import { holdsOwnScalars, holdsRenamed } from "../../model/revival.js";
import { UNKNOWN, type Schema } from "../../model/schema.js";
import { NameTables } from "../../plan/field-names/tables.js";
import type { DefinitionPlan, Plan } from "../../plan/plan.js";
import type { Names } from "../../runtime/codec/mapping.js";
import type { Module } from "../files/module.js";
import { StructureKind } from "../files/morph.js";
import type { Kit } from "../files/output.js";
import {
  moduleValue,
  runtimeType,
  runtimeValue,
  type ImportSymbol,
} from "../files/symbols.js";
import { invoke } from "../text/syntax.js";
import { DataPrinter, source } from "./data-printer.js";
import { checkOf } from "./guards.js";

const NAMES = runtimeType("codec", "Names");

/** No entry exports it. */
function tableOf({ validatorsModule, names }: DefinitionPlan): ImportSymbol {
  return moduleValue(
    validatorsModule.replace("validators", "field-names"),
    `namesOf${names.type}`,
  );
}

function printTable(
  make: (tables: NameTables) => Names,
  module: Module,
  subject: string,
): string {
  const { plan } = module;
  const tables = new NameTables(plan.api.definitions, {
    check: (schema) => source(() => checkOf(schema, module, subject)),
    named: (id) => source(() => module.use(tableOf(plan.definition(id)))),
  });
  const printer = new DataPrinter(
    module,
    { properties: runtimeType("codec", "PropertyNames") },
    { all: NAMES, any: runtimeType("codec", "UnionNames") },
  );
  return printer.print(make(tables), subject);
}

function tableFor(schema: Schema, module: Module, subject: string): string {
  return printTable((tables) => tables.of(schema) ?? {}, module, subject);
}

/** An expression of the runtime's type `Renaming`. */
export function renamingFor(
  schema: Schema,
  module: Module,
  subject: string,
): string {
  const table = tableFor(schema, module, subject);
  return invoke(module.use(runtimeValue("codec", "renamingOf")), table);
}

/** An expression of the runtime's type `Codec`, from one for the schema's check. Mostly that is all it needs. */
export function codecOf(
  schema: Schema,
  check: string,
  module: Module,
  subject: string,
): string {
  const { definitions } = module.plan.api;
  const scalars = holdsOwnScalars(schema, definitions)
    ? invoke(module.use(runtimeValue("codec", "withScalars")), check)
    : check;
  if (!holdsRenamed(schema, definitions)) return scalars;
  const table = tableFor(schema, module, subject);
  return invoke(module.use(runtimeValue("codec", "withNames")), scalars, table);
}

/** A codec that only encodes. Renaming needs no guard, which a bundle can then do without. */
export function encoderOf(
  schema: Schema,
  module: Module,
  subject: string,
): string {
  const walked = holdsOwnScalars(schema, module.plan.api.definitions)
    ? schema
    : UNKNOWN;
  return codecOf(schema, checkOf(walked, module, subject), module, subject);
}

/** Declares the table of each definition that holds a renamed key. */
export function addNameTables(plan: Plan, kit: Kit): void {
  if (!plan.settings.fieldNames) return;
  const renamed = plan.definitions.filter(({ schema }) =>
    holdsRenamed(schema, plan.api.definitions),
  );
  kit.spread(
    renamed,
    (one) => tableOf(one).from,
    (definition, module) => {
      const { id, names } = definition;
      const table = printTable(
        (tables) => tables.ofDefinition(id),
        module,
        names.type,
      );
      module.add({
        kind: StructureKind.Function,
        isExported: true,
        name: tableOf(definition).name,
        returnType: module.use(NAMES),
        statements: `return ${table};`,
      });
    },
  );
}
