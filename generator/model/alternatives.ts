// A schema as a list of plain alternatives, however its author composed it.
import { commonTypes, commonValues, ownTypes, ownValues } from "./atoms.js";
import { wireCheck } from "./checks/evaluate.js";
import { byText } from "../support/words.js";
import { allOf, memoised, mergedProperties } from "./facts.js";
import type { Json, JsonType } from "../support/json.js";
import {
  isTyped,
  type Definitions,
  type ObjectSchema,
  type Property,
  type OwnScalar,
  type Schema,
  type TypedSchema,
} from "./schema.js";

/** One alternative, with no reference, union or intersection left at its top. */
export interface Alternative {
  readonly kind: TypedSchema["kind"] | "literal" | "binary" | "unknown";
  /** For a `literal`: an enum's value, a boolean or null. */
  readonly value?: Json;
  /** Stands for the values that an open enum does not list. */
  readonly open?: boolean;
  /** All of them apply. An `unknown` alternative may have schemas of several kinds. */
  readonly schemas: readonly TypedSchema[];
  /** What else applies: `not`, `if`, `unevaluated*`, and a union too large to multiply out. */
  readonly rules: readonly Schema[];
  /** The definition that is exactly this alternative. */
  readonly id?: string;
}

interface Conjunction {
  readonly atoms: readonly Schema[];
  readonly id?: string;
}

/** Unions inside an intersection multiply. */
const MOST_PRODUCTS = 256;
/** So do unions whose members extend other unions. This counts the schemas in all alternatives together. */
const MOST_ATOMS = 512;

const LITERAL_KINDS = ["enum", "boolean", "null"];

const multiplied = new WeakMap<
  Definitions,
  (schema: Schema) => Conjunction[]
>();

function conjunctionsOf(
  schema: Schema,
  definitions: Definitions,
): Conjunction[] {
  if (schema.kind !== "ref") return multiplyOut(schema, definitions);
  const known =
    multiplied.get(definitions) ??
    memoised((one) => multiplyOut(one, definitions));
  multiplied.set(definitions, known);
  return known(schema);
}

function multiplyOut(schema: Schema, definitions: Definitions): Conjunction[] {
  if (schema.kind === "ref") {
    const { id } = schema;
    const inner = conjunctionsOf(definitions.get(id)!.schema, definitions);
    return inner.length === 1 ? [{ atoms: inner[0]!.atoms, id }] : inner;
  }
  if (schema.kind === "union") {
    return schema.members.flatMap((item) => conjunctionsOf(item, definitions));
  }
  if (schema.kind !== "intersection") return [{ atoms: [schema] }];
  // A member that holds only notes leaves a definition what it is.
  const members = schema.members.filter(({ kind }) => kind !== "unknown");
  if (members.length === 1) return conjunctionsOf(members[0]!, definitions);
  let products: Conjunction[] = [{ atoms: [] }];
  for (const member of members) {
    let factors = conjunctionsOf(member, definitions);
    const count = products.length * factors.length;
    const multiplies = products.length > 1 && factors.length > 1;
    const atoms = factors.reduce(
      (total, factor) => total + factor.atoms.length,
      0,
    );
    if (
      multiplies
        ? count > MOST_PRODUCTS
        : factors.length > 1 && atoms > MOST_ATOMS
    ) {
      factors = [{ atoms: [member] }];
    }
    products = products.flatMap((product) =>
      factors.map((factor) => ({
        atoms: [...new Set([...product.atoms, ...factor.atoms])],
      })),
    );
  }
  return products;
}

/** The values that pass one by one and, for an open enum, the kinds of those that it does not list. */
function literalAlternatives(
  atoms: readonly Schema[],
  types: readonly JsonType[],
  definitions: Definitions,
): Alternative[] {
  const closed = commonValues(atoms, ownValues);
  const open = atoms.find((atom) => atom.kind === "enum")?.values ?? [];
  const booleans = types.includes("boolean") ? [true, false] : [];
  const values = (closed ?? [...new Set([...open, ...booleans])]).filter(
    (value) =>
      atoms.length === 1 ||
      atoms.every((atom) => wireCheck(atom, definitions)(value)),
  );
  const bare = { schemas: [], rules: [] };
  const unlisted = (["string", "number"] as const).filter(
    (kind) => !closed && types.includes(kind),
  );
  return [
    ...values.map((value): Alternative => ({
      ...bare,
      kind: "literal",
      value,
    })),
    ...unlisted.map((kind): Alternative => ({ ...bare, kind, open: true })),
  ];
}

export function alternativesOf(
  schema: Schema,
  definitions: Definitions,
): Alternative[] {
  return conjunctionsOf(schema, definitions).flatMap(
    ({ atoms, id }): Alternative[] => {
      const types = commonTypes(atoms, ownTypes);
      if (types.length === 0) return [];
      if (atoms.some(({ kind }) => LITERAL_KINDS.includes(kind)))
        return literalAlternatives(atoms, types, definitions);
      const kind = atoms.some((atom) => atom.kind === "binary")
        ? "binary"
        : (atoms.find(isTyped)?.kind ?? "unknown");
      const schemas = atoms
        .flatMap((atom): readonly Schema[] =>
          atom.kind === "typeless" ? atom.members : [atom],
        )
        .filter(isTyped)
        .filter((part) => kind === "unknown" || part.kind === kind);
      const rules = atoms.filter(
        (atom) =>
          !isTyped(atom) &&
          !["unknown", "typeless", "binary"].includes(atom.kind),
      );
      return [{ kind, schemas, rules, id }];
    },
  );
}

export function schemasOfKind<K extends TypedSchema["kind"]>(
  alternative: Alternative,
  kind: K,
): Extract<TypedSchema, { kind: K }>[] {
  return alternative.schemas.filter(
    (part): part is Extract<TypedSchema, { kind: K }> => part.kind === kind,
  );
}

/** What an object asks of the value at a key that is none of its properties. */
export function undeclaredSchemas(part: ObjectSchema, key: string): Schema[] {
  const matching = part.patterns
    .filter(({ pattern }) => pattern.test(key))
    .map(({ schema }) => schema);
  return matching.length === 0 && part.additional
    ? [part.additional]
    : matching;
}

/** The properties of all of an alternative's schemas, each once. */
export function propertiesOf(alternative: Alternative): readonly Property[] {
  const schemas = schemasOfKind(alternative, "object");
  if (schemas.length === 1) return schemas[0]!.properties;
  const merged = mergedProperties(schemas.flatMap((part) => part.properties));
  const declared = schemas.map(
    (part) => new Set(part.properties.map(({ name }) => name)),
  );
  return [...merged.values()].map(({ name, required, schema }) => {
    const others = schemas
      .filter((_, index) => !declared[index]!.has(name))
      .flatMap((part) => undeclaredSchemas(part, name));
    return { name, required, schema: allOf([schema, ...others]) };
  });
}

/** The properties that have one possible value, with that value. */
export function tagsOf(
  alternative: Alternative,
  definitions: Definitions,
): [string, Json][] {
  return propertiesOf(alternative)
    .toSorted((a, b) => byText(a.name, b.name))
    .flatMap(({ name, schema }): [string, Json][] => {
      const [only, ...others] = alternativesOf(schema, definitions);
      return only?.kind === "literal" && others.every(({ open }) => open)
        ? [[name, only.value!]]
        : [];
    });
}

/** The schema of the item at an index; past every prefix, of all further items. */
export function itemOf(alternative: Alternative, index: number): Schema {
  return allOf(
    schemasOfKind(alternative, "array").map(
      (part) => part.prefix[index] ?? part.items,
    ),
  );
}

export function ownScalarOf(alternative: Alternative): OwnScalar | undefined {
  const { kind } = alternative;
  if (kind !== "string" && kind !== "number") return undefined;
  return schemasOfKind(alternative, kind).find(({ scalar }) => scalar)?.scalar;
}

/** `string`, `Date`, `bigint` and so on: what the program holds. */
export function programKind(alternative: Alternative): string {
  if (alternative.kind === "binary") return "Blob";
  if (alternative.kind === "unknown") return alternative.kind;
  const scalar = ownScalarOf(alternative);
  if (scalar) return `${scalar.key} (${alternative.kind})`;
  if (schemasOfKind(alternative, "string").some((part) => part.date))
    return "Date";
  if (schemasOfKind(alternative, "number").some((part) => part.bigint))
    return "bigint";
  return alternative.kind;
}
