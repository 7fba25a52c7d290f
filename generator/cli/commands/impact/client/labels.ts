// Maps a client's declarations to the places of its spec. It walks a type and its schema side by
// side, from exported names, so it does not matter in which file, or how often, a schema is declared.
import ts from "typescript";
import {
  alternativesOf,
  itemOf,
  propertiesOf,
  schemasOfKind,
  tagsOf,
  type Alternative,
} from "../../../../model/alternatives.js";
import type { ApiResponse } from "../../../../model/api.js";
import type { Schema } from "../../../../model/schema.js";
import type {
  DefinitionPlan,
  OperationPlan,
  Plan,
} from "../../../../plan/plan.js";
import { append } from "../../../../support/collections.js";
import { PLACE, type Place } from "../../diff/sites.js";
import { literalsOf, type Types } from "../code/types.js";
import type { Exports } from "./exports.js";

/** A place whose values lie `depth` arrays or maps below a value. */
export interface Held {
  readonly place: Place;
  readonly depth: number;
}

/** What a declared property stands for. */
export interface Field {
  readonly held: readonly Held[];
  /** The places that it is a member of. */
  readonly owners: readonly Place[];
  /** The parameters that a call leaves out with it. */
  readonly inner?: readonly Held[];
  /** Set where it is part of a request or an answer itself, and so goes on the wire. */
  readonly operation?: OperationPlan;
  /** Set where it is an operation's handler. */
  readonly serves?: OperationPlan;
}

export function at(place: Place): Held {
  return { place, depth: 0 };
}

function valuesKey(values: readonly unknown[]): string {
  return values
    .map((value) => JSON.stringify(value))
    .sort()
    .join();
}

export class Labels {
  readonly plan: Plan;
  private readonly exports: Exports;
  private readonly types: Types;
  private readonly fields = new Map<ts.Declaration, Field[]>();
  private readonly enums = new Map<string, Place[]>();
  private readonly done = new Set<unknown>();
  /** The types on the way here, which is how recursion ends. */
  private readonly trail = new Set<ts.Type>();

  constructor(plan: Plan, exports: Exports, types: Types) {
    this.plan = plan;
    this.exports = exports;
    this.types = types;
  }

  fieldsOf(property: ts.Symbol | undefined): Field[] {
    return (
      property?.declarations?.flatMap((one) => this.fields.get(one) ?? []) ?? []
    );
  }

  /** The places that allow exactly the literals of a type. A type with no name shows no more of where it is from. */
  enumsLike(type: ts.Type): readonly Place[] {
    if (type.aliasSymbol || !type.isUnion()) return [];
    return (
      this.enums.get(
        valuesKey(literalsOf(type).filter((value) => value !== null)),
      ) ?? []
    );
  }

  /** `place`, and the definitions that its values are or hold without a property between. */
  heldBy(place: Place, schemas: readonly Schema[]): Held[] {
    const held = [at(place)];
    const visit = (schema: Schema, depth: number): void => {
      if (schema.kind === "ref") {
        const definition = PLACE.definition(schema.id);
        if (held.some((one) => one.place === definition)) return;
        held.push({ place: definition, depth });
        visit(this.plan.definition(schema.id).schema, depth);
      } else if (schema.kind === "union" || schema.kind === "intersection") {
        for (const member of schema.members) visit(member, depth);
      } else if (schema.kind === "array") {
        for (const item of [...schema.prefix, schema.items])
          visit(item, depth + 1);
      } else if (schema.kind === "object" && schema.additional) {
        visit(schema.additional, depth + 1);
      }
    };
    for (const schema of schemas) visit(schema, 0);
    return held;
  }

  heldByAnswer(
    operation: OperationPlan,
    { status, contents }: ApiResponse,
  ): Held[] {
    return this.heldBy(
      PLACE.answer(operation, status),
      contents.map(({ schema }) => schema),
    );
  }

  isNew(subject: unknown): boolean {
    return !this.done.has(subject) && Boolean(this.done.add(subject));
  }

  exported(name: string, entry?: string): ts.Type[] {
    return this.types.ofSymbol(this.exports.named(name, entry));
  }

  /** Labels the property that a name of the spec has in these types, and gives its types. */
  labelProperty(
    owners: readonly ts.Type[],
    name: string,
    field: Field,
    schemas: readonly Schema[] = [],
  ): ts.Type[] {
    for (const property of this.types.propertiesNamed(owners, name)) {
      for (const declaration of property.declarations ?? [])
        append(this.fields, declaration, field);
    }
    const types = this.types.at(owners, name);
    if (schemas.length > 0) this.pair(types, schemas, field.held[0]?.place);
    return types;
  }

  labelDefinition(definition: DefinitionPlan): void {
    if (!this.isNew(definition)) return;
    const { id, names, schema } = definition;
    this.pair(
      this.exported(names.type),
      [schema],
      PLACE.definition(id),
      definition,
    );
  }

  pair(
    types: readonly ts.Type[],
    schemas: readonly Schema[],
    holder?: Place,
    own?: DefinitionPlan,
  ): void {
    const { definitions } = this.plan.api;
    const alternatives = schemas.flatMap((one) =>
      alternativesOf(one, definitions),
    );
    const values = alternatives.filter(
      ({ kind, value }) =>
        kind === "literal" && value !== null && typeof value !== "boolean",
    );
    if (holder && values.length > 1)
      append(this.enums, valuesKey(values.map(({ value }) => value)), holder);
    // A union's name is gone from a type once `undefined` joins it.
    for (const schema of schemas) {
      if (schema.kind === "ref")
        this.labelDefinition(this.plan.definition(schema.id));
    }
    for (const member of types.flatMap((type) => this.types.membersOf(type))) {
      if (!this.types.isObject(member)) continue;
      const definition = this.exports.definitionOf(member);
      if (definition && definition !== own) this.labelDefinition(definition);
      else if (!this.trail.has(member))
        this.pairMember(member, alternatives, schemas, holder);
    }
  }

  private pairMember(
    member: ts.Type,
    alternatives: readonly Alternative[],
    schemas: readonly Schema[],
    holder?: Place,
  ): void {
    this.trail.add(member);
    const elements = this.types.elementsOf(member);
    if (elements) {
      const items = alternatives.flatMap((one) =>
        schemasOfKind(one, "array").flatMap(({ prefix }) => [
          ...prefix,
          itemOf(one, prefix.length),
        ]),
      );
      // A stream's schema is that of one item.
      this.pair(elements, items.length > 0 ? items : schemas, holder);
    } else {
      for (const alternative of this.likest(member, alternatives))
        this.pairObject(member, alternative, holder);
    }
    this.trail.delete(member);
  }

  /** The objects that a member of a union may have been printed for. */
  private likest(
    member: ts.Type,
    alternatives: readonly Alternative[],
  ): Alternative[] {
    const objects = alternatives.filter(
      (one) => schemasOfKind(one, "object").length > 0,
    );
    if (objects.length < 2) return objects;
    const { length } = member.getProperties();
    const scores = objects.map((alternative) => {
      const isOther = tagsOf(alternative, this.plan.api.definitions).some(
        ([name, tag]) => {
          const values = this.types.at([member], name).flatMap(literalsOf);
          return values.length > 0 && !values.includes(tag);
        },
      );
      const names = propertiesOf(alternative);
      const common = names.filter(
        ({ name }) => this.types.at([member], name).length > 0,
      );
      return isOther ? -Infinity : 2 * common.length - names.length - length;
    });
    return objects.filter((_, index) => scores[index] === Math.max(...scores));
  }

  private pairObject(
    member: ts.Type,
    alternative: Alternative,
    holder?: Place,
  ): void {
    const objects = schemasOfKind(alternative, "object");
    for (const owner of objects) {
      for (const property of owner.properties) {
        const held = this.heldBy(property, [property.schema]);
        this.labelProperty([member], property.name, { held, owners: [owner] }, [
          property.schema,
        ]);
      }
    }
    const values = objects.flatMap(({ additional, patterns }) => [
      ...(additional ? [additional] : []),
      ...patterns.map(({ schema }) => schema),
    ]);
    if (values.length > 0)
      this.pair(this.types.indexedOf(member), values, holder);
  }
}
