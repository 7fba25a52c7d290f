import { StructureKind } from "../../kit/files/morph.js";
import { namedType, typeOf } from "../../kit/printers/types.js";
import {
  listedMembers,
  type Definitions,
  type Property,
  type Schema,
  type TypedSchema,
} from "../../model/schema.js";
import { holdsWithin } from "../../model/inventory.js";
import { mapChildren } from "../../model/walk.js";
import type { OperationPlan } from "../../plan/plan.js";
import type { Defaults } from "./defaults.js";
import type { Home } from "./home.js";

/** A handler's values are narrower than a client's: nothing is opened, and in what it is given, defaults are present. */
export class NarrowTypes {
  private readonly prefix: string;
  private readonly definitions: Definitions;
  private readonly defaults: Defaults | undefined;
  /** The module that declares the narrower types of definitions. */
  private readonly home: Home;
  private readonly isNarrower: (schema: Schema) => boolean;
  private readonly names = new Map<string, string>();

  constructor(
    prefix: string,
    definitions: Definitions,
    home: Home,
    defaults?: Defaults,
  ) {
    this.prefix = prefix;
    this.definitions = definitions;
    this.defaults = defaults;
    this.home = home;
    this.isNarrower = holdsWithin(
      definitions,
      (schema) =>
        schema.written !== undefined ||
        (schema.kind === "object" &&
          schema.properties.some((one) => defaults?.of(one) !== undefined)),
    );
  }

  /** These schemas, and those of `responsesOf`, serve only to print types. */
  requestOf({
    groups,
    body,
  }: OperationPlan): Pick<OperationPlan, "groups" | "body"> {
    return {
      groups: groups.map((group) => ({
        ...group,
        parameters: group.parameters.map((one) =>
          this.withNarrowed(this.present(one)),
        ),
      })),
      body: body && {
        ...body,
        required: body.required || this.defaults?.ofBody(body) !== undefined,
        contents: body.contents.map((one) => this.withNarrowed(one)),
      },
    };
  }

  responsesOf({ responses }: OperationPlan): OperationPlan["responses"] {
    return responses.map((response) => ({
      ...response,
      contents: response.contents.map((one) => this.withNarrowed(one)),
      headers: response.headers?.map((one) => this.withNarrowed(one)),
    }));
  }

  private withNarrowed<T extends { readonly schema: Schema }>(holder: T): T {
    return { ...holder, schema: this.narrowed(holder.schema) };
  }

  private present<T extends Property>(property: T): T {
    return this.defaults?.of(property) === undefined
      ? property
      : { ...property, required: true };
  }

  private narrowed(schema: Schema): Schema {
    if (schema.written) return { ...schema.written, notes: schema.notes };
    if (!this.isNarrower(schema)) return schema;
    if (schema.kind === "ref")
      return namedType(schema, (module) =>
        this.home.nameIn(module, "type", this.prefix, schema.id),
      );
    return mapChildren(this.narrowedItself(schema), (child) =>
      this.narrowed(child),
    );
  }

  private narrowedItself(schema: Schema): Schema {
    switch (schema.kind) {
      case "object":
        return {
          ...schema,
          properties: schema.properties.map((one) => this.present(one)),
        };
      case "typeless":
        return {
          ...schema,
          members: schema.members.map(
            (one) => this.narrowedItself(one) as TypedSchema,
          ),
        };
      case "union":
        return { ...schema, members: listedMembers(schema), tag: undefined };
      default:
        return schema;
    }
  }

  /** Declares the narrower type of a definition, and gives its name. */
  declare(id: string): string {
    const home = this.home.module();
    let name = this.names.get(id);
    if (!name) {
      name = home.local(`${this.prefix}${home.plan.definition(id).names.type}`);
      this.names.set(id, name);
      const type = typeOf(
        this.narrowed(this.definitions.get(id)!.schema),
        home,
      );
      home.add({ kind: StructureKind.TypeAlias, isExported: true, name, type });
    }
    return name;
  }
}
