import type { Report } from "../../support/diagnostics/diagnostic.js";
import { Facts } from "../../model/facts.js";
import { JSON_TYPES } from "../../support/json.js";
import type {
  Schema,
  TypedSchema,
  TypelessSchema,
} from "../../model/schema.js";
import { reachable, schemasIn } from "../../model/inventory.js";
import { mapChildren } from "../../model/walk.js";
import { mapDefinitions, mapUses, usedSchemas } from "../../model/uses.js";
import { finished, type After } from "../refine/stage.js";

/** The object or array that a schema without `type` describes, where it describes only that. */
function structureOf({ members }: TypelessSchema): TypedSchema | undefined {
  const [member, ...others] = members;
  if (others.length > 0) return undefined;
  if (member?.kind === "array")
    return member.items.kind === "unknown" ? undefined : member;
  if (member?.kind !== "object") return undefined;
  return member.properties.some(({ schema }) => schema.at) ||
    member.additional?.at
    ? member
    : undefined;
}

/**
 * To JSON Schema, `properties` without `type` lets every string and number pass, and the type would have to say
 * so. An author who describes what an operation sends means an object, as does one who writes an older dialect.
 */
export function implyTypes(
  api: After<"inheritance">,
  report: Report,
): After<"implied types"> {
  const facts = new Facts(api.definitions);
  const sent = reachable(usedSchemas(api), api.definitions);

  /** `isTyped`: a sibling already gives the type of this value. */
  const imply = (schema: Schema, isSent: boolean, isTyped: boolean): Schema => {
    if (
      schema.kind === "not" ||
      schema.kind === "conditional" ||
      schema.kind === "unevaluated"
    )
      return schema;
    const passesOn = schema.kind === "union" || schema.kind === "intersection";
    const typed =
      passesOn &&
      (isTyped ||
        (schema.kind === "intersection" &&
          facts.types(schema).length < JSON_TYPES.length));
    const dependents = schema.kind === "object" ? schema.dependents : undefined;
    const result = mapChildren(schema, (child) =>
      imply(
        child,
        isSent,
        typed || !!dependents?.some((entry) => entry.schema === child),
      ),
    );
    if (
      result.kind !== "typeless" ||
      isTyped ||
      !(isSent || result.impliesType)
    )
      return result;
    const structure = structureOf(result);
    if (!structure) return result;
    report({
      code: "implied-type",
      at: result.at!,
      message: `This schema has no \`type\`; it is read as \`${structure.kind}\`.`,
      mend: `Add \`type: ${structure.kind}\`.`,
      oncePerKind: true,
    });
    return { ...structure, notes: result.notes, at: result.at };
  };

  const implyIn = (root: Schema, isSent: boolean): Schema =>
    schemasIn(root, "typeless").length > 0 ? imply(root, isSent, false) : root;
  const defined = mapDefinitions(api, (schema, { id }) =>
    implyIn(schema, sent.has(id)),
  );
  const result = mapUses(defined, (schema) => implyIn(schema, true));
  return finished(result);
}
