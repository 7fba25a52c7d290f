import { fork } from "./random.js";
import type { Recipe } from "./recipe.js";

/** Where in a value the builder is, and what kind of value it should try there. */
export interface BuildContext {
  readonly seed: number;
  /** The name of the nearest property. */
  readonly propertyName: string;
  /** The named schemas that enclose this place, the outermost first. */
  readonly schemaNames: readonly string[];
  /** The path to this place from the innermost named schema. */
  readonly path: readonly (string | number)[];
  /** How many values may still go in here. Below 1, only what is required is built. */
  readonly budget: number;
  /** Whether examples are tried before built values. */
  readonly prefersExamples: boolean;
  /** Whether to build the short, obvious value that documentation shows: no optional property, and one item a list. */
  readonly isMinimal: boolean;
  /** Whether to try unusual values, since the usual ones were refused. */
  readonly triesUnusual: boolean;
  readonly builder: Builder;
}

export interface Builder {
  /** A value that suits all the recipes, or `undefined` where none was found. */
  build(recipes: readonly Recipe[], context: BuildContext): unknown;
  /** How many examples have gone into the whole value so far. */
  readonly examplesUsed: number;
}

/** Whether the most obvious value comes first, such as 1 or the first value of an enum. */
export function prefersObvious(context: BuildContext): boolean {
  return context.isMinimal && !context.triesUnusual;
}

/** The context of a property or an item. It shares the budget with its siblings. */
export function memberContext(
  context: BuildContext,
  key: string | number,
  siblings: number,
): BuildContext {
  return {
    ...context,
    seed: fork(context.seed, key),
    propertyName: typeof key === "string" ? key : context.propertyName,
    path: [...context.path, key],
    budget: context.budget / Math.max(2, siblings),
  };
}
