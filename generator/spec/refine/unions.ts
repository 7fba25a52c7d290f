import { updated } from "../../model/copy.js";
import type { Facts } from "../../model/facts.js";
import { isUnconstrained } from "../../model/keywords.js";
import type { Json } from "../../support/json.js";
import {
  NEVER,
  NULL,
  OF_TYPE,
  unionOf,
  UNKNOWN,
  type EnumSchema,
  type Schema,
  type UnionSchema,
} from "../../model/schema.js";

function distinct(values: readonly Json[]): Json[] {
  if (values.every((value) => typeof value === "string"))
    return [...new Set(values)];
  return [
    ...new Map(values.map((value) => [JSON.stringify(value), value])).values(),
  ];
}

/** Lists each value once, and takes `null` out into a member of its own. */
export function simplifyEnum(schema: EnumSchema): Schema {
  const values = distinct(schema.values).filter((value) => value !== null);
  const isBoolean =
    values.length === 2 && values.every((value) => typeof value === "boolean");
  const listed: Schema = isBoolean
    ? OF_TYPE.boolean
    : { ...schema, values, notes: undefined, at: undefined };
  if (!schema.values.includes(null)) return values.length > 0 ? listed : NEVER;
  return values.length > 0 ? unionOf([listed, NULL]) : NULL;
}

/** Whether no value can match two of the members, judged by their types and listed values. */
function areDisjoint(members: readonly Schema[], facts: Facts): boolean {
  const open = members
    .filter((member) => !facts.values(member))
    .flatMap(facts.types);
  const listed = members.filter(facts.values);
  const values = listed.flatMap((member) => facts.values(member)!);
  return (
    new Set(open).size === open.length &&
    new Set(values).size === values.length &&
    values.every((value) => value === null || typeof value !== "object") &&
    !listed.flatMap(facts.types).some((type) => open.includes(type))
  );
}

/** A union of constants is an enum whose values have descriptions. */
function joinEnums(enums: readonly EnumSchema[]): Schema {
  const lines = enums.flatMap(({ values, notes }) => {
    const text = notes?.description ?? notes?.title;
    return text
      ? [
          `- ${values.map((value) => `\`${JSON.stringify(value)}\``).join(", ")}: ${text.trim()}`,
        ]
      : [];
  });
  const joined = simplifyEnum({
    kind: "enum",
    values: enums.flatMap(({ values }) => values),
  });
  return lines.length > 0
    ? { ...joined, notes: { description: lines.join("\n") } }
    : joined;
}

function isClosedEnum(schema: Schema): schema is EnumSchema {
  return schema.kind === "enum" && !schema.open;
}

function isPlainUnion(schema: Schema): schema is UnionSchema {
  return schema.kind === "union" && !schema.exclusive && !schema.discriminator;
}

function declaresProperties(schema: Schema, facts: Facts): boolean {
  return (
    !isUnconstrained(schema) &&
    facts.types(schema).some((type) => type === "object" || type === "array")
  );
}

/** Simplifies a union whose members are simplified. */
export function simplifyUnion(schema: UnionSchema, facts: Facts): Schema {
  const possible = schema.members.filter(({ kind }) => kind !== "never");
  const others = possible.filter(({ kind }) => kind !== "null");
  if (schema.exclusive && !areDisjoint(possible, facts)) {
    const isNullApart =
      possible.length === others.length + 1 &&
      !others.some((member) => facts.types(member).includes("null"));
    return isNullApart
      ? unionOf([{ ...schema, members: others, notes: undefined }, NULL])
      : { ...schema, members: possible };
  }
  const flat = possible.flatMap((member) =>
    isPlainUnion(member) ? member.members : [member],
  );
  // Beside `{}`, a member constrains nothing, but it still says which properties a handler may send.
  if (flat.some(({ kind }) => kind === "unknown")) {
    const declaring = flat.filter((member) =>
      declaresProperties(member, facts),
    );
    return declaring.length > 0
      ? {
          ...schema,
          members: [...declaring, UNKNOWN],
          exclusive: false,
          discriminator: undefined,
        }
      : UNKNOWN;
  }
  let members = flat.filter(
    (member, index) =>
      member.kind !== "null" &&
      (member.kind !== "ref" ||
        index ===
          flat.findIndex(
            (other) => other.kind === "ref" && other.id === member.id,
          )),
  );
  if (members.length > 1 && members.every(isClosedEnum))
    members = [joinEnums(members)];
  const notes = members.length === 1 ? members[0]!.notes : undefined;
  if (flat.some(({ kind }) => kind === "null")) members.push(NULL);
  if (members.length < 2) return members[0] ?? NEVER;
  // What is said of a nullable value is often written on its member.
  return updated(schema, { members, exclusive: false, notes });
}
