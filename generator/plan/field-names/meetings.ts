// Where two names would become one. A value has one set of keys, whichever schemas apply to it.
import { wireCheck } from "../../model/checks/evaluate.js";
import type {
  Definitions,
  ObjectSchema,
  Schema,
  TagValue,
  UnionSchema,
} from "../../model/schema.js";
import {
  appliedWith,
  childrenOf,
  inPlaceChildrenOf,
  visitSchema,
} from "../../model/walk.js";
import { groupBy } from "../../support/collections.js";
import { camelName } from "./spelling.js";

/** Objects that must agree on their names or, for the members of a tagged union, on that of the tag. */
interface Party {
  readonly objects: readonly ObjectSchema[];
  readonly only?: string;
}

export interface Meeting {
  readonly object: ObjectSchema;
  readonly names: readonly string[];
}

/** A member of a tagged union, by the values of its tag. */
interface Decision {
  readonly union: UnionSchema;
  readonly tags: readonly TagValue[];
}

/** Whether no value is both members. */
function excludes(a: Decision, b: Decision): boolean {
  return (
    a.union.tag!.property === b.union.tag!.property &&
    a.tags.length > 0 &&
    b.tags.length > 0 &&
    !a.tags.some((tag) => b.tags.includes(tag))
  );
}

export function namesIn(object: ObjectSchema): string[] {
  const { properties, dependents = [], ignored = [], withheld = [] } = object;
  const named = [...properties, ...dependents].map(({ name }) => name);
  return [...new Set([...named, ...ignored, ...withheld])];
}

function objectsAmong(schemas: Iterable<Schema>): ObjectSchema[] {
  return [...schemas].filter((schema) => schema.kind === "object");
}

/** For each member of a value, the schemas that apply to it. */
function memberSchemas(applied: readonly Schema[]): Schema[][] {
  const objects = objectsAmong(applied);
  const byName = groupBy(
    objects.flatMap(({ properties }) => properties),
    ({ name }) => name,
  );
  const entries = objects.flatMap(({ additional, patterns }) => [
    ...(additional ? [additional] : []),
    ...patterns.map(({ schema }) => schema),
  ]);
  const items = applied
    .filter(({ kind }) => kind === "array")
    .flatMap(childrenOf);
  const isMixed = objects.length > 1;
  return [
    ...[...byName.values()].map((properties) => [
      ...properties.map(({ schema }) => schema),
      ...(isMixed ? entries : []),
    ]),
    entries,
    items,
  ];
}

/** Finds the names that keep their wire spelling. */
export class Meetings {
  readonly found: Meeting[] = [];
  private readonly definitions: Definitions;
  private readonly kept = new Map<ObjectSchema, Set<string>>();
  private readonly parties: Party[] = [];
  private readonly ids = new Map<Schema, number>();
  private readonly seen = new Set<string>();

  constructor(roots: readonly Schema[], definitions: Definitions) {
    this.definitions = definitions;
    const all = [
      ...roots,
      ...[...definitions.values()].map(({ schema }) => schema),
    ];
    const schemas = new Set<Schema>();
    for (const root of all)
      visitSchema(root, (schema) => void schemas.add(schema));
    const pending = [...schemas].map((schema) => [schema]);
    for (const { schema, parents = [], inputOf } of definitions.values()) {
      // A type extends those of its parents, and what was read can be sent back.
      const kin = [...parents, ...(inputOf ? [inputOf] : [])];
      for (const id of kin.filter((one) => definitions.has(one)))
        pending.push([schema, { kind: "ref", id }]);
    }
    for (const together of pending) pending.push(...this.visit(together));
    this.spread();
  }

  nameOf(wire: string, object: ObjectSchema): string {
    return this.kept.get(object)?.has(wire) ? wire : camelName(wire);
  }

  /** Gives the further sets of schemas that apply to one value. */
  private visit(
    together: readonly Schema[],
    decided: readonly Decision[] = [],
  ): Schema[][] {
    const applied = new Set(together);
    const tagged: Schema[] = [];
    for (const schema of applied) {
      if (schema.kind === "ref")
        applied.add(this.definitions.get(schema.id)!.schema);
      if (schema.kind === "union" && schema.tag) tagged.push(schema);
      else for (const child of inPlaceChildrenOf(schema)) applied.add(child);
    }
    const containers = [...applied].filter(
      (schema) =>
        schema.kind === "object" ||
        schema.kind === "array" ||
        tagged.includes(schema),
    );
    const key = containers
      .map((one) => this.idOf(one))
      .sort()
      .join();
    if (containers.length === 0 || this.seen.has(key)) return [];
    this.seen.add(key);
    const union = tagged.find(
      (one) => !decided.some(({ union }) => union === one),
    );
    if (union?.kind === "union") {
      const objects = objectsAmong(appliedWith(union, this.definitions));
      this.parties.push({ objects, only: union.tag!.property });
      const rest = containers.filter((one) => one !== union);
      return union.members.flatMap((member, index) => {
        const decision = { union, tags: union.tag!.values[index]! };
        if (decided.some((earlier) => excludes(earlier, decision))) return [];
        return this.visit([...rest, member], [...decided, decision]);
      });
    }
    this.compare(objectsAmong(containers));
    return containers.length > 1
      ? memberSchemas(containers).filter(({ length }) => length > 1)
      : [];
  }

  private idOf(schema: Schema): number {
    if (!this.ids.has(schema)) this.ids.set(schema, this.ids.size);
    return this.ids.get(schema)!;
  }

  private compare(objects: readonly ObjectSchema[]): void {
    if (objects.length > 1) this.parties.push({ objects });
    const names = [...new Set(objects.flatMap(namesIn))];
    for (const namesakes of groupBy(names, camelName).values()) {
      if (namesakes.length < 2) continue;
      const object = objects.find((one) =>
        namesIn(one).includes(namesakes[0]!),
      )!;
      this.found.push({ object, names: namesakes });
      this.keep(objects, namesakes);
    }
    const ruling = objects.filter(
      ({ patterns, propertyNames }) => patterns[0] ?? propertyNames,
    );
    if (ruling.length === 0) return;
    this.keep(
      objects,
      names.filter((name) => ruling.some((one) => this.tellsApart(one, name))),
    );
  }

  /** Whether a rule for keys would judge the new name otherwise. */
  private tellsApart(
    { patterns, propertyNames }: ObjectSchema,
    wire: string,
  ): boolean {
    const tests = [
      ...patterns.map(
        ({ pattern }) =>
          (key: string) =>
            pattern.test(key),
      ),
      ...(propertyNames ? [wireCheck(propertyNames, this.definitions)] : []),
    ];
    return tests.some((test) => test(wire) !== test(camelName(wire)));
  }

  /** Whether any is new. */
  private keep(
    objects: readonly ObjectSchema[],
    names: readonly string[],
  ): boolean {
    let isNew = false;
    for (const object of names.length > 0 ? objects : []) {
      const kept = this.kept.get(object) ?? new Set();
      this.kept.set(object, kept);
      for (const name of namesIn(object).filter((one) => names.includes(one))) {
        isNew ||= !kept.has(name);
        kept.add(name);
      }
    }
    return isNew;
  }

  /** A name that one schema of a value keeps, all keep. */
  private spread(): void {
    for (let isMoving = this.kept.size > 0; isMoving;) {
      isMoving = false;
      for (const { objects, only } of this.parties) {
        const names = objects
          .flatMap((object) => [...(this.kept.get(object) ?? [])])
          .filter((name) => only === undefined || name === only);
        isMoving = this.keep(objects, names) || isMoving;
      }
    }
  }
}
