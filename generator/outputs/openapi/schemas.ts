import { posix } from "node:path";
import type { SpecNode } from "../../spec/load/node.js";
import type { Spec } from "../../spec/load/spec.js";
import { alternativesOf, dataTypeOf } from "../../spec/lower/data-types.js";
import { keptAmong } from "../../spec/refine/wide-types.js";
import { isRecord } from "../../support/json.js";
import { byText } from "../../support/words.js";
import {
  avoidCircularOmits,
  cutCycles,
  type Link,
  type Position,
} from "./cycles.js";
import {
  componentReference,
  mapMembers,
  notesOf,
  sortedMembers,
  type JsonObject,
} from "./nodes.js";

/** Steps of a pointer that add nothing to a name. */
const STRUCTURAL =
  /^(|components|schemas|definitions|\$defs|properties|paths|content)$/;

/** Copies schemas. Whatever one refers to, in any file, becomes a member of `components/schemas`. */
export class SchemaCopies {
  private readonly spec: Spec;
  private readonly names = new Map<string, string>();
  private readonly components = new Map<string, SpecNode>();
  private readonly links: Link[] = [];

  constructor(spec: Spec, declarations: SpecNode) {
    this.spec = spec;
    const declared = sortedMembers(declarations);
    for (const node of declared) this.declare(node.key, node);
    // `Pet: { $ref: pet.yaml }` names that file's schema.
    for (const node of declared) {
      const target = this.targetOf(node);
      if (target && !this.names.has(target.id)) this.declare(node.key, target);
    }
  }

  /** The members of `components/schemas`. Call it last. */
  finish(): JsonObject {
    const copies: [string, JsonObject][] = [];
    // Copying may declare further components, which this loop then reaches too.
    for (const [owner, node] of this.components) {
      copies.push([
        owner,
        this.copy(node, { owner, inAllOf: false, path: [] }),
      ]);
    }
    cutCycles(this.links);
    avoidCircularOmits(this.links, {
      hasTag: (name) => this.tagsOf(this.components.get(name)!).length > 0,
      repeats: (...args) => this.repeats(...args),
    });
    return Object.fromEntries(copies.sort(([a], [b]) => byText(a, b)));
  }

  copy(node: SpecNode, position?: Position): JsonObject {
    if (node.value === false) return { enum: [] };
    const notes = notesOf(node);
    const target = this.targetOf(node);
    if (!target) {
      const parts = this.subschemas(node, position);
      return this.withoutRepeatedTag(node, {
        ...notes,
        ...this.keywords(node),
        ...parts,
      });
    }
    const to = this.nameOf(target);
    const holder = { ...notes, $ref: componentReference("schemas", to) };
    if (position) this.links.push({ ...position, to, holder });
    return isNullable(node)
      ? { ...notes, anyOf: [holder, { type: "null" }] }
      : holder;
  }

  private keywords(node: SpecNode): JsonObject {
    const plain: JsonObject = {};
    for (const key of ["type", "const", "readOnly"]) {
      if (node.get(key).exists) plain[key] = node.get(key).value;
    }
    if (plain.type === "file") plain.type = "string";
    const values = node.get("enum").value;
    // With `type: object`, openapi-typescript would read the values of `enum` as schemas.
    if (Array.isArray(values) && plain.type !== "object") plain.enum = values;
    if (isNullable(node)) plain.nullable = true;
    const required = node.get("required").items();
    plain.required = required.map(({ text }) => text);

    const propertyName = ownTagOf(node);
    if (propertyName !== undefined) {
      const mapping = mapMembers(node.at("/discriminator/mapping"), (entry) =>
        this.mapped(entry),
      );
      plain.discriminator = { propertyName, mapping };
    }
    return plain;
  }

  private subschemas(
    node: SpecNode,
    position: Position | undefined,
  ): JsonObject {
    const plain: JsonObject = {};
    for (const key of ["allOf", "anyOf", "oneOf", "prefixItems", "items"]) {
      const child = node.get(key);
      const inner = position && { ...position, inAllOf: key === "allOf" };
      if (Array.isArray(child.value)) {
        const items = child.items();
        const kept =
          key === "allOf" && keptAmong(items.map((item) => this.widthOf(item)));
        plain[key] = items.map((item, index) =>
          kept && !kept[index] ? this.outlineOf(item) : this.copy(item, inner),
        );
      } else if (key === "items" && child.exists) {
        plain[key] = this.copy(child, inner);
      }
    }
    const within = (key: string): Position | undefined =>
      position && {
        ...position,
        inAllOf: false,
        path: [...position.path, key],
      };
    for (const key of ["properties", "patternProperties"]) {
      const child = node.get(key);
      if (child.exists)
        plain[key] = mapMembers(child, (one) =>
          this.copy(one, within(one.key)),
        );
    }
    const rest = node.get("additionalProperties");
    if (rest.exists) {
      plain.additionalProperties = isRecord(rest.value)
        ? this.copy(rest, within("*"))
        : rest.value;
    }
    return plain;
  }

  /** How many members the unions of a schema have, once they are multiplied out. */
  private widthOf(node: SpecNode): number {
    return this.lineageOf(node).reduce(
      (width, schema) => width * (alternativesOf(schema).length || 1),
      1,
    );
  }

  /** Stands for a union that would make an intersection too wide for the compiler. */
  private outlineOf(node: SpecNode): JsonObject {
    return dataTypeOf(node, this.spec) === "object"
      ? { type: "object", additionalProperties: true }
      : {};
  }

  /** Schemas, and all that they inherit from. */
  private lineageOf(...nodes: SpecNode[]): SpecNode[] {
    const lineage = new Map(nodes.map((node) => [node.id, node]));
    for (const schema of lineage.values()) {
      const target = this.targetOf(schema);
      for (const base of target ? [target] : schema.get("allOf").items())
        lineage.set(base.id, base);
    }
    return [...lineage.values()];
  }

  /** The names of the discriminators that a schema declares or inherits. */
  private tagsOf(node: SpecNode): string[] {
    return this.lineageOf(node).flatMap((schema) => ownTagOf(schema) ?? []);
  }

  /** A `required` beside `allOf` counts as a repeat, since it is printed as an intersection with the base. */
  private repeats(
    heir: string,
    components: readonly string[],
    property: string,
  ): boolean {
    const bases = this.lineageOf(
      ...components.map((name) => this.components.get(name)!),
    );
    const declaring = bases.filter(
      (base) => base.get("properties").get(property).exists,
    );
    const requires = (schema: SpecNode): boolean =>
      schema.get("allOf").exists &&
      schema
        .get("required")
        .items()
        .some(({ text }) => text === property);
    return (
      declaring.length > 1 ||
      [this.components.get(heir)!, ...bases].some(requires)
    );
  }

  /** openapi-typescript puts an inherited tag among a schema's properties even if it is there, so those move into `allOf`. */
  private withoutRepeatedTag(node: SpecNode, copy: JsonObject): JsonObject {
    const { properties, allOf, ...rest } = copy;
    const repeatsTag =
      Array.isArray(allOf) &&
      properties !== undefined &&
      ownTagOf(node) === undefined &&
      this.tagsOf(node).some((tag) => node.get("properties").get(tag).exists);
    return repeatsTag
      ? { ...rest, allOf: [...allOf, { type: "object", properties }] }
      : copy;
  }

  /** A discriminator maps to a schema's name or to a reference. */
  private mapped(entry: SpecNode): string | undefined {
    const target = this.components.get(entry.text ?? "");
    const schema = target ?? this.spec.follow(entry);
    return schema && componentReference("schemas", this.nameOf(schema));
  }

  private targetOf(node: SpecNode): SpecNode | undefined {
    const reference = [node.get("$ref"), node.get("$dynamicRef")].find(
      ({ value }) => typeof value === "string",
    );
    return reference && this.spec.follow(reference);
  }

  private nameOf(target: SpecNode): string {
    const known = this.names.get(target.id);
    if (known !== undefined) return known;
    const steps = target.pointer
      .split(/\/|~1/)
      .filter((step) => !STRUCTURAL.test(step));
    let name = steps.join(".") || posix.parse(target.url).name;
    while (this.components.has(name)) name += "_";
    this.declare(name, target);
    return name;
  }

  private declare(name: string, node: SpecNode): void {
    this.names.set(node.id, name);
    this.components.set(name, node);
  }
}

/** The property that a schema's own discriminator names. In Swagger 2.0, the discriminator is just that name. */
function ownTagOf(node: SpecNode): string | undefined {
  const discriminator = node.get("discriminator");
  return discriminator.text ?? discriminator.get("propertyName").text;
}

function isNullable(node: SpecNode): boolean {
  return ["nullable", "x-nullable"].some((key) => node.get(key).value === true);
}
