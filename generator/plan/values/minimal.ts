import type { Json } from "../../support/json.js";
import type { Definitions, Example, Schema } from "../../model/schema.js";
import { buildValue } from "../../runtime/mock/build.js";
import { MockError } from "../../runtime/mock/error.js";
import type { Recipe } from "../../runtime/mock/recipe.js";
import { specExamples, type ExamplePolicy } from "./examples.js";
import { liveRecipes } from "./live.js";
import { type Recipes } from "./recipes.js";

const LONGEST_EXAMPLE = 60;

function isShortScalar(value: Json | undefined): value is Json {
  return typeof value === "string"
    ? value !== "" && value.length <= LONGEST_EXAMPLE
    : typeof value === "number" || typeof value === "boolean";
}

/** The example of an object or a list is passed over, since it holds more than is required. */
const shortExamples: ExamplePolicy = (schema, given) =>
  [...specExamples(schema, given), schema.notes?.default].filter(isShortScalar);

const recipesByDefinitions = new WeakMap<Definitions, Recipes>();

function recipesOf(definitions: Definitions): Recipes {
  const recipes =
    recipesByDefinitions.get(definitions) ??
    liveRecipes(definitions, (id) => definitions.get(id)!.name, shortExamples);
  recipesByDefinitions.set(definitions, recipes);
  return recipes;
}

/** A parameter or a body. */
interface Subject {
  readonly name: string;
  readonly schema: Schema;
  readonly examples: readonly Example[];
}

/**
 * A short, valid value for documentation, as the program holds it; `undefined` where none was found. It also suits
 * the `extra` recipes.
 */
export function minimalValue(
  { name, schema, examples }: Subject,
  definitions: Definitions,
  extra: readonly Recipe[] = [],
): unknown {
  const recipe = recipesOf(definitions).checked(schema, examples);
  const options = { subject: name, seed: 0, minimal: { name } };
  try {
    return buildValue([recipe, ...extra], options);
  } catch (error) {
    if (error instanceof MockError) return undefined;
    throw error;
  }
}
