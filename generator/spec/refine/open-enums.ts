import type { Schema } from "../../model/schema.js";
import { mayOverlap } from "../../model/open-enum.js";
import {
  holdsWithin,
  mapChildren,
  mapSchema,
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

/** Lets responses carry new enum values. Tags stay closed, since they pick a union's member. */
export function openEnums(
  api: After<"tags">,
  { enums }: ReadSettings,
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

  const open = (schema: Schema): Schema => {
    switch (schema.kind) {
      case "enum":
        return canOpen(schema)
          ? { ...schema, open: true, flags: undefined, written: schema }
          : schema;
      case "not":
      case "unevaluated":
        return closed(schema);
      case "conditional":
        return {
          ...schema,
          if: closed(schema.if),
          then: open(schema.then),
          else: open(schema.else),
        };
      case "union":
        return mapChildren(
          holdsEnum(schema) ? mayOverlap(schema) : schema,
          open,
        );
      case "object": {
        const kept = new Set(
          schema.properties
            .filter((property) => isTag(property.name, property.schema))
            .map((property) => property.schema),
        );
        return mapChildren(schema, (child) =>
          kept.has(child) ? closed(child) : open(child),
        );
      }
      default:
        return mapChildren(schema, open);
    }
  };

  const isRequestOnly = requestOnlyIn(api);
  const defined = mapDefinitions(api, (schema, definition) =>
    isRequestOnly(definition) ? schema : open(schema),
  );
  const result = mapUses(defined, (schema, use) =>
    isRequest(use) ? schema : open(schema),
  );
  return finished(result);
}
