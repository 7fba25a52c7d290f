import { canonical } from "../checks/equality.js";
import { memberContext, type BuildContext } from "./context.js";
import { between, fork, randomFrom } from "./random.js";
import {
  keywordsOf,
  valuesOf,
  type Constraints,
  type Recipe,
} from "./recipe.js";

const USUAL_LENGTH = 2;
/** After this many duplicates, unusual items are tried. */
const USUAL_ITEM_TRIES = 10;

/** A `contains` keyword, and how many more items must match it. */
interface Containment {
  readonly recipe: Recipe;
  missing: number;
}

/** The length of the list where no keyword asks for another. */
function wantedLength(context: BuildContext, prefixLength: number): number {
  if (context.budget < 1) return 0;
  if (context.triesUnusual) {
    return between(randomFrom(context.seed), 0, prefixLength + 4);
  }
  return prefixLength || (context.isMinimal ? 1 : USUAL_LENGTH);
}

export function buildArray(
  constraints: Constraints,
  context: BuildContext,
): unknown[] | undefined {
  const { builder } = context;
  const minLength = Math.max(0, ...valuesOf(constraints, "minItems"));
  const maxLength = Math.min(...valuesOf(constraints, "maxItems"));
  const prefixLength = Math.max(
    0,
    ...valuesOf(constraints, "prefixItems").map(({ length }) => length),
  );
  const wanted = wantedLength(context, prefixLength);
  const containments = constraints.flatMap(
    ({ contains, minContains = 1 }): Containment[] =>
      contains ? [{ recipe: contains, missing: minContains }] : [],
  );
  const isUnique = valuesOf(constraints, "uniqueItems").length > 0;
  const seen = new Set<string>();
  const items: unknown[] = [];

  /** A value for the next index that also suits the `extra` recipes. */
  function buildItem(extra: readonly Recipe[]): unknown {
    const index = items.length;
    const recipes = constraints.flatMap(
      (keywords) => keywords.prefixItems?.[index] ?? keywords.items ?? [],
    );
    const inner = memberContext(context, index, Math.max(minLength, wanted));
    // The more items there are, the likelier a new one is a duplicate.
    const mostTries = USUAL_ITEM_TRIES * (index + 2);
    for (let attempt = 0; attempt < mostTries; attempt++) {
      const item = builder.build([...recipes, ...extra], {
        ...inner,
        seed: fork(inner.seed, attempt),
        prefersExamples:
          context.prefersExamples && attempt === 0 && index <= prefixLength,
        isMinimal: context.isMinimal && attempt === 0,
        triesUnusual: context.triesUnusual || attempt > USUAL_ITEM_TRIES,
      });
      if (item === undefined) return undefined;
      if (!isUnique || !seen.has(canonical(item))) return item;
    }
    return undefined;
  }

  /** An item that matches all the unmet `contains` keywords, or else the first of them. */
  function buildContained(unmet: readonly Containment[]): unknown {
    for (const group of [unmet, unmet.slice(0, 1)]) {
      const item = buildItem(group.map(({ recipe }) => recipe));
      if (item === undefined) continue;
      for (const containment of group) containment.missing--;
      return item;
    }
    return undefined;
  }

  /** `maxContains` may forbid one more match, so an item that matches no `contains` is tried first. */
  function buildOrdinary(): unknown {
    const mismatches = containments.map(({ recipe }) => ({
      check: (value: unknown) => !keywordsOf(recipe).check?.(value),
    }));
    const item = buildItem(mismatches);
    return item === undefined && mismatches.length > 0 ? buildItem([]) : item;
  }

  const examplesBefore = builder.examplesUsed;
  while (items.length < maxLength) {
    const unmet = containments.filter(({ missing }) => missing > 0);
    const isNeeded = items.length < minLength || unmet.length > 0;
    const isInPrefix = items.length < prefixLength;
    // After an example, a made-up item would look out of place.
    const followsExample = !isInPrefix && builder.examplesUsed > examplesBefore;
    if (!isNeeded && (items.length >= wanted || followsExample)) break;
    let item = unmet.length > 0 ? buildContained(unmet) : undefined;
    if (item === undefined && (unmet.length === 0 || isInPrefix)) {
      item = buildOrdinary();
    }
    if (item === undefined) break;
    if (isUnique) seen.add(canonical(item));
    items.push(item);
  }
  const isComplete =
    items.length >= minLength &&
    containments.every(({ missing }) => missing <= 0);
  return isComplete ? items : undefined;
}
