import {
  alternativesOf,
  itemOf,
  ownScalarOf,
  programKind,
  propertiesOf,
  schemasOfKind,
  type Alternative,
} from "../../model/alternatives.js";
import { allOf, factsOf } from "../../model/facts.js";
import { jsonTypeOf } from "../../support/json.js";
import { needsDecoding, wireNameIn } from "../../model/revival.js";
import {
  OF_TYPE,
  withoutNull,
  type Definitions,
  type Schema,
} from "../../model/schema.js";
import { resolve } from "../../model/walk.js";
import type { Check } from "../../runtime/checks/issues.js";
import type {
  ArrayOutline,
  ObjectOutline,
  Outline,
} from "../../runtime/server/parameters/outline.js";

/** What an outline refers to: live functions in the generator, source text for a generated file. */
export interface Links {
  check(schema: Schema): Check;
  /** Stands for the outline of a definition, which `outline` makes. */
  named(id: string, outline: () => Outline): Outline;
  /** Whether `tags=["a"]` is a list in JSON where it is not valid as the one item that its style makes it. */
  readonly forgivesJsonLists?: boolean;
}

/** Turns schemas into the outlines by which a server gives text its types. */
export class Outlines {
  readonly links: Links;
  readonly definitions: Definitions;
  /** The lists and objects being outlined. An `allOf` can lead back to one with no reference on the way. */
  private readonly open = new Set<Schema>();

  constructor(definitions: Definitions, links: Links) {
    this.definitions = definitions;
    this.links = links;
  }

  of(schema: Schema): Outline {
    if (schema.kind === "ref") {
      const types = factsOf(this.definitions).types(schema);
      if (types.includes("object") || types.includes("array")) {
        // It is outlined once for all its uses, so what is open here must not count.
        const fresh = new Outlines(this.definitions, this.links);
        return this.links.named(schema.id, () => fresh.ofResolved(schema));
      }
    }
    return this.ofResolved(schema);
  }

  private ofResolved(schema: Schema): Outline {
    const target = resolve(schema, this.definitions);
    if (target.kind === "union") {
      return this.union(
        schema,
        target.members.map((member) => this.of(member)),
      );
    }
    const alternatives = alternativesOf(schema, this.definitions);
    return this.union(
      schema,
      alternatives.flatMap((one) => this.ofAlternative(one)),
    );
  }

  private union(schema: Schema, outlines: readonly Outline[]): Outline {
    // `null` comes last, since it is read from text that a string may be too.
    const members = [...new Set(outlines)].sort(
      (a, b) => Number(a === "null") - Number(b === "null"),
    );
    if (members.length < 2) return members[0] ?? "unknown";
    if (
      members.length === 2 &&
      members[1] === "null" &&
      withoutNull(resolve(schema, this.definitions))
    ) {
      return members[0] === "string" ? "string" : { type: "union", members };
    }
    return { type: "union", members, check: this.links.check(schema) };
  }

  private ofAlternative(alternative: Alternative): Outline[] {
    const { kind, value, schemas } = alternative;
    if (ownScalarOf(alternative)) {
      const sentAs = kind === "string" ? kind : "number";
      return [
        { type: "scalar", sentAs, check: this.links.check(allOf(schemas)) },
      ];
    }
    switch (kind) {
      case "literal":
        return [this.ofType(jsonTypeOf(value!))];
      case "binary":
        return ["Blob"];
      case "number":
        return [programKind(alternative) === "bigint" ? "bigint" : "number"];
      case "string":
        return programKind(alternative) === "Date"
          ? [{ type: "Date", check: this.links.check(allOf(schemas)) }]
          : ["string"];
      case "unknown": {
        // With no `type`, text may stay text. The keywords still say how to read the members of a list or an object.
        const kinds = (["array", "object"] as const).filter(
          (one) => schemasOfKind(alternative, one).length > 0,
        );
        const structured = kinds.map((one) =>
          this.structure({ ...alternative, kind: one }),
        );
        return structured.length > 0 ? [...structured, "string"] : ["unknown"];
      }
      default:
        return [this.structure(alternative)];
    }
  }

  private ofType(type: keyof typeof OF_TYPE): Outline {
    return type === "array" || type === "object"
      ? this.of(OF_TYPE[type])
      : type;
  }

  private structure(alternative: Alternative): Outline {
    const { kind, schemas, id } = alternative;
    const entered = schemas.filter((schema) => !this.open.has(schema));
    if (entered.length === 0) return "unknown";
    for (const schema of entered) this.open.add(schema);
    const outline =
      kind === "array" ? this.array(alternative) : this.object(alternative);
    for (const schema of entered) this.open.delete(schema);
    const whole: Schema =
      id === undefined ? allOf(schemas) : { kind: "ref", id };
    const needsCheck =
      (kind === "array" && this.links.forgivesJsonLists) ||
      needsDecoding(whole, this.definitions);
    return needsCheck
      ? { ...outline, check: this.links.check(whole) }
      : outline;
  }

  private array(alternative: Alternative): ArrayOutline {
    const prefixLength = Math.max(
      ...schemasOfKind(alternative, "array").map(({ prefix }) => prefix.length),
    );
    const prefixItems = Array.from({ length: prefixLength }, (_, index) =>
      this.of(itemOf(alternative, index)),
    );
    return {
      type: "array",
      prefixItems: prefixLength > 0 ? prefixItems : undefined,
      items: this.of(itemOf(alternative, prefixLength)),
    };
  }

  private object(alternative: Alternative): ObjectOutline {
    const objects = schemasOfKind(alternative, "object");
    const whole = allOf(objects);
    const properties = propertiesOf(alternative).map(({ name, schema }) => [
      wireNameIn(whole, name, this.definitions),
      this.of(schema),
    ]);
    const patterns = objects
      .flatMap(({ patterns }) => patterns)
      .map(({ pattern, schema }) => [pattern, this.of(schema)] as const);
    const others = objects.flatMap(({ additional }) => additional ?? []);
    const isOpen =
      others.length > 0 && others.every(({ kind }) => kind !== "never");
    return {
      type: "object",
      properties:
        properties.length > 0 ? Object.fromEntries(properties) : undefined,
      patternProperties: patterns.length > 0 ? patterns : undefined,
      additionalProperties: isOpen ? this.of(allOf(others)) : undefined,
    };
  }
}
