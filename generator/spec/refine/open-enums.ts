import type { Api } from "../../model/api.js";
import type { Property, Schema } from "../../model/schema.js";
import { mayOverlap } from "../../model/open-enum.js";
import { holdsWithin } from "../../model/inventory.js";
import {
  mapChildren,
  mapSchema,
  resolve,
  visitSchema,
} from "../../model/walk.js";
import {
  isRequest,
  mapDefinitions,
  mapUses,
  rootsOf,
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

/** Each property that picks a member of a union, with the values that pick it, as JSON. */
export function tagsIn(api: Api): string[] {
  const tags: string[] = [];
  for (const root of rootsOf(api)) {
    visitSchema(root, (schema) => {
      if (schema.kind !== "union" || !schema.tag) return;
      for (const values of schema.tag.values)
        tags.push(JSON.stringify([schema.tag.property, values]));
    });
  }
  return tags;
}

/** Lets responses carry new enum values. Tags stay closed, since they pick a union's member. */
export function openEnums(
  api: After<"tags">,
  { enums, peers }: ReadSettings,
): After<"open enums"> {
  if (enums !== "open") return finished(api);
  const { definitions } = api;
  const holdsEnum = holdsWithin(definitions, canOpen);
  const closed = (root: Schema): Schema =>
    mapSchema(root, (schema) =>
      canOpen(resolve(schema, definitions))
        ? { ...resolve(schema, definitions), notes: schema.notes }
        : schema,
    );
  const isTag = (
    { name, schema }: Property,
    tags: ReadonlySet<string>,
  ): boolean => {
    const target = resolve(schema, definitions);
    return (
      target.kind === "enum" && tags.has(JSON.stringify([name, target.values]))
    );
  };

  const opened = (schema: Schema, tags: ReadonlySet<string>): Schema => {
    const open = (child: Schema): Schema => opened(child, tags);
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
            .filter((property) => isTag(property, tags))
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

  const isRequestOnly = requestOnlyIn(api, peers);
  const ownTags = new Set(tagsIn(api));
  // A shared schema may be a member of another API's union.
  const allTags = new Set([...ownTags, ...(peers?.tags ?? [])]);
  const shared = new Set(peers?.shared);
  const defined = mapDefinitions(api, (schema, definition) =>
    isRequestOnly(definition)
      ? schema
      : opened(schema, shared.has(definition.id) ? allTags : ownTags),
  );
  const result = mapUses(defined, (schema, use) =>
    isRequest(use) ? schema : opened(schema, ownTags),
  );
  return finished(result);
}
