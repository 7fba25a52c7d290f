import { fileURLToPath, pathToFileURL } from "node:url";
import { isRecord } from "../../support/json.js";
import { isLocal, type Document } from "./documents.js";
import type { SpecNode } from "./node.js";

function words(text: string): ReadonlySet<string> {
  return new Set(text.split(/\s+/));
}

/** Keywords that hold a schema or a list of schemas. */
const SUBSCHEMAS = words(`items prefixItems additionalItems unevaluatedItems
  contains additionalProperties unevaluatedProperties propertyNames allOf anyOf
  oneOf not if then else contentSchema`);
const SCHEMA_MAPS = words(`properties patternProperties dependentSchemas
  dependencies $defs definitions`);
/** Fields of OpenAPI objects whose keys are the author's names, which may look like fields. */
const NAME_MAPS = words(`paths webhooks x-webhooks responses parameters headers
  content requestBodies callbacks examples pathItems securitySchemes mediaTypes
  encoding additionalOperations links`);
/** Fields of OpenAPI objects that hold data, where `$ref` means nothing. */
const DATA = words("example value dataValue default enum");

/** A document, or a schema with an `$id`: what a reference's fragment is looked up in. */
export interface Resource {
  readonly node: SpecNode;
  /** What its relative references start from. */
  readonly base: string;
  readonly anchors: Map<string, SpecNode>;
  readonly dynamicAnchors: Map<string, SpecNode>;
}

/** What a value is, which decides what its keys mean: an OpenAPI object, a schema, or a mapping of either. */
export type Role = "object" | "schema" | "objects" | "schemas";

export interface Reference {
  /** The node of its text. */
  readonly node: SpecNode;
  readonly role: Role;
}

/** An absolute URL without a fragment, spelt one way for each file. */
export function absolute(address: string, base: string): string | undefined {
  try {
    const url = new URL(address, base);
    url.hash = "";
    return isLocal(url.href)
      ? pathToFileURL(fileURLToPath(url)).href
      : url.href;
  } catch {
    return undefined;
  }
}

/** Finds the identifiers, anchors and references in documents, only where they have that meaning. */
export class Resources {
  /** Grows as more is scanned. */
  readonly references: Reference[] = [];
  readonly #byUrl = new Map<string, Resource>();
  readonly #byValue = new Map<unknown, Resource>();
  readonly #roots = new Map<string, Resource>();
  readonly #scanned = new Set<unknown>();

  named(url: string): Resource | undefined {
    return this.#byUrl.get(url);
  }

  rootOf(node: SpecNode): Resource {
    return this.#roots.get(node.url)!;
  }

  around(node: SpecNode): Resource {
    for (let at = node; at.parent; at = at.parent) {
      const resource = this.#byValue.get(at.value);
      if (resource) return resource;
    }
    return this.rootOf(node);
  }

  /** Takes in a document that could be read. Unless it is OpenAPI, a reference to a schema makes it one. */
  add(document: Document, role: Role): Resource {
    const root = document.root!;
    const known = this.#roots.get(document.url);
    if (known) return known;
    const isApi = root.get("openapi").exists || root.get("swagger").exists;
    const id = root.get(isApi ? "$self" : "$id").text ?? "";
    const base = absolute(id, document.base) ?? document.base;
    const resource = this.#create(root, base);
    this.#roots.set(document.url, resource);
    this.#byUrl.set(document.url, resource);
    if (isApi) this.scan(root, "object");
    else if (role === "schema") this.scan(root, role);
    return resource;
  }

  scan(node: SpecNode, role: Role): void {
    const { value } = node;
    if (Array.isArray(value)) {
      for (const item of node.items()) this.scan(item, role);
    } else if (isRecord(value) && !this.#scanned.has(value)) {
      this.#scanned.add(value);
      if (role === "schema") this.#scanSchema(node, value);
      else if (role === "object") this.#scanObject(node, value);
      else this.#scanMembers(node, role);
    }
  }

  #scanObject(node: SpecNode, object: Record<string, unknown>): void {
    for (const key of Object.keys(object)) {
      const value = object[key];
      if (key === "$ref") this.#note(node.get(key), "object");
      if (typeof value !== "object" || DATA.has(key)) continue;
      const field = node.get(key);
      if (key === "schema" || key === "itemSchema") this.scan(field, "schema");
      else if (key === "schemas" || key === "definitions") {
        this.#scanMembers(field, "schemas");
      } else if (NAME_MAPS.has(key) && isRecord(value)) {
        this.#scanMembers(field, "objects");
      } else if (!key.startsWith("x-")) this.scan(field, "object");
    }
  }

  #scanMembers(map: SpecNode, role: "objects" | "schemas"): void {
    for (const member of map.members()) {
      if (member.key === "$ref" && member.text) this.#note(member, role);
      else this.scan(member, role === "schemas" ? "schema" : "object");
    }
  }

  #scanSchema(node: SpecNode, schema: Record<string, unknown>): void {
    const { $id, $anchor, $dynamicAnchor } = schema;
    if (typeof $id === "string") {
      // Before 2019, an anchor was written as an `$id` that is only a fragment.
      if ($id.startsWith("#"))
        this.around(node).anchors.set($id.slice(1), node);
      else if (node.parent) {
        const base = absolute($id, this.around(node).base);
        if (base) this.#byValue.set(schema, this.#create(node, base));
      }
    }
    if (typeof $anchor === "string") {
      this.around(node).anchors.set($anchor, node);
    }
    if (typeof $dynamicAnchor === "string") {
      this.around(node).dynamicAnchors.set($dynamicAnchor, node);
    }
    for (const key of Object.keys(schema)) {
      if (SUBSCHEMAS.has(key)) this.scan(node.get(key), "schema");
      else if (SCHEMA_MAPS.has(key))
        this.#scanMembers(node.get(key), "schemas");
      else if (key === "$ref" || key === "$dynamicRef") {
        this.#note(node.get(key), "schema");
      } else if (key === "discriminator") {
        for (const target of node.get(key).get("mapping").members()) {
          if (target.text?.includes("/")) this.#note(target, "schema");
        }
      }
    }
  }

  #note(node: SpecNode, role: Role): void {
    if (typeof node.value === "string") this.references.push({ node, role });
  }

  #create(node: SpecNode, base: string): Resource {
    const resource = {
      node,
      base,
      anchors: new Map(),
      dynamicAnchors: new Map(),
    };
    if (!this.#byUrl.has(base)) this.#byUrl.set(base, resource);
    return resource;
  }
}
