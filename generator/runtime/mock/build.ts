import type { BuildContext } from "./context.js";
import { MockError } from "./error.js";
import { fork } from "./random.js";
import type { Recipe } from "./recipe.js";
import { Search, type DeadEnd } from "./search.js";

/** About how many values a mock may hold, before optional ones are left out. */
const FULL_BUDGET = 2000;

export interface BuildOptions {
  /** What the value is, for an error. */
  readonly subject: string;
  /** 0 takes the spec's examples where there are any. Other seeds take them only as a last resort. */
  readonly seed: number;
  /** Properties that the value, an object, must have. */
  readonly overrides?: object;
  /** Asks for a minimal value, in which a string without an example is this name or that of its property. */
  readonly minimal?: { readonly name: string };
}

function noValueError(subject: string, { context, isOneOf }: DeadEnd): Error {
  const schema = context.schemaNames.at(-1) ?? subject;
  const place =
    context.path.length > 0 ? `${context.path.join(".")} in ${schema}` : schema;
  const advice = isOneOf
    ? "No value that was tried matches exactly one member of its oneOf. If only `format` tells them apart, turn on `formats`."
    : "Add one to the spec, or pass the value as an override.";
  return new MockError(
    `Cannot build a valid value for ${subject}: ${place} needs an example. ${advice}`,
  );
}

/**
 * A value that passes the checks of its recipes. Where the overrides rule that out, it is a value that holds them,
 * for the caller's guard to explain.
 */
export function buildValue(
  recipes: readonly Recipe[],
  { subject, seed, overrides, minimal }: BuildOptions,
): unknown {
  let deadEnd: DeadEnd | undefined;
  for (const budget of [FULL_BUDGET, 0]) {
    const search = new Search();
    const context: BuildContext = {
      seed: fork(0, seed),
      propertyName: minimal?.name ?? "",
      schemaNames: [],
      path: [],
      budget,
      prefersExamples: seed === 0,
      isMinimal: minimal !== undefined,
      triesUnusual: false,
      builder: search,
    };
    const value = search.build(recipes, context, overrides);
    if (value !== undefined) return value;
    if (search.refused !== undefined) return search.refused;
    deadEnd ??= search.deadEnd;
  }
  throw noValueError(subject, deadEnd!);
}
