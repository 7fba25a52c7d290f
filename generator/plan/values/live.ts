import { programCheck } from "../../model/checks/evaluate.js";
import { standInScalar } from "../../model/checks/stand-in.js";
import { needsReviving } from "../../model/revival.js";
import type { Definitions } from "../../model/schema.js";
import { parseRevived } from "../../runtime/checks/revive.js";
import { factory } from "../../runtime/mock/factory.js";
import type { Recipe } from "../../runtime/mock/recipe.js";
import { type ExamplePolicy } from "./examples.js";
import { Recipes } from "./recipes.js";

/** Recipes whose factories and checks run in the generator. A definition's name seeds its values. */
export function liveRecipes(
  definitions: Definitions,
  nameOf: (id: string) => string,
  examplesOf?: ExamplePolicy,
): Recipes {
  const factories = new Map<string, Recipe>();

  function factoryOf(id: string): Recipe {
    const check = programCheck({ kind: "ref", id }, definitions);
    const guard = (value: unknown): value is unknown => check(value);
    return factory(nameOf(id), guard, () => recipes.ofDefinition(id));
  }

  const recipes: Recipes = new Recipes(
    definitions,
    {
      factory(id) {
        if (!factories.has(id)) factories.set(id, factoryOf(id));
        return factories.get(id)!;
      },
      check: (schema) => programCheck(schema, definitions),
      scalar: standInScalar,
      example: (value, schema) =>
        needsReviving(schema, definitions)
          ? parseRevived(
              JSON.stringify(value),
              programCheck(schema, definitions),
            )
          : value,
    },
    examplesOf,
  );
  return recipes;
}
