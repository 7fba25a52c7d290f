import type { Json, JsonType } from "../support/json.js";
import type { Location } from "../support/diagnostics/location.js";

/** What a schema says about a value without constraining it. */
export interface Notes {
  readonly title?: string;
  readonly description?: string;
  readonly deprecated?: boolean;
  readonly default?: Json;
  readonly examples?: readonly Example[];
  readonly readOnly?: boolean;
  readonly writeOnly?: boolean;
  /** What the back end's code calls the values of an enum. */
  readonly valueNames?: readonly { name: string; value: Json }[];
}

/** An example in its wire form. Nothing says that it is valid. */
export interface Example {
  readonly value: Json;
  readonly at: Location;
}

interface Node {
  readonly notes?: Notes;
  readonly at?: Location;
  /** Where `enums` or `unions` has opened the schema: what the spec lets pass. It holds no reference. */
  readonly written?: Schema;
}

export interface PlainSchema extends Node {
  readonly kind: "unknown" | "never" | "null" | "boolean";
}

/** Raw bytes: a `Blob`. */
export interface BinarySchema extends Node {
  readonly kind: "binary";
  readonly mediaType?: string;
}

/** A type of the user's, from the option `scalars`. */
export interface OwnScalar {
  /** The format or the schema's name by which the option lists it. */
  readonly key: string;
  /** The absolute path of its module, or the specifier of a package or an alias. */
  readonly file: string;
  readonly exported: string;
}

export interface NumberSchema extends Node {
  readonly kind: "number";
  readonly integer: boolean;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum?: number;
  readonly exclusiveMaximum?: number;
  readonly multipleOf?: number;
  readonly format?: string;
  /** A `bigint` in the program. */
  readonly bigint?: boolean;
  readonly scalar?: OwnScalar;
}

export interface StringSchema extends Node {
  readonly kind: "string";
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly pattern?: RegExp;
  readonly format?: string;
  readonly formatAsserted?: boolean;
  /** A `Date` in the program. */
  readonly date?: boolean;
  readonly scalar?: OwnScalar;
  /** From `contentMediaType`, where there is no `contentEncoding`. */
  readonly mediaType?: string;
}

/** One of the listed values. A `const` is a list of one. */
export interface EnumSchema extends Node {
  readonly kind: "enum";
  readonly values: readonly Json[];
  /** Other values of the same JSON types pass too. */
  readonly open?: boolean;
  /** It is open because its values are flags, which combine. */
  readonly flags?: boolean;
  /** Written as `const`, so that it is never opened. */
  readonly constant?: boolean;
}

export interface ArraySchema extends Node {
  readonly kind: "array";
  readonly prefix: readonly Schema[];
  /** Every item after the prefix. */
  readonly items: Schema;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly unique?: boolean;
  /** From `contentMediaType`, which marks a list of bytes. */
  readonly mediaType?: string;
  readonly contains?: {
    readonly schema: Schema;
    readonly min: number;
    readonly max?: number;
  };
}

export interface Property {
  readonly name: string;
  readonly schema: Schema;
  readonly required: boolean;
}

export interface ObjectSchema extends Node {
  readonly kind: "object";
  readonly properties: readonly Property[];
  readonly patterns: readonly { pattern: RegExp; schema: Schema }[];
  /** Keys that neither a property nor a pattern names. Absent where the spec is silent. */
  readonly additional?: Schema;
  /** Properties of the other shape, read or write, where they leave the object closed or empty. They pass. */
  readonly ignored?: readonly string[];
  /** The properties of the other shape, which a handler neither sends nor is given. */
  readonly withheld?: readonly string[];
  /** Under `fieldNames`, the wire's name for each name of this object that is not the wire's. */
  readonly wireNames?: ReadonlyMap<string, string>;
  readonly propertyNames?: Schema;
  readonly minProperties?: number;
  readonly maxProperties?: number;
  /** Where the object has `name`, all of it must also match `schema`. */
  readonly dependents?: readonly { name: string; schema: Schema }[];
}

export type TypedSchema =
  NumberSchema | StringSchema | ArraySchema | ObjectSchema;

/** Keywords without a `type`: each member constrains the values of its own type, and all others pass. */
export interface TypelessSchema extends Node {
  readonly kind: "typeless";
  readonly members: readonly TypedSchema[];
  /** The dialect is 2.0 or 3.0, or there is a discriminator: `properties` then means an object, and `items` an array. */
  readonly impliesType?: boolean;
}

export interface RefSchema extends Node {
  readonly kind: "ref";
  /** A key of `Api.definitions`. */
  readonly id: string;
}

export type TagValue = string | number | boolean;

/** The property whose value picks a union's member. */
export interface Tag {
  readonly property: string;
  /** For each member, in order, the values that pick it. A member with none takes every other object. */
  readonly values: readonly (readonly TagValue[])[];
  /** The last member is not the spec's: `unions: "open"` added it, to take any other tag. */
  readonly isOpened?: boolean;
}

/** A discriminator as the spec declares it. */
export interface Discriminator {
  readonly property: string;
  readonly mapping: readonly { value: string; id: string }[];
  /** From `defaultMapping`: the id of the member for any other value, or none. */
  readonly fallback?: string;
}

/** Also a nullable schema, and a list of types. */
export interface UnionSchema extends Node {
  readonly kind: "union";
  readonly members: readonly Schema[];
  /** Exactly one member must match. False for a `oneOf` whose members cannot overlap. */
  readonly exclusive: boolean;
  /** It is exclusive as it is written, but `enums` or `unions` has opened its members, which may now overlap. */
  readonly wasExclusive?: boolean;
  /** Covers every member but `null`. Each member enforces its own values. */
  readonly tag?: Tag;
  /** Only until `refine` has made a `tag` of it. */
  readonly discriminator?: Discriminator;
}

export interface IntersectionSchema extends Node {
  readonly kind: "intersection";
  readonly members: readonly Schema[];
}

export interface NotSchema extends Node {
  readonly kind: "not";
  readonly schema: Schema;
}

export interface ConditionalSchema extends Node {
  readonly kind: "conditional";
  readonly if: Schema;
  readonly then: Schema;
  readonly else: Schema;
}

/** What sibling keywords evaluate, provided that the value matches `when`. */
export interface Evaluation {
  readonly when: Schema;
  /** Matches the evaluated keys: property names, or array indexes. */
  readonly keys: Schema;
  /** Matches further evaluated items by their value, as `contains` does. */
  readonly items?: Schema;
}

/** What no evaluation covers must match `schema`. Values of another type than `of` pass. */
export interface UnevaluatedSchema extends Node {
  readonly kind: "unevaluated";
  readonly of: "object" | "array";
  readonly evaluations: readonly Evaluation[];
  readonly schema: Schema;
}

/** A finite tree: recursion goes through a `ref`. */
export type Schema =
  | PlainSchema
  | BinarySchema
  | TypedSchema
  | EnumSchema
  | TypelessSchema
  | RefSchema
  | UnionSchema
  | IntersectionSchema
  | NotSchema
  | ConditionalSchema
  | UnevaluatedSchema;

/** A schema with a name: it is exported as a type, a guard and a Standard Schema. */
export interface Definition {
  readonly id: string;
  /** As `id`, but the same for every spec that refers to it: the URL of its file, then `#`. Absent for an inline body. */
  readonly source?: string;
  /** The name as the spec writes it, or the words that one is derived from. */
  readonly name: string;
  /** Whether the spec names it, as a component does. A derived name gives way to such names. */
  readonly declared: boolean;
  /** Words that tell it from a namesake, such as its folder. */
  readonly qualifier?: string;
  /** What the vendor's own SDK calls it. */
  readonly sdkName?: string;
  /** Where its name is made of another's, so that it can follow when that one is renamed. */
  readonly derivation?: Derivation;
  /** For a request shape, the id of the response shape. */
  readonly inputOf?: string;
  /** Where it is a parent that is no union: how a union of its children is told apart. */
  readonly discriminator?: Discriminator;
  /** Whether the spec says that all its values are those of its children. */
  readonly isAbstract?: boolean;
  /** The ids of the definitions that it extends, where their properties have been copied into its schema. */
  readonly parents?: readonly string[];
  readonly schema: Schema;
}

export type Definitions = ReadonlyMap<string, Definition>;

export const UNKNOWN: Schema = { kind: "unknown" };
export const NEVER: Schema = { kind: "never" };
export const NULL: Schema = { kind: "null" };
export const ANY_OBJECT: ObjectSchema = {
  kind: "object",
  properties: [],
  patterns: [],
};

/** Each JSON type, without constraints. */
export const OF_TYPE = {
  string: { kind: "string" },
  number: { kind: "number", integer: false },
  boolean: { kind: "boolean" },
  array: { kind: "array", prefix: [], items: UNKNOWN },
  object: ANY_OBJECT,
  null: NULL,
} as const satisfies Record<JsonType, Schema>;

export function isTyped(schema: Schema): schema is TypedSchema {
  const { kind } = schema;
  return (
    kind === "string" ||
    kind === "number" ||
    kind === "array" ||
    kind === "object"
  );
}

export function unionOf(members: readonly Schema[]): UnionSchema {
  return { kind: "union", members, exclusive: false };
}

/** The members that the spec lists. */
export function listedMembers({
  members,
  tag,
}: UnionSchema): readonly Schema[] {
  return tag?.isOpened ? members.slice(0, -1) : members;
}

export function intersectionOf(members: readonly Schema[]): Schema {
  if (members.length > 1) return { kind: "intersection", members };
  return members[0] ?? UNKNOWN;
}

/** What is left of a nullable schema without `null`; undefined where it is not nullable. */
export function withoutNull(schema: Schema): Schema | undefined {
  if (schema.kind !== "union" || schema.exclusive) return undefined;
  const members = schema.members.filter(({ kind }) => kind !== "null");
  if (members.length === schema.members.length) return undefined;
  return members.length === 1 ? members[0] : { ...schema, members };
}

/** A copy with these notes and this location. A spread that adds members would slow every later read of the copy. */
export function annotated(
  schema: Schema,
  notes: Notes | undefined,
  at: Location | undefined,
): Schema {
  return Object.assign({}, schema, { notes, at });
}

export interface Derivation {
  /** The id of a definition, or the identity of an operation. */
  readonly owner: string;
  readonly prefix?: string;
  readonly suffix?: string;
}
