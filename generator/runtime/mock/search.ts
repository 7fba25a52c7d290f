import {
  buildOfType,
  enumCandidates,
  exampleCandidates,
  movedToEnd,
  typesToTry,
} from "./candidates.js";
import type { BuildContext, Builder } from "./context.js";
import { fits } from "./fits.js";
import {
  buildObject,
  declaredKeys,
  declaredRecipes,
  isPlainObject,
  withMembers,
} from "./objects.js";
import { fork, randomFrom, rotated } from "./random.js";
import {
  alternatives,
  valuesOf,
  type Constraints,
  type Keywords,
  type Recipe,
} from "./recipe.js";

/** Bounds on the search, so that it ends on a schema that nothing satisfies. */
const MAX_STEPS = 100_000;
const MAX_DEPTH = 100;

/** The first two rounds try usual values. Each later one tries what the rounds before it did not. */
const REQUIRED_ONLY_ROUND = 2;
const FIRST_UNUSUAL_ROUND = 3;
const FIRST_RIVAL_EXCLUDING_ROUND = 12;
const ROUNDS = 24;

/** A place for which no value was found. */
export interface DeadEnd {
  readonly context: BuildContext;
  /** Whether a `oneOf` there refused every candidate. */
  readonly isOneOf: boolean;
}

function roundContext(context: BuildContext, round: number): BuildContext {
  if (round === 0) return context;
  const isUnusual = round >= FIRST_UNUSUAL_ROUND;
  const budget = isUnusual ? Math.max(context.budget, 1) : context.budget;
  return {
    ...context,
    seed: fork(context.seed, round),
    prefersExamples: false,
    budget: round === REQUIRED_ONLY_ROUND ? 0 : budget,
    triesUnusual: context.triesUnusual || isUnusual,
  };
}

/** The context inside the named schemas among the constraints. A recursion gets no more than it requires. */
function insideSchemas(
  constraints: Constraints,
  context: BuildContext,
): BuildContext {
  const names = valuesOf(constraints, "name");
  if (names.length === 0) return context;
  const isRecursion = names.some((name) => context.schemaNames.includes(name));
  return {
    ...context,
    seed: fork(context.seed, names.at(-1)!),
    schemaNames: [...context.schemaNames, ...names],
    path: [],
    budget: isRecursion ? 0 : context.budget,
  };
}

function isUnion(keywords: Keywords): boolean {
  return (keywords.anyOf ?? keywords.oneOf) !== undefined;
}

/** Where a check refused a candidate, the union is to blame, if there is one, and not the member that was tried. */
function deadEndOf(
  constraints: Constraints,
  context: BuildContext,
  wasRefused: boolean,
): DeadEnd {
  const union = wasRefused ? constraints.find(isUnion) : undefined;
  const blamed = union
    ? constraints.slice(0, constraints.indexOf(union) + 1)
    : constraints;
  return {
    context: insideSchemas(blamed, context),
    isOneOf: union?.oneOf !== undefined,
  };
}

/** Whether the constraints declare each overridden property, and list its value where they list any. */
function declaresAll(constraints: Constraints, overrides: object): boolean {
  const keys = declaredKeys(constraints);
  if (keys.length === 0) return true;
  return Object.entries(overrides).every(([key, value]) => {
    if (!keys.includes(key)) return false;
    const recipes = constraints.flatMap((one) => declaredRecipes(one, key));
    const choices = [...alternatives(recipes)];
    const isTag = choices.every((one) => valuesOf(one, "enum").length > 0);
    if (!isTag || value === undefined) return true;
    return choices.some((one) => fits(one, value));
  });
}

/** An instance of a user's class cannot be copied, so it is shared. */
function copyOfExample(value: unknown): unknown {
  if (value instanceof Date) return new Date(value);
  if (Array.isArray(value)) return value.map(copyOfExample);
  if (Object.getPrototypeOf(value ?? 0) !== Object.prototype) return value;
  return Object.fromEntries(
    Object.entries(value as object).map(([key, one]) => [
      key,
      copyOfExample(one),
    ]),
  );
}

/** A copy of a value from the spec, with the overrides. Only an object can take them. */
function overridden(value: unknown, overrides: object | undefined): unknown {
  const copy: unknown = copyOfExample(value);
  if (!overrides) return copy;
  return isPlainObject(copy) ? withMembers(copy, overrides) : undefined;
}

/** One search for a value: it builds candidates, the usual ones first, until the checks accept one. */
export class Search implements Builder {
  examplesUsed = 0;
  /** The innermost place for which no value was found. */
  deadEnd: DeadEnd | undefined;
  /** The first candidate that held the overrides and was refused. */
  refused: unknown;
  private steps = 0;

  build(
    recipes: readonly Recipe[],
    context: BuildContext,
    overrides?: object,
  ): unknown {
    let firstDeadEnd: DeadEnd | undefined;
    // Overrides choose the members of a union that declare them, if any does.
    let isMemberChosen = false;
    let isWorthARound = context.schemaNames.length < MAX_DEPTH;
    for (let round = 0; isWorthARound && round < ROUNDS; round++) {
      // A member that has no value now will have none later, so only a refusal earns another round.
      // With overrides, a second round is needed to try the members that do not declare them.
      isWorthARound = overrides !== undefined && round === 0;
      const outer = roundContext(context, round);
      const choices = alternatives(recipes, (members, chosen) =>
        this.orderMembers(members, insideSchemas(chosen, outer)),
      );
      for (const constraints of choices) {
        if (++this.steps > MAX_STEPS) break;
        if (overrides && (round === 0 || isMemberChosen)) {
          if (!declaresAll(constraints, overrides)) continue;
          isMemberChosen = true;
        }
        this.deadEnd = undefined;
        const inner = insideSchemas(constraints, outer);
        const checks = valuesOf(constraints, "check");
        const values = this.candidates(constraints, inner, overrides, round);
        for (const value of values) {
          if (value === undefined) continue;
          this.deadEnd = undefined;
          if (checks.every((check) => check(value))) return value;
          if (overrides) this.refused ??= value;
          isWorthARound = true;
        }
        firstDeadEnd ??=
          this.deadEnd ?? deadEndOf(constraints, outer, isWorthARound);
      }
    }
    this.deadEnd = firstDeadEnd ?? { context, isOneOf: false };
    return undefined;
  }

  /** The members of a union in the order to try them. `null` says least, so it comes last. */
  private orderMembers(
    members: readonly Recipe[],
    context: BuildContext,
  ): readonly Recipe[] {
    if (++this.steps > MAX_STEPS) return [];
    if (context.budget < 1) return members;
    const ordered = context.prefersExamples
      ? members
      : rotated(randomFrom(fork(context.seed, "union")), members);
    return movedToEnd(ordered, "null");
  }

  /** The values to try. One is `undefined` where it could not be built. */
  private *candidates(
    constraints: Constraints,
    context: BuildContext,
    overrides: object | undefined,
    round: number,
  ): Generator<unknown> {
    if (context.prefersExamples) yield* this.examples(constraints, overrides);
    const [listed] = valuesOf(constraints, "enum");
    if (listed) {
      for (const value of enumCandidates(listed, constraints, context)) {
        yield overridden(value, overrides);
      }
      return;
    }
    const excludesRivals = round >= FIRST_RIVAL_EXCLUDING_ROUND;
    for (const type of typesToTry(constraints, context)) {
      if (overrides && type !== "object") continue;
      const value =
        type === "object"
          ? buildObject(constraints, context, overrides ?? {}, excludesRivals)
          : buildOfType(type, constraints, context);
      yield value;
      if (value === undefined) {
        if (round === 0) yield* this.examples(constraints, overrides);
      } else if (round < FIRST_UNUSUAL_ROUND && constraints.length > 1) {
        // Another type might be valid too, but it is not what the schema's author meant.
        break;
      }
    }
    if (round === FIRST_UNUSUAL_ROUND) {
      yield* this.examples(constraints, overrides);
    }
  }

  private *examples(
    constraints: Constraints,
    overrides: object | undefined,
  ): Generator<unknown> {
    // The example of a union may belong to another member than the overrides do, so only the member's own count.
    const lastUnion = overrides
      ? constraints.map(isUnion).lastIndexOf(true)
      : -1;
    for (const example of exampleCandidates(constraints.slice(lastUnion + 1))) {
      this.examplesUsed++;
      yield overridden(example, overrides);
    }
  }
}
