import type { Scalar } from "../checks/own-scalars.js";
import type { Check } from "../checks/issues.js";

export type ValueType =
  | "object"
  | "array"
  | "string"
  | "integer"
  | "number"
  | "boolean"
  | "null"
  | "binary";

/** How to build a value: a bare type, a named schema's factory, or keywords as in JSON Schema. */
export type Recipe<T = unknown> =
  ValueType | "unknown" | "never" | Keywords | ((...args: never[]) => T);

export interface Keywords {
  /** The name of the schema, where these keywords stand for a factory. */
  readonly name?: string;
  readonly type?: ValueType;
  /** What the program holds in place of the JSON value. */
  readonly as?: "Date" | "bigint" | Scalar;
  /** Known to be valid. */
  readonly example?: unknown;
  /** Decides whether a value is valid, where following the other keywords may not be enough. */
  readonly check?: Check;
  readonly enum?: readonly unknown[];

  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum?: number;
  readonly exclusiveMaximum?: number;
  readonly multipleOf?: number;

  readonly minLength?: number;
  readonly maxLength?: number;
  readonly pattern?: RegExp;
  readonly format?: string;

  readonly prefixItems?: readonly Recipe[];
  readonly items?: Recipe;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly uniqueItems?: boolean;
  readonly contains?: Recipe;
  readonly minContains?: number;

  readonly required?: Readonly<Record<string, Recipe>>;
  readonly optional?: Readonly<Record<string, Recipe>>;
  readonly patternProperties?: readonly (readonly [RegExp, Recipe])[];
  readonly additionalProperties?: Recipe;
  readonly propertyNames?: Recipe;
  readonly minProperties?: number;
  readonly maxProperties?: number;

  readonly allOf?: readonly Recipe[];
  /** The member with the shallowest values comes first: it ends a recursion. */
  readonly anyOf?: readonly Recipe[];
  readonly oneOf?: readonly Recipe[];
  readonly not?: Recipe;
}

/** Keywords that all hold for one value, once a member of each union has been chosen. */
export type Constraints = readonly Keywords[];

const keywordsByFactory = new WeakMap<object, () => Keywords>();

/** Lets a factory stand for its schema in other recipes. */
export function registerFactory(
  factory: object,
  name: string,
  check: Check,
  recipe: () => Recipe,
): void {
  let keywords: Keywords | undefined;
  keywordsByFactory.set(factory, () => {
    keywords ??= { name, check, allOf: [recipe()] };
    return keywords;
  });
}

export function keywordsOf(recipe: Recipe): Keywords {
  if (typeof recipe === "function") return keywordsByFactory.get(recipe)!();
  if (recipe === "never") return { enum: [] };
  if (recipe === "unknown") return {};
  return typeof recipe === "string" ? { type: recipe } : recipe;
}

/** Every value that the constraints give one keyword. */
export function valuesOf<K extends keyof Keywords>(
  constraints: Constraints,
  keyword: K,
): NonNullable<Keywords[K]>[] {
  return constraints
    .map((keywords) => keywords[keyword])
    .filter((value) => value != null);
}

function jsonType(type: ValueType): ValueType {
  return type === "integer" ? "number" : type;
}

/** Whether it is plain that no value can meet both the keywords and the constraints. */
function contradicts(keywords: Keywords, constraints: Constraints): boolean {
  if (keywords.enum?.length === 0) return true;
  const { type } = keywords;
  if (!type) return false;
  return valuesOf(constraints, "type").some(
    (other) => jsonType(other) !== jsonType(type),
  );
}

/** Puts the members of a union in the order to try them. `chosen` is what already holds for the value. */
type MemberOrder = (
  members: readonly Recipe[],
  chosen: Constraints,
) => readonly Recipe[];

/** Each way to satisfy all of the recipes. */
export function* alternatives(
  recipes: readonly Recipe[],
  order: MemberOrder = (members) => members,
  chosen: Constraints = [],
): Generator<Constraints> {
  const [first, ...rest] = recipes;
  if (first === undefined) return yield chosen;
  const keywords = keywordsOf(first);
  if (chosen.includes(keywords)) {
    return yield* alternatives(rest, order, chosen);
  }
  if (contradicts(keywords, chosen)) return;
  const constraints = [...chosen, keywords];
  const pending = [...(keywords.allOf ?? []), ...rest];
  const members = keywords.anyOf ?? keywords.oneOf;
  if (!members) return yield* alternatives(pending, order, constraints);
  for (const member of order(members, constraints)) {
    // A value of one member of a `oneOf` must not match its rivals.
    const rivals = keywords.oneOf?.filter((other) => other !== member) ?? [];
    const exclusion = rivals.length > 0 ? [{ not: { anyOf: rivals } }] : [];
    yield* alternatives([member, ...pending], order, [
      ...constraints,
      ...exclusion,
    ]);
  }
}
