// Which names the keys at one place of a value have, on the wire and in the program.
import type { Check, Key } from "../checks/walk.js";

/** The names within the values of a schema. A function stands for a named schema, which may refer to itself. */
export type Names = NameRules | (() => Names);

export interface NameRules {
  /** By the wire's name: the program's, and the names within the property. One that needs neither may be left out. */
  readonly properties?: Readonly<Record<string, PropertyNames>>;
  /** For the values of a map. */
  readonly patterns?: readonly (readonly [RegExp, Names])[];
  readonly others?: Names;
  readonly prefix?: readonly Names[];
  readonly items?: Names;
  /** Further rules for the same value. */
  readonly all?: readonly Names[];
  /** The members of a union, each with its check or with the values of its tag. */
  readonly any?: readonly UnionNames[];
  /** The wire's name for the tag, and the program's. */
  readonly tag?: readonly [wire: string, program: string];
}

export type PropertyNames = string | readonly [string, Names];

export type UnionNames = readonly [
  when: Check | readonly unknown[],
  names: Names,
];

export interface MappedField {
  readonly wire: string;
  readonly program: string;
  readonly inner: Mapping | undefined;
}

const mappings = /* @__PURE__ */ new WeakMap<Names, Mapping>();

export function mappingOf(list: readonly Names[]): Mapping {
  const [only, ...others] = new Set(list);
  if (!only || others.length > 0) return new Mapping(list);
  if (!mappings.has(only)) mappings.set(only, new Mapping([only]));
  return mappings.get(only)!;
}

function mappingIfAny(
  list: readonly (Names | undefined)[],
): Mapping | undefined {
  const present = list.filter((names) => names !== undefined);
  return present.length > 0 ? mappingOf(present) : undefined;
}

const namedNames = /* @__PURE__ */ new WeakMap<() => Names, Names>();

function nameRulesOf(names: Names): NameRules[] {
  if (typeof names !== "function")
    return [names, ...(names.all ?? []).flatMap(nameRulesOf)];
  if (!namedNames.has(names)) namedNames.set(names, names());
  return nameRulesOf(namedNames.get(names)!);
}

/** All the rules that apply to one value. Those of its members are worked out when a value first has them. */
export class Mapping {
  /** A union whose members are still to be chosen. */
  readonly union: NameRules | undefined;
  readonly hasEntries: boolean;
  private readonly rules: readonly NameRules[];
  private readonly decided: readonly NameRules[];
  private readonly choices = new Map<string, Mapping>();
  private readonly inners = new Map<Key, Mapping | undefined>();
  private fields:
    Record<"wire" | "program", Map<string, MappedField>> | undefined;

  constructor(list: readonly Names[], decided: readonly NameRules[] = []) {
    this.rules = [...new Set(list.flatMap(nameRulesOf))];
    this.decided = decided;
    this.union = this.rules.find((one) => one.any && !decided.includes(one));
    this.hasEntries = this.rules.some((one) => one.others ?? one.patterns);
  }

  /** With these members of its union. */
  choosing(members: readonly UnionNames[]): Mapping {
    const union = this.union!;
    const key = members.map((member) => union.any!.indexOf(member)).join();
    if (!this.choices.has(key)) {
      const list = [...this.rules, ...members.map(([, names]) => names)];
      this.choices.set(key, new Mapping(list, [...this.decided, union]));
    }
    return this.choices.get(key)!;
  }

  /** The declared properties, by their names on one side. */
  fieldsBy(side: "wire" | "program"): ReadonlyMap<string, MappedField> {
    if (this.fields) return this.fields[side];
    const fields = { wire: new Map(), program: new Map() };
    const declared = this.rules.flatMap((one) =>
      Object.entries(one.properties ?? {}),
    );
    for (const [wire, entry] of declared) {
      const program = typeof entry === "string" ? entry : entry[0];
      // The members of a tagged union may disagree, and all apply where the tag is unknown.
      if (fields.wire.has(wire) || fields.program.has(program)) continue;
      const field = { wire, program, inner: this.ofProperty(wire) };
      fields.wire.set(wire, field);
      fields.program.set(program, field);
    }
    this.fields = fields;
    return fields[side];
  }

  /** For what a property holds, by its name on the wire. */
  ofProperty(key: string): Mapping | undefined {
    return mappingIfAny(
      this.rules.flatMap(({ properties = {}, patterns = [], others }) => {
        const matching = patterns.flatMap(([pattern, names]) =>
          pattern.test(key) ? [names] : [],
        );
        if (!Object.hasOwn(properties, key))
          return matching.length > 0 ? matching : [others];
        const entry = properties[key]!;
        return typeof entry === "string" ? matching : [entry[1], ...matching];
      }),
    );
  }

  ofItem(index: number): Mapping | undefined {
    const isPositional = this.rules.some((one) => one.prefix?.[index]);
    const key = isPositional ? index : "rest";
    if (!this.inners.has(key)) {
      const list = this.rules.map((one) => one.prefix?.[index] ?? one.items);
      this.inners.set(key, mappingIfAny(list));
    }
    return this.inners.get(key);
  }
}
