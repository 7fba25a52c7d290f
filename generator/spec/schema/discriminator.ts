import type { SpecNode } from "../load/node.js";
import type { Discriminator } from "../../model/schema.js";
import type { SchemaReader } from "./reader.js";

/** A mapping's value is the name of a component, or a reference. */
function mappedSchema(
  entry: SpecNode,
  reader: SchemaReader,
): SpecNode | undefined {
  const { spec, report } = reader.context;
  const name = entry.text ?? "";
  const bareName = /^(?:#\/components\/schemas\/)?([^/#%~]+)$/.exec(name)?.[1];
  const component = spec.root
    .get("components")
    .get("schemas")
    .get(bareName ?? "");
  const isLocal = entry.url === spec.root.url || !name.startsWith("#");
  if (component.exists && isLocal) return component;
  const target = spec.peek(entry);
  if (target) return target;
  report({
    code: "invalid-discriminator",
    at: entry,
    message: `\`${name}\` names no schema, so this mapping is ignored.`,
    mend: "Name a member of the union.",
  });
  return undefined;
}

export function lowerDiscriminator(
  reader: SchemaReader,
): Discriminator | undefined {
  if (!reader.has("discriminator")) return undefined;
  const node = reader.node.get("discriminator");
  // Swagger 2.0 gives the property's name alone.
  const property = node.text ?? node.get("propertyName").text;
  if (property === undefined)
    return reader.ignore("discriminator", "a mapping with a `propertyName`");
  const mapping = node
    .get("mapping")
    .members()
    .flatMap((entry) => {
      const target = mappedSchema(entry, reader);
      return target
        ? [
            {
              value: entry.key,
              id: reader.context.define(target, reader.scope),
            },
          ]
        : [];
    });
  const named = node.get("defaultMapping");
  const fallback = named.exists ? mappedSchema(named, reader) : undefined;
  return {
    property,
    mapping,
    fallback: fallback && reader.context.define(fallback, reader.scope),
  };
}
