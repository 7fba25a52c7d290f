import type { DefinitionPlan, OperationPlan, Plan } from "../plan.js";
import { Allotter } from "./allotter.js";

export type Subject = OperationPlan | DefinitionPlan;

/**
 * One export for each operation or definition. `name` gives `undefined` for a subject that has none.
 * Make a family once, as a constant: `diff` pairs the names of two plans by it.
 */
export interface Family<S extends Subject = Subject> {
  readonly of: "operations" | "definitions";
  /** Its names are paths in the object of a `Holder`, such as `pets.list`, and the output keeps them apart. */
  readonly isMember?: true;
  name(subject: S, plan: Plan): string | undefined;
}

export function eachOperation(
  name: (operation: OperationPlan, plan: Plan) => string | undefined,
): Family<OperationPlan> {
  return { of: "operations", name };
}

export function eachMember(
  name: (operation: OperationPlan, plan: Plan) => string | undefined,
): Family<OperationPlan> {
  return { of: "operations", isMember: true, name };
}

export function eachDefinition(
  name: (definition: DefinitionPlan, plan: Plan) => string | undefined,
): Family<DefinitionPlan> {
  return { of: "definitions", name };
}

/** The fixed names of an object's type and then of what makes it. It has the members whose paths begin with `path`. */
export interface Holder {
  readonly names: readonly string[];
  readonly path: string;
}

/** A fixed name, such as `createMockFetch`, or a family of names. */
export type Claim = string | Holder | Family;

/** All of an API's operations, or all of its webhooks and callbacks. */
export type Span = "operations" | "payloads";

/** What an output says of its names, before any output runs. */
export interface Claimant {
  /** The module that programs import, such as `queries`. Its names are a scope of their own, unless it is `index`. */
  readonly entry?: string;
  /** Every export of the entry. Where two names of families collide, the later one gets a `_`. */
  claims?(plan: Plan): Iterable<Claim>;
  /** The fixed names that would be wrong with only a part of the API, and what each needs. */
  readonly spans?: Readonly<Record<string, Span>>;
  /** For a plugin, whose entries are known only once it has run. */
  findEntries?(plan: Plan): Promise<Claimant[]>;
}

/** The names that one entry file was allotted. */
export class EntryNames {
  /** In `index.ts`, a fixed name gives way to the spec's, and is then missing here. */
  readonly fixed: ReadonlySet<string>;
  /** The names of all families. */
  readonly derived = new Set<string>();
  readonly spans: ReadonlyMap<string, Span>;
  readonly holders: readonly Holder[];
  /** The operation of each member, by its path. */
  readonly members = new Map<string, Subject>();
  private readonly bySubject = new Map<Subject, Map<Family, string>>();

  constructor(claims: readonly Claim[], claimant: Claimant, plan: Plan) {
    const isClient = claimant.entry === "index";
    const objects = claims.filter((claim) => typeof claim !== "string");
    this.holders = objects.filter((claim) => "path" in claim);
    this.fixed = new Set(
      claims
        .filter((claim) => typeof claim === "string")
        .concat(this.holders.flatMap(({ names }) => names))
        .filter((name) => !(isClient && plan.clientNames.has(name))),
    );
    this.spans = new Map(Object.entries(claimant.spans ?? {}));
    const allotter = new Allotter([
      ...this.fixed,
      ...(isClient ? plan.clientNames : []),
    ]);
    const families = objects.filter((claim) => "of" in claim);
    for (const kind of ["definitions", "operations"] as const) {
      const ofKind = families.filter(({ of }) => of === kind);
      for (const subject of plan[kind])
        this.allot(subject, ofKind, allotter, plan);
    }
  }

  /** The exports for one operation or definition. */
  of(subject: Subject): ReadonlyMap<Family, string> {
    return this.bySubject.get(subject)!;
  }

  has(name: string): boolean {
    return this.fixed.has(name) || this.derived.has(name);
  }

  private allot(
    subject: Subject,
    families: readonly Family[],
    allotter: Allotter,
    plan: Plan,
  ): void {
    const names = new Map<Family, string>();
    for (const family of families) {
      const wanted = family.name(subject, plan);
      if (wanted === undefined) continue;
      const name = family.isMember ? wanted : allotter.takeNearest(wanted);
      names.set(family, name);
      if (family.isMember) this.members.set(name, subject);
      else this.derived.add(name);
    }
    this.bySubject.set(subject, names);
  }
}

/** The plan, with the entries that plugins add. One that takes another's file fails when it is emitted. */
export async function withFoundEntries(
  plan: Plan,
  outputs: readonly Claimant[],
): Promise<Plan> {
  const entries = new Map(plan.entries);
  for (const output of outputs) {
    for (const found of (await output.findEntries?.(plan)) ?? []) {
      if (entries.has(found.entry!)) continue;
      entries.set(
        found.entry!,
        new EntryNames([...found.claims!(plan)], found, plan),
      );
    }
  }
  return entries.size === plan.entries.size ? plan : { ...plan, entries };
}
