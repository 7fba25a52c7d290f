import { Recipes } from "../../values/recipes.js";
import { isRecord, type Json } from "../../model/json.js";
import { needsReviving } from "../../model/revival.js";
import { checkOf } from "../../kit/guards.js";
import type { Module } from "../../kit/module.js";
import { block, braces, brackets } from "../../kit/syntax.js";
import { literal, regExp, valueKey } from "../../kit/text.js";

/** Stands in a recipe for a factory or a check, and gives its source text. */
type Link = (subject: string) => string;

/** Where a definition's factory is declared, and under what name. */
export type FactoryOf = (id: string) => { path: string; name: string };

/** Writes recipes as source text for one module. */
export class RecipePrinter {
  readonly recipes: Recipes;
  readonly module: Module;

  constructor(module: Module, factoryOf: FactoryOf) {
    const { definitions } = module.plan.api;
    const source = (text: Link): never => text as never;
    this.module = module;
    this.recipes = new Recipes(definitions, {
      factory: (id) =>
        source(() =>
          module.exportedValue(factoryOf(id).path, factoryOf(id).name),
        ),
      check: (schema) => source((subject) => checkOf(schema, module, subject)),
      example: (value, schema) =>
        needsReviving(schema, definitions)
          ? source((subject) => {
              const text = `${module.global("JSON")}.stringify(${this.data(value)})`;
              return `${module.value("runtime/checks/revive", "parseRevived")}(${text}, ${checkOf(schema, module, subject)})`;
            })
          : source(() => this.data(value)),
    });
  }

  /** A value from the spec, whose keys are no keywords. */
  private data(value: Json): string {
    if (Array.isArray(value))
      return brackets(value.map((item) => this.data(item)));
    if (!isRecord(value)) return literal(value);
    return braces(
      Object.entries(value).map(
        ([key, member]) => `${valueKey(key)}: ${this.data(member as Json)}`,
      ),
    );
  }

  /** `value` is a recipe, or any part of one. `subject` names the private guards that it may need. */
  print(value: unknown, subject: string, isPropertyList = false): string {
    if (typeof value === "function") return value(subject);
    if (value instanceof RegExp)
      return regExp(value, () => this.module.global("RegExp"));
    if (Array.isArray(value))
      return brackets(value.map((item) => this.print(item, subject)));
    if (!isRecord(value)) return literal(value as Json);
    const members = Object.entries(value).map(([key, member]) => {
      if (key === "enum" && !isPropertyList)
        return `enum: ${this.data(member as Json)}`;
      const text = this.print(
        member,
        subject,
        !isPropertyList && /^(required|optional)$/.test(key),
      );
      // Under a name such as `constructor`, the compiler would expect what `Object` has there.
      const type =
        isPropertyList && key in {}
          ? ` as ${this.module.type("runtime/mock/recipe", "Recipe")}`
          : "";
      return `${valueKey(key)}: ${text}${type}`;
    });
    // With one property a line, a new one is a diff of one line.
    return isPropertyList ? block(members, ",") : braces(members);
  }
}
