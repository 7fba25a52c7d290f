import { memberContext, prefersObvious, type BuildContext } from "./context.js";
import { clamp, fork, pick, randomFrom, type Random } from "./random.js";
import {
  alternatives,
  valuesOf,
  type Constraints,
  type Keywords,
  type Recipe,
} from "./recipe.js";

/** How many entries an object gets that declares no property, only what its values are. */
const MAP_SIZE = 2;
const TRIES_PER_KEY = 10;

export function isPlainObject(
  value: unknown,
): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** A copy with these members, where `undefined` removes one. */
export function withMembers(value: object, members: object): object {
  const entries = Object.entries({ ...value, ...members });
  return Object.fromEntries(
    entries.filter(([, member]) => member !== undefined),
  );
}

function keysOf(
  constraints: Constraints,
  keyword: "required" | "optional",
): string[] {
  return [...new Set(valuesOf(constraints, keyword).flatMap(Object.keys))];
}

export function declaredKeys(constraints: Constraints): string[] {
  const required = keysOf(constraints, "required");
  return [...new Set([...required, ...keysOf(constraints, "optional")])];
}

/** The recipes of the property with this name, where the keywords declare one. */
export function declaredRecipes(keywords: Keywords, key: string): Recipe[] {
  return [keywords.required, keywords.optional].flatMap((properties) =>
    properties && Object.hasOwn(properties, key) ? [properties[key]!] : [],
  );
}

/** All that the keywords ask of the value under a key. */
function recipesAt(keywords: Keywords, key: string): Recipe[] {
  const recipes = [
    ...declaredRecipes(keywords, key),
    ...(keywords.patternProperties ?? [])
      .filter(([pattern]) => pattern.test(key))
      .map(([, recipe]) => recipe),
  ];
  if (recipes.length > 0) return recipes;
  return [keywords.additionalProperties ?? "unknown"];
}

/** Builds one object, a property at a time. */
class ObjectBuilder {
  private readonly members = new Map<string, unknown>();
  private readonly constraints: Constraints;
  private readonly context: BuildContext;
  private readonly overrides: ReadonlyMap<string, unknown>;
  private readonly random: Random;
  private readonly declared: readonly string[];
  private readonly minSize: number;
  private readonly maxSize: number;

  constructor(
    constraints: Constraints,
    context: BuildContext,
    overrides: object,
  ) {
    this.constraints = constraints;
    this.context = context;
    this.overrides = new Map(Object.entries(overrides));
    this.random = randomFrom(context.seed);
    this.declared = declaredKeys(constraints);
    this.minSize = Math.max(0, ...valuesOf(constraints, "minProperties"));
    this.maxSize = Math.min(...valuesOf(constraints, "maxProperties"));
  }

  build(excludesRivals: boolean): object | undefined {
    const { members, overrides } = this;
    for (const key of keysOf(this.constraints, "required")) {
      // A required property that is overridden with `undefined` is left for the guard to report.
      if (!this.add(key) && !overrides.has(key)) return undefined;
    }
    for (const [key, value] of overrides) {
      if (value !== undefined) members.set(key, value);
    }
    this.addOptional();
    this.addUndeclared();
    if (excludesRivals) this.excludeRivals();
    const hasValidSize =
      members.size >= this.minSize && members.size <= this.maxSize;
    if (!hasValidSize && overrides.size === 0) return undefined;
    return Object.fromEntries(members);
  }

  /** Tells whether the object now has the property. */
  private add(key: string, ...extra: Recipe[]): boolean {
    if (this.members.has(key)) return true;
    const { builder } = this.context;
    const context = memberContext(this.context, key, this.declared.length);
    const nameRules = valuesOf(this.constraints, "propertyNames");
    const isValidName =
      nameRules.length === 0 ||
      builder.build([{ enum: [key] }, ...nameRules], context) !== undefined;
    if (!isValidName) return false;
    const recipes = this.constraints.flatMap((one) => recipesAt(one, key));
    const value = this.overrides.has(key)
      ? this.overrides.get(key)
      : builder.build([...recipes, ...extra], context);
    if (value !== undefined) this.members.set(key, value);
    return value !== undefined;
  }

  private addOptional(): void {
    const { budget, triesUnusual } = this.context;
    const optional = keysOf(this.constraints, "optional");
    if (budget >= 1 && !prefersObvious(this.context)) {
      for (const key of optional) {
        if (this.members.size >= this.maxSize) break;
        if (!triesUnusual || this.random() < 0.5) this.add(key);
      }
    }
    for (const key of optional) {
      if (this.members.size < this.minSize) this.add(key);
    }
  }

  /** Makes up property names, for a map or for `minProperties`. */
  private addUndeclared(): void {
    const { constraints, context, members, random } = this;
    const patterns = valuesOf(constraints, "patternProperties")
      .flat()
      .map(([pattern]): Recipe => ({ pattern }));
    const size = clamp(this.wantedSize(), this.minSize, this.maxSize);
    for (let attempt = 0; attempt < TRIES_PER_KEY * size; attempt++) {
      if (members.size >= size) return;
      // Every fourth name follows no pattern, in case no value suits those that do.
      const followsPattern = patterns.length > 0 && attempt % 4 < 3;
      const key = context.builder.build(
        [
          "string",
          ...valuesOf(constraints, "propertyNames"),
          ...(followsPattern ? [pick(random, patterns)] : []),
        ],
        {
          ...context,
          seed: fork(context.seed, attempt),
          propertyName: context.isMinimal ? `key${members.size + 1}` : "",
          prefersExamples: false,
        },
      );
      if (typeof key === "string") this.add(key);
    }
  }

  private wantedSize(): number {
    const { constraints, context } = this;
    // Documentation shows no undeclared property, which the compiler would refuse.
    if (context.triesUnusual && !context.isMinimal && this.random() < 0.3) {
      return this.members.size + 1;
    }
    const describesValues =
      valuesOf(constraints, "patternProperties").length > 0 ||
      valuesOf(constraints, "additionalProperties").some(
        (recipe) => recipe !== "never",
      );
    const isMap =
      describesValues &&
      this.declared.length === 0 &&
      this.overrides.size === 0;
    if (!isMap || context.budget < 1) return 0;
    return context.isMinimal ? 1 : MAP_SIZE;
  }

  /** For each schema under `not`, adds a property that it declares, with a value that it is likely to refuse. */
  private excludeRivals(): void {
    const rivals = alternatives([{ anyOf: valuesOf(this.constraints, "not") }]);
    for (const rival of rivals) {
      const foreign = declaredKeys(rival).filter(
        (key) => !this.declared.includes(key),
      );
      if (foreign.length === 0) continue;
      this.add(pick(this.random, foreign), { enum: [null, false, 0] });
    }
  }
}

/**
 * Builds an object around the `overrides`. `excludesRivals` is the last resort for a `oneOf` whose members accept
 * each other's values.
 */
export function buildObject(
  constraints: Constraints,
  context: BuildContext,
  overrides: object,
  excludesRivals: boolean,
): object | undefined {
  return new ObjectBuilder(constraints, context, overrides).build(
    excludesRivals,
  );
}
