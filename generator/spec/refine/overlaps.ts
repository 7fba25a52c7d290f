// Properties that several members of an intersection declare.
import { bothProperties, type Facts } from "../../model/facts.js";
import { JSON_TYPES } from "../../support/json.js";
import type { Notes, Property, Schema } from "../../model/schema.js";

const ACCESSES = ["readOnly", "writeOnly"] as const;

/** The notes of schemas that all apply to one value. */
export function jointNotes(
  parts: readonly Schema[],
  facts: Facts,
): Notes | undefined {
  const notes: Notes[] = parts.flatMap((part) => part.notes ?? []);
  for (const access of ACCESSES) {
    if (parts.some((part) => facts.has(access, part)))
      notes.push({ [access]: true });
  }
  // An example of one member need not fit the whole.
  return notes.length > 0
    ? { ...(Object.assign({}, ...notes) as Notes), examples: undefined }
    : undefined;
}

/**
 * Whether a sibling changes a property of a referenced object in a way that TypeScript's `&` gets wrong:
 * - It makes the property a `Date`, read-only or write-only.
 * - It narrows an array's items. The methods of `A[] & B[]` know only `A`.
 * - It gives a free-form object properties. No interface can be assigned to `Record<string, unknown> & B`.
 */
export function overridesBase(parts: readonly Schema[], facts: Facts): boolean {
  const formOf = (schema: Schema): string =>
    [
      facts.has("readOnly", schema),
      facts.has("writeOnly", schema),
      facts.isRevived(schema),
    ].join();
  const all = facts.propertiesOfAll(parts);
  const isOverridden = ({ name, schema }: Property): boolean => {
    const joint = all.get(name)!.schema;
    const types = facts.types(joint);
    const isShaped =
      facts.types(schema).length <= 2 &&
      facts.properties(schema).size === 0 &&
      facts.properties(joint).size > 0;
    return (
      joint !== schema &&
      (formOf(joint) !== formOf(schema) ||
        isShaped ||
        (types.includes("array") && types.length <= 2))
    );
  };
  return parts.some(
    (part) =>
      part.kind === "ref" &&
      [...facts.properties(part).values()].some(isOverridden),
  );
}

function inherit(
  own: Property,
  base: Property | undefined,
  facts: Facts,
): Property {
  if (!base) return own;
  const needsType = facts.types(own.schema).length === JSON_TYPES.length;
  const isPlain = !facts
    .types(base.schema)
    .some((type) => type === "object" || type === "array");
  if (needsType || isPlain) return bothProperties(base, own);
  const notes = {
    ...jointNotes([base.schema, own.schema], facts),
    examples: own.schema.notes?.examples,
  };
  return {
    ...own,
    required: own.required || base.required,
    schema: { ...own.schema, notes },
  };
}

function withAccessOf(
  own: Property,
  other: Property | undefined,
  facts: Facts,
): Property {
  const access =
    other && ACCESSES.find((name) => facts.has(name, other.schema));
  if (!access) return own;
  const notes = { ...own.schema.notes, [access]: true };
  return { ...own, schema: { ...own.schema, notes } };
}

/** A tag that is required beside a union whose members leave it optional. Typed `unknown`, it would not narrow. */
function withTagsOf(
  own: Property,
  inBranch: Property | undefined,
  facts: Facts,
): Property {
  if (
    !own.required ||
    own.schema.kind !== "unknown" ||
    !inBranch ||
    inBranch.required
  )
    return own;
  const values = facts.values(inBranch.schema);
  return values
    ? {
        ...own,
        schema: {
          kind: "enum",
          values,
          constant: true,
          notes: own.schema.notes,
        },
      }
    : own;
}

/** Where a member of `allOf` only requires or narrows a property, this adds the type that the other members give it. */
export function inform(
  member: Schema,
  siblings: readonly Schema[],
  facts: Facts,
): Schema {
  if (member.kind === "union")
    return {
      ...member,
      members: member.members.map((branch) => inform(branch, siblings, facts)),
    };
  if (member.kind !== "object") return member;
  const known = facts.propertiesOfAll(
    siblings.filter(({ kind }) => kind !== "union"),
  );
  const inBranches = facts.propertiesOfAll(
    siblings.filter(({ kind }) => kind === "union"),
  );
  return {
    ...member,
    properties: member.properties.map((property) => {
      const own = inherit(property, known.get(property.name), facts);
      const inBranch = inBranches.get(property.name);
      return withAccessOf(withTagsOf(own, inBranch, facts), inBranch, facts);
    }),
  };
}
