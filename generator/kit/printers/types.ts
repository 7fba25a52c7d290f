import { jsonTypeOf, JSON_TYPES, type Json } from "../../support/json.js";
import {
  listedMembers,
  OF_TYPE,
  unionOf,
  type ArraySchema,
  type EnumSchema,
  type ObjectSchema,
  type RefSchema,
  type Schema,
  type Tag,
} from "../../model/schema.js";
import { tupleLengthOf } from "../../model/tuples.js";
import { resolve } from "../../model/walk.js";
import type { Module } from "../files/module.js";
import { scalarType } from "./own-scalars.js";
import { docOf } from "../text/notes.js";
import { indented, literal, typeKey } from "../text/literals.js";
import { asType, entryValue, runtimeType } from "../files/symbols.js";

/** A type as the members of a union, so that nesting needs no parsing to flatten or bracket. */
type UnionText = readonly {
  readonly text: string;
  readonly isIntersection?: boolean;
}[];

const UNKNOWN: UnionText = [{ text: "unknown" }];

/** A tuple repeats the text of its item's type, which multiplies where tuples nest. */
const MAX_REPEATED_LENGTH = 2_000;

/** Whether a schema's type is `unknown`. Ask before printing its siblings, whose imports would go unused. */
export function isUntyped(schema: Schema): boolean {
  switch (schema.kind) {
    case "typeless":
      return schema.members.every(
        ({ kind }) => kind === "string" || kind === "number",
      );
    case "union":
      return schema.members.some(isUntyped);
    case "intersection":
      return schema.members.every(isUntyped);
    case "conditional":
      return isUntyped(schema.then) || isUntyped(schema.else);
    default:
      return (
        schema.kind === "unknown" ||
        schema.kind === "not" ||
        schema.kind === "unevaluated"
      );
  }
}

function one(text: string): UnionText {
  return [{ text }];
}

function print(type: UnionText): string {
  return type.map(({ text }) => text).join(" | ") || "never";
}

function operand(type: UnionText): string {
  return type.length > 1 || type[0]?.isIntersection
    ? `(${print(type)})`
    : print(type);
}

function union(types: readonly UnionText[]): UnionText {
  return [
    ...new Map(types.flat().map((member) => [member.text, member])).values(),
  ];
}

function intersection(types: readonly UnionText[]): UnionText {
  const known = types.filter((type) => type !== UNKNOWN);
  const texts = [
    ...new Set(
      known.map((type) => (type.length > 1 ? operand(type) : print(type))),
    ),
  ];
  return texts.length > 1
    ? [{ text: texts.join(" & "), isIntersection: true }]
    : (known[0] ?? UNKNOWN);
}

function literalType(value: Json): string {
  if (Array.isArray(value)) return `[${value.map(literalType).join(", ")}]`;
  if (typeof value !== "object" || value === null)
    return Number.isFinite(value) || typeof value !== "number"
      ? literal(value)
      : "number";
  const members = Object.entries(value).map(
    ([key, member]) => `${typeKey(key)}: ${literalType(member)}`,
  );
  return `{ ${members.join("; ") || "[key: string]: never"} }`;
}

function enumType({ values, open }: EnumSchema): UnionText {
  // `& {}` keeps the listed values from being absorbed, so that editors still offer them.
  const others = open
    ? values.map((value) => `(${jsonTypeOf(value)} & {})`)
    : [];
  return union([...values.map(literalType), ...others].map(one));
}

function arrayType(schema: ArraySchema, module: Module): UnionText {
  const { prefix, items, minItems = 0, maxItems = Infinity } = schema;
  const rest = (): UnionText => unionTextOf(items, module);
  let length = tupleLengthOf(schema);
  const repeatsItem = length !== undefined && length > prefix.length;
  if (repeatsItem && print(rest()).length > MAX_REPEATED_LENGTH)
    length = prefix.length || undefined;
  if (length === undefined) return one(`${operand(rest())}[]`);
  const elements = Array.from({ length }, (_, index) => {
    const type = unionTextOf(prefix[index] ?? items, module);
    return index < minItems ? print(type) : `${operand(type)}?`;
  });
  const isClosed = items.kind === "never" || maxItems <= length;
  return one(
    `[${[...elements, ...(isClosed ? [] : [`...${operand(rest())}[]`])].join(", ")}]`,
  );
}

/** A wider type that does not spell out an inline object a second time. */
function outline(type: UnionText): UnionText {
  if (type === UNKNOWN) return type;
  return union(
    type.map((member) => {
      if (!member.text.includes("\n")) return [member];
      return member.isIntersection ? UNKNOWN : one("object");
    }),
  );
}

/** The type of a map's keys, where `propertyNames` lists them. */
function keyTypeOf(
  { propertyNames }: ObjectSchema,
  module: Module,
): string | undefined {
  if (!propertyNames) return undefined;
  const names = resolve(propertyNames, module.plan.api.definitions);
  return names.kind === "enum" &&
    names.values.every((name) => typeof name === "string")
    ? typeOf(propertyNames, module)
    : undefined;
}

/** The type of an object's index signature; undefined where it needs none. */
export function indexTypeOf(
  { properties, patterns, additional }: ObjectSchema,
  module: Module,
): string | undefined {
  const isClosed = additional?.kind === "never";
  if (
    properties.length > 0 &&
    patterns.length === 0 &&
    (!additional || isClosed)
  )
    return undefined;
  if (
    !additional ||
    isUntyped(additional) ||
    [...properties, ...patterns].some(({ schema }) => isUntyped(schema))
  )
    return "unknown";
  // TypeScript holds the named properties to the index signature too.
  const named = properties.map(({ schema }) =>
    outline(unionTextOf(schema, module)),
  );
  const others = [additional, ...patterns.map(({ schema }) => schema)].map(
    (schema) => unionTextOf(schema, module),
  );
  const absent = properties.some(({ required }) => !required)
    ? [one("undefined")]
    : [];
  return print(union([...others, ...named, ...absent]));
}

function objectType(schema: ObjectSchema, module: Module): UnionText {
  const index = indexTypeOf(schema, module);
  const members = schema.properties.map(
    ({ name, schema: value, required }) =>
      `${docOf(value.notes, value)}${typeKey(name)}${required ? "" : "?"}: ${typeOf(value, module)};`,
  );
  if (members.length === 0) {
    // Its properties are all read-only or write-only, and left out here. An index signature would let them
    // back into each type that extends this one.
    if (schema.ignored && schema.patterns.length === 0) return one("object");
    const key = keyTypeOf(schema, module);
    if (key) return one(`{ [key in ${key}]?: ${index} }`);
    // `Record` cannot refer to the alias that it is part of.
    const isSimple = /^(?:unknown|never|string|number|boolean)$/.test(index!);
    return one(
      isSimple
        ? `${module.global("Record")}<string, ${index}>`
        : `{ [key: string]: ${index} }`,
    );
  }
  if (index !== undefined) members.push(`[key: string]: ${index};`);
  return one(`${indented(`{\n${members.join("\n")}`)}\n}`);
}

const printed = new WeakMap<Module, Map<Schema, UnionText>>();

/** A property's type also goes into the index signature. Printing it twice would double the work at each level. */
function unionTextOf(schema: Schema, module: Module): UnionText {
  if (schema.kind !== "object" && schema.kind !== "array")
    return printUnion(schema, module);
  const known = printed.get(module) ?? new Map<Schema, UnionText>();
  printed.set(module, known);
  const type = known.get(schema) ?? printUnion(schema, module);
  known.set(schema, type);
  return type;
}

function newMemberType(
  member: ObjectSchema,
  { property, values }: Tag,
  module: Module,
): UnionText {
  const name =
    typeof values[0]![0] === "number" ? "UnknownNumericTag" : "UnknownTag";
  const tag = module.use(runtimeType("drift", name));
  const members = member.properties.map(
    ({ name, schema, required }) =>
      `${typeKey(name)}${required ? "" : "?"}: ${name === property ? tag : typeOf(schema, module)}; `,
  );
  return one(`{ ${members.join("")}[key: string]: unknown }`);
}

const otherNames = new WeakMap<Schema, (module: Module) => string>();

/** A reference whose type is not the definition's own, but one that an output declares. */
export function namedType(
  reference: RefSchema,
  nameIn: (module: Module) => string,
): Schema {
  const copy = { ...reference };
  otherNames.set(copy, nameIn);
  return copy;
}

function printUnion(schema: Schema, module: Module): UnionText {
  if (isUntyped(schema)) return UNKNOWN;
  const each = (schemas: readonly Schema[]): UnionText[] =>
    schemas.map((member) => unionTextOf(member, module));
  switch (schema.kind) {
    case "unknown":
    case "not":
    case "unevaluated":
      return UNKNOWN;
    case "never":
      return [];
    case "null":
    case "boolean":
      return one(schema.kind);
    case "binary":
      return one(module.global("Blob"));
    case "number":
      if (schema.scalar) return one(scalarType(schema.scalar, module));
      return one(schema.bigint ? "bigint" : "number");
    case "string":
      if (schema.scalar) return one(scalarType(schema.scalar, module));
      return one(schema.date ? module.global("Date") : "string");
    case "enum":
      return enumType(schema);
    case "array":
      return arrayType(schema, module);
    case "object":
      return objectType(schema, module);
    case "typeless": {
      return unionTextOf(
        unionOf(
          JSON_TYPES.map(
            (type) =>
              schema.members.find(({ kind }) => kind === type) ?? OF_TYPE[type],
          ),
        ),
        module,
      );
    }
    case "ref": {
      if (otherNames.has(schema)) return one(otherNames.get(schema)!(module));
      const { typesModule, names } = module.plan.definition(schema.id);
      return one(module.use(asType(entryValue(typesModule, names.type))));
    }
    case "union":
      return union([
        ...each(listedMembers(schema)),
        schema.tag?.isOpened
          ? newMemberType(
              schema.members.at(-1) as ObjectSchema,
              schema.tag,
              module,
            )
          : [],
      ]);
    case "intersection":
      return intersection(each(schema.members));
    case "conditional":
      return union(each([schema.then, schema.else]));
  }
}

/** The TypeScript type that every value of the schema has. */
export function typeOf(schema: Schema, module: Module): string {
  return print(unionTextOf(schema, module));
}
