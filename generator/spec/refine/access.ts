import { Facts, type Access } from "../../model/facts.js";
import type {
  Definition,
  ObjectSchema,
  Property,
  Schema,
} from "../../model/schema.js";
import { holdsWithin } from "../../model/inventory.js";
import { mapChildren, inPlaceChildrenOf } from "../../model/walk.js";
import { isRequest, mapUses, withDefinitions } from "../../model/uses.js";
import { finished, type After } from "./stage.js";

function without(
  schema: ObjectSchema,
  isAbsent: (property: Property) => boolean,
): ObjectSchema {
  const absent = schema.properties.filter(isAbsent);
  if (absent.length === 0) return schema;
  const kind = schema.additional?.kind ?? "unknown";
  // Left undeclared, a property would be held to the schema of the additional ones.
  if (kind !== "unknown" && kind !== "never") {
    return {
      ...schema,
      properties: schema.properties.map((property) =>
        absent.includes(property) ? { ...property, required: false } : property,
      ),
    };
  }
  const isEmptied =
    !schema.additional && absent.length === schema.properties.length;
  const ignored =
    kind === "never" || isEmptied ? absent.map(({ name }) => name) : undefined;
  return {
    ...schema,
    properties: schema.properties.filter(
      (property) => !absent.includes(property),
    ),
    ignored,
  };
}

/** Whether each of a union's objects still requires a property that no other one declares. */
function stayApart(union: Schema, absent: Access, facts: Facts): boolean {
  const objects = inPlaceChildrenOf(union)
    .filter((member) => facts.types(member).includes("object"))
    .map(facts.properties);
  return (
    objects.length > 1 &&
    objects.every((own) =>
      [...own.values()].some(
        ({ name, schema, required }) =>
          required &&
          !facts.has(absent, schema) &&
          objects.every((other) => other === own || !other.has(name)),
      ),
    )
  );
}

/** Gives a schema with `readOnly` or `writeOnly` properties, however deep, a response shape and a request shape. */
export function splitByAccess(api: After<"files">): After<"access"> {
  const facts = new Facts(api.definitions);
  const holding = (access: Access): ((schema: Schema) => boolean) =>
    holdsWithin(
      api.definitions,
      ({ properties }) =>
        properties.some(({ schema }) => facts.has(access, schema)),
      ["object"],
    );
  const holds = {
    readOnly: holding("readOnly"),
    writeOnly: holding("writeOnly"),
  };
  const differs = (schema: Schema): boolean =>
    holds.readOnly(schema) || holds.writeOnly(schema);
  const inputId = (id: string): string => `${id} input`;

  const shape = (root: Schema, absent: Access): Schema => {
    if (!differs(root)) return root;
    const change = (schema: Schema): Schema => {
      if (schema.kind === "ref")
        return absent === "readOnly" && differs(schema)
          ? { ...schema, id: inputId(schema.id) }
          : schema;
      const own =
        schema.kind === "typeless"
          ? {
              ...schema,
              members: schema.members.map((member) =>
                member.kind === "object" ? drop(member) : member,
              ),
            }
          : schema;
      const result = mapChildren(
        own.kind === "object" ? drop(own) : own,
        change,
      );
      // Members that only an absent property told apart would now match together.
      return result.kind === "union" &&
        result.exclusive &&
        holds[absent](schema) &&
        !stayApart(schema, absent, facts)
        ? { ...result, exclusive: false }
        : result;
    };
    const isAbsent = ({ schema }: Property): boolean =>
      facts.has(absent, schema);
    const drop = (schema: ObjectSchema): ObjectSchema => {
      const names = schema.properties.filter(isAbsent).map(({ name }) => name);
      const rest = without(schema, isAbsent);
      return names.length > 0 ? { ...rest, withheld: names } : rest;
    };
    return change(root);
  };

  const definitions = [...api.definitions.values()].flatMap(
    (definition): Definition[] => {
      const { id, source, name, schema } = definition;
      if (!differs(schema)) return [definition];
      return [
        { ...definition, schema: shape(schema, "writeOnly") },
        {
          id: inputId(id),
          source: source && inputId(source),
          name: `${name} input`,
          declared: false,
          inputOf: id,
          schema: shape(schema, "readOnly"),
        },
      ];
    },
  );
  const result = mapUses(withDefinitions(api, definitions), (schema, use) =>
    shape(schema, isRequest(use) ? "readOnly" : "writeOnly"),
  );
  return finished(result);
}
