import type { SpecNode } from "../../spec/load/node.js";
import type { Spec } from "../../spec/load/spec.js";
import {
  componentReference,
  mapMembers,
  notesOf,
  type JsonObject,
} from "./nodes.js";
import type { SchemaCopies } from "./schemas.js";

export const SECTIONS = [
  "headers",
  "parameters",
  "requestBodies",
  "responses",
] as const;

type Section = (typeof SECTIONS)[number];

/** Copies parameters, headers, request bodies and responses, which have much the same members. */
export class MessageCopies {
  private readonly spec: Spec;
  private readonly schemas: SchemaCopies;

  constructor(spec: Spec, schemas: SchemaCopies) {
    this.spec = spec;
    this.schemas = schemas;
  }

  /** The end of a chain of references. */
  resolve(node: SpecNode): SpecNode {
    const seen = new Set<string>();
    let current = node;
    while (current.get("$ref").exists && !seen.has(current.id)) {
      seen.add(current.id);
      current = this.spec.follow(current.get("$ref")) ?? current;
    }
    return current;
  }

  /** A reference to a component of the main document stays one; any other is replaced by its target. */
  use(node: SpecNode, section: Section): JsonObject {
    const target = this.resolve(node);
    const home = this.spec.root.get("components").get(section);
    return target.parent?.id === home.id
      ? { $ref: componentReference(section, target.key) }
      : this.copy(target);
  }

  copy(node: SpecNode): JsonObject {
    const [schema, content] = [node.get("schema"), node.get("content")];
    return {
      ...notesOf(node),
      name: node.get("name").text,
      in: node.get("in").text,
      required: node.get("required").value === true,
      schema: schema.exists ? this.schemas.copy(schema) : undefined,
      content: content.exists
        ? mapMembers(content, (media) => this.copy(this.resolve(media)))
        : undefined,
      headers: mapMembers(node.get("headers"), (header) =>
        this.use(header, "headers"),
      ),
    };
  }

  /** A Swagger 2.0 parameter or header, which is its own schema. */
  swaggerField(node: SpecNode): JsonObject {
    return { ...this.copy(node), schema: this.schemas.copy(node) };
  }

  /** A Swagger 2.0 response or body parameter, whose media types the operation declares. */
  swaggerBody(node: SpecNode, mediaTypes: readonly string[]): JsonObject {
    const schema = node.get("schema");
    return {
      ...notesOf(node),
      required: node.get("required").value === true,
      content: schema.exists
        ? contentOf(mediaTypes, this.schemas.copy(schema))
        : undefined,
      headers: mapMembers(node.get("headers"), (header) =>
        this.swaggerField(header),
      ),
    };
  }

  swaggerForm(fields: SpecNode[], mediaTypes: readonly string[]): JsonObject {
    const nameOf = (field: SpecNode): string => field.get("name").text ?? "";
    const required = fields
      .filter((field) => field.get("required").value === true)
      .map(nameOf);
    const properties = Object.fromEntries(
      fields.map((field) => [nameOf(field), this.schemas.copy(field)]),
    );
    return {
      required: required.length > 0,
      content: contentOf(mediaTypes, { type: "object", required, properties }),
    };
  }
}

function contentOf(
  mediaTypes: readonly string[],
  schema: JsonObject,
): JsonObject {
  return Object.fromEntries(mediaTypes.map((type) => [type, { schema }]));
}
