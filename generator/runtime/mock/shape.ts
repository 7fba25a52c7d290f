import type { Check } from "../checks/issues.js";

export type Kind =
  | "object"
  | "array"
  | "string"
  | "integer"
  | "number"
  | "boolean"
  | "null"
  | "binary";

/** How to build a value: a bare type, a named schema's factory, or keywords as in JSON Schema. */
export type Shape<T = unknown> =
  Kind | "unknown" | "never" | Keywords | ((...args: never[]) => T);

export interface Keywords {
  readonly type?: Kind;
  /** What the program holds in place of the JSON value. */
  readonly as?: "Date" | "bigint";
  /** Known to be valid. */
  readonly example?: unknown;
  /** Has the last word, where following the keywords may not be enough. */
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

  readonly prefixItems?: readonly Shape[];
  readonly items?: Shape;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly uniqueItems?: boolean;
  readonly contains?: Shape;
  readonly minContains?: number;

  readonly required?: Readonly<Record<string, Shape>>;
  readonly optional?: Readonly<Record<string, Shape>>;
  readonly patternProperties?: readonly (readonly [RegExp, Shape])[];
  readonly additionalProperties?: Shape;
  readonly propertyNames?: Shape;
  readonly minProperties?: number;
  readonly maxProperties?: number;

  readonly allOf?: readonly Shape[];
  /** The member with the shallowest values comes first: it ends a recursion. */
  readonly anyOf?: readonly Shape[];
  readonly oneOf?: readonly Shape[];
  readonly not?: Shape;
}

/** Keywords that all hold for one value, with every choice made. */
export type Parts = readonly (Keywords & { readonly name?: string })[];

const named = new WeakMap<object, () => Parts[number]>();

/** Lets a factory stand for its schema in other shapes. */
export function define(
  factory: object,
  name: string,
  check: Check,
  shape: () => Shape,
): void {
  let keywords: Parts[number] | undefined;
  named.set(factory, () => (keywords ??= { name, check, allOf: [shape()] }));
}

export function keywordsOf(shape: Shape): Parts[number] {
  if (typeof shape === "function") return named.get(shape)!();
  if (shape === "never") return { enum: [] };
  if (shape === "unknown") return {};
  return typeof shape === "string" ? { type: shape } : shape;
}

/** What the parts say under one keyword. */
export function all<K extends keyof Parts[number]>(
  parts: Parts,
  keyword: K,
): NonNullable<Parts[number][K]>[] {
  return parts.map((part) => part[keyword]).filter((said) => said != null);
}

function clashes({ type, enum: values }: Keywords, parts: Parts): boolean {
  const numeric = (kind: Kind): Kind => (kind === "integer" ? "number" : kind);
  if (values?.length === 0) return true;
  return (
    !!type &&
    all(parts, "type").some((other) => numeric(other) !== numeric(type))
  );
}

/** Each way to satisfy all of `shapes`, taking the members of a union in the order that `order` gives. */
export function* alternatives(
  shapes: readonly Shape[],
  order: (members: readonly Shape[], parts: Parts) => readonly Shape[],
  chosen: Parts = [],
): Generator<Parts> {
  const [first, ...rest] = shapes;
  if (first === undefined) return yield chosen;
  const part = keywordsOf(first);
  if (chosen.includes(part)) return yield* alternatives(rest, order, chosen);
  if (clashes(part, chosen)) return;
  const parts = [...chosen, part];
  const pending = [...(part.allOf ?? []), ...rest];
  const members = part.anyOf ?? part.oneOf;
  if (!members) return yield* alternatives(pending, order, parts);
  for (const member of order(members, parts)) {
    const not = part.oneOf?.filter((other) => other !== member) ?? [];
    const rivals = not.length > 0 ? [{ not: { anyOf: not } }] : [];
    yield* alternatives([member, ...pending], order, [...parts, ...rivals]);
  }
}

/** Where in a value the builder is, and how it is to go on. */
export interface Spot {
  readonly seed: number;
  /** The nearest property name. */
  readonly label: string;
  /** The named schemas around here, and the path from the last of them. */
  readonly within: readonly string[];
  readonly path: readonly (string | number)[];
  /** How many values may still go in here. Below 1, only what is required is built. */
  readonly room: number;
  /** Whether examples come before built values. */
  readonly examples: boolean;
  /** Whether to try unusual values, since the usual ones were refused. */
  readonly wild: boolean;
  /** Builds a value here, or gives `undefined` where it cannot. */
  readonly build: (shapes: readonly Shape[], spot: Spot) => unknown;
  /** How many examples have gone into the whole value so far. */
  readonly examplesUsed: () => number;
}
