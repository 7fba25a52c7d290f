import {
  DataPrinter,
  printJson,
  source,
} from "../../kit/printers/data-printer.js";
import { Recipes } from "../../plan/values/recipes.js";
import { needsReviving } from "../../model/revival.js";
import { encoderOf } from "../../kit/printers/codecs.js";
import { scalarValue } from "../../kit/printers/own-scalars.js";
import { checkOf } from "../../kit/printers/guards.js";
import type { Module } from "../../kit/files/module.js";
import {
  entryValue,
  runtimeType,
  runtimeValue,
  type ImportSymbol,
} from "../../kit/files/symbols.js";

const RECIPE: ImportSymbol = runtimeType("mock", "Recipe");

/** Where a definition's factory is declared, and under what name. */
export type FactoryOf = (id: string) => { path: string; name: string };

/** Writes recipes as source text for one module. */
export class RecipePrinter extends DataPrinter {
  readonly recipes: Recipes;

  constructor(module: Module, factoryOf: FactoryOf) {
    super(
      module,
      { required: RECIPE, optional: RECIPE },
      { allOf: RECIPE, anyOf: RECIPE, oneOf: RECIPE, prefixItems: RECIPE },
    );
    const { definitions } = module.plan.api;
    this.recipes = new Recipes(definitions, {
      factory: (id) =>
        source(() =>
          module.use(entryValue(factoryOf(id).path, factoryOf(id).name)),
        ),
      check: (schema) => source((subject) => checkOf(schema, module, subject)),
      scalar: (scalar) => source(() => scalarValue(scalar, module)),
      codec: (schema) =>
        source((subject) => encoderOf(schema, module, subject)),
      example: (value, schema) =>
        needsReviving(schema, definitions)
          ? source((subject) => {
              const text = `${module.global("JSON")}.stringify(${printJson(value)})`;
              return `${module.use(runtimeValue("checks", "parseRevived"))}(${text}, ${checkOf(schema, module, subject)})`;
            })
          : source(() => printJson(value)),
    });
  }
}
