import type { Api } from "../../model/api.js";
import type { Json } from "../../support/json.js";
import type { EnumSchema, Schema } from "../../model/schema.js";
import {
  holdsWithin,
  mapChildren,
  mapSchema,
  reachable,
  resolve,
  visitSchema,
} from "../../model/walk.js";
import {
  isRequest,
  mapDefinitions,
  mapUses,
  usedSchemas,
} from "../../model/uses.js";
import type { ReadSettings } from "../../project/options.js";
import { requestOnlyIn } from "./request-only.js";
import { finished, type After } from "./stage.js";

function canOpen(schema: Schema): boolean {
  return (
    schema.kind === "enum" &&
    !schema.constant &&
    schema.values.every(
      (value) => typeof value === "string" || typeof value === "number",
    )
  );
}

type Wanted = (schema: EnumSchema) => boolean;

/** Tells the enums that hold every value of some response's enum, so that a program may send back what it got. */
function echoedIn(api: Api): Wanted {
  const roots = usedSchemas(api, (use) => !isRequest(use));
  const received = new Map<string, readonly Json[]>();
  const reached = [...reachable(roots, api.definitions)].map(
    (id) => api.definitions.get(id)!.schema,
  );
  for (const root of [...roots, ...reached]) {
    visitSchema(root, (schema) => {
      if (schema.kind === "enum" && canOpen(schema))
        received.set(JSON.stringify(schema.values), schema.values);
    });
  }
  return ({ values }) => {
    const sent = new Set(values);
    return [...received.values()].some((list) =>
      list.every((value) => sent.has(value)),
    );
  };
}

/** Lets responses carry new enum values. Tags stay closed, since they pick a union's member. */
export function openEnums(
  api: After<"tags">,
  { enums, unions }: ReadSettings,
): After<"open enums"> {
  if (enums !== "open") return finished(api);
  const { definitions } = api;
  const tags = new Set<string>();
  for (const root of [
    ...usedSchemas(api),
    ...[...definitions.values()].map(({ schema }) => schema),
  ]) {
    visitSchema(root, (schema) => {
      if (schema.kind !== "union" || !schema.tag) return;
      for (const values of schema.tag.values)
        tags.add(JSON.stringify([schema.tag.property, values]));
    });
  }
  const holdsEnum = holdsWithin(definitions, canOpen);
  const closed = (root: Schema): Schema =>
    mapSchema(root, (schema) =>
      canOpen(resolve(schema, definitions))
        ? { ...resolve(schema, definitions), notes: schema.notes }
        : schema,
    );
  const isTag = (name: string, schema: Schema): boolean => {
    const target = resolve(schema, definitions);
    return (
      target.kind === "enum" && tags.has(JSON.stringify([name, target.values]))
    );
  };

  const open = (schema: Schema, wanted: Wanted = () => true): Schema => {
    const inner = (child: Schema): Schema => open(child, wanted);
    switch (schema.kind) {
      case "enum":
        return canOpen(schema) && wanted(schema)
          ? { ...schema, open: true, flags: undefined }
          : schema;
      case "not":
      case "unevaluated":
        return closed(schema);
      case "conditional":
        return {
          ...schema,
          if: closed(schema.if),
          then: inner(schema.then),
          else: inner(schema.else),
        };
      case "union":
        // Opened members may overlap.
        return {
          ...schema,
          members: schema.members.map(inner),
          exclusive: schema.exclusive && !holdsEnum(schema),
        };
      case "object": {
        const kept = new Set(
          schema.properties
            .filter((property) => isTag(property.name, property.schema))
            .map((property) => property.schema),
        );
        return mapChildren(schema, (child) =>
          kept.has(child) ? closed(child) : inner(child),
        );
      }
      default:
        return mapChildren(schema, inner);
    }
  };

  const isRequestOnly = requestOnlyIn(api);
  const isEchoed = echoedIn(api);
  const defined = mapDefinitions(api, (schema, definition) => {
    if (definition.inputOf !== undefined) return schema;
    // With `enums: "open"` alone, programs pass any string for the enum of a named request schema.
    const staysClosed = unions === "open" && isRequestOnly(definition);
    return staysClosed ? open(schema, isEchoed) : open(schema);
  });
  const result = mapUses(defined, (schema, use) =>
    isRequest(use) ? schema : open(schema),
  );
  return finished(result);
}
