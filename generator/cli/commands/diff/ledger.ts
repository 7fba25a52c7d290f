import { stronglyConnected } from "../../../support/graphs.js";
import type { Schema } from "../../../model/schema.js";
import {
  forBoth,
  worstOf,
  type Change,
  type Direction,
  type Note,
  type Subject,
  type Verdict,
} from "./change.js";
import { compareSchemas } from "./schemas/compare.js";
import type { Difference, Findings, Link } from "./schemas/cursor.js";
import { PLACE, type Place, type Site } from "./sites.js";
import { NO_USES, Uses, type Use, type UseSet } from "./uses.js";
import type { Versions } from "./versions.js";

/** The sites of a change, each with the uses that lead there. */
export type Evidence = ReadonlyMap<Site, readonly Partial<Use>[]>;

interface PendingChange {
  readonly subject: Subject;
  readonly field: string;
  readonly message: string;
  readonly verdicts: Set<Verdict>;
  uses: UseSet;
}

function include<Key>(sets: Map<Key, UseSet>, key: Key, uses: UseSet): void {
  sets.set(key, (sets.get(key) ?? NO_USES) | uses);
}

function keyOf({ kind, name }: Subject, path: string, message: string): string {
  return JSON.stringify([kind, name, path.replace(/^\./, ""), message]);
}

/** What was found between two versions of a definition. */
type Comparison = Findings & { readonly link: Link };

/** Gathers changes, each once, with everything that it touches. */
export class Ledger {
  readonly versions: Versions;
  private readonly pending = new Map<string, PendingChange>();
  private readonly compared = new Map<string, Comparison>();
  /** The uses whose own schema refers to a definition. */
  private readonly entered = new Map<Comparison, UseSet>();
  private readonly evidence = new Map<string, Map<Site, UseSet>>();
  private readonly uses = new Uses();
  private readonly used = new Set<Difference>();

  constructor(versions: Versions) {
    this.versions = versions;
  }

  /** The pairs of an old and a new definition that were compared, because one took the position of the other. */
  get links(): Link[] {
    return [...this.compared.values()].map(({ link }) => link);
  }

  /** `usual` is the site of a note that names none. */
  noteFor(subject: Subject, operation?: string, usual?: Site): Note {
    return (verdict, field, message, ...sites) => {
      const use = this.uses.setOf({ operation });
      this.add(subject, field, message, verdict, use);
      const given = sites.length === 0 && usual ? [usual] : sites;
      const judged = given.map((site) => ({
        impact: forBoth(verdict),
        ...site,
      }));
      this.locate(keyOf(subject, field, message), judged, use);
    };
  }

  /** Compares the schemas at a field of `subject`. The definitions that they lead to wait for `chargeDefinitions`. */
  compare(
    [before, after]: readonly [Schema, Schema],
    subject: Subject,
    field: string,
    use: Use,
    places: readonly Place[],
  ): void {
    const own = compareSchemas(before, after, this.versions, { places });
    const uses = this.uses.setOf(use);
    this.charge(own, subject, field, uses);
    for (const link of own.links)
      include(this.entered, this.findingsOf(link), uses);
  }

  /** Gives each difference in a definition the uses that lead to it. Call it after the last `compare`. */
  chargeDefinitions(): void {
    const onwards = ({ links }: Comparison): Comparison[] =>
      links.map((link) => this.findingsOf(link));
    const reaching = new Map(this.entered);
    for (const cycle of stronglyConnected(this.entered.keys(), onwards)) {
      const uses = cycle.reduce(
        (all, one) => all | (reaching.get(one) ?? NO_USES),
        NO_USES,
      );
      for (const comparison of cycle) {
        this.charge(comparison, this.subjectOf(comparison.link), "", uses);
        for (const next of onwards(comparison)) include(reaching, next, uses);
      }
    }
  }

  /** Notes the differences in an exported type that no operation or webhook has met. */
  compareExport(link: Link, directions: readonly Direction[]): void {
    const use = this.uses.setOf({});
    for (const difference of this.findingsOf(link).differences) {
      if (this.used.has(difference)) continue;
      const { field, message, impact, sites } = difference;
      let origin = { link, difference };
      for (let next; (next = this.originOf(origin.difference));) origin = next;
      const owner = this.subjectOf(origin.link);
      this.locate(keyOf(owner, origin.difference.field, message), sites, use);
      if (origin.difference !== difference) continue;
      for (const direction of directions) {
        this.add(this.subjectOf(link), field, message, impact[direction], use);
      }
    }
  }

  changes(): [Change, Evidence][] {
    return [...this.pending].map(
      ([key, { subject, field, message, verdicts, uses }]) => [
        {
          verdict: worstOf([...verdicts]),
          ...subject,
          field,
          message,
          ...this.uses.listingOf(uses).names,
        },
        new Map(
          [...(this.evidence.get(key) ?? [])].map(([site, set]) => [
            site,
            this.uses.listingOf(set).uses,
          ]),
        ),
      ],
    );
  }

  private subjectOf([, id]: Link): Subject {
    return { kind: "type", name: this.versions.typeName(id, "after") };
  }

  private findingsOf(link: Link): Comparison {
    const key = JSON.stringify(link);
    if (!this.compared.has(key)) {
      const { versions } = this;
      const before = versions.schemaOf(link[0], "before");
      const after = versions.schemaOf(link[1], "after");
      const successor = versions.ids.after.get(
        versions.typeName(link[0], "before"),
      );
      const holder = {
        places: [PLACE.definition(link[0])],
        isBorrowed: successor !== undefined && successor !== link[1],
      };
      this.compared.set(key, {
        ...compareSchemas(before, after, versions, holder),
        link,
      });
    }
    return this.compared.get(key)!;
  }

  /** The same difference in a definition that the schema is composed of. */
  private originOf(
    difference: Difference,
  ): { link: Link; difference: Difference } | undefined {
    for (const { link, offset } of difference.bases) {
      const field = difference.field.slice(offset);
      const inherited = this.findingsOf(link).differences.find(
        (other) =>
          other !== difference &&
          other.field === field &&
          other.message === difference.message,
      );
      if (inherited) return { link, difference: inherited };
    }
    return undefined;
  }

  private charge(
    { differences }: Findings,
    subject: Subject,
    prefix: string,
    uses: UseSet,
  ): void {
    for (const direction of ["request", "response"] as const) {
      const some = uses & this.uses.in[direction];
      if (some === NO_USES) continue;
      for (const one of differences)
        this.record(one, subject, prefix, some, one.impact[direction]);
    }
  }

  private record(
    difference: Difference,
    subject: Subject,
    prefix: string,
    uses: UseSet,
    verdict: Verdict,
    heirs: readonly Site[] = [],
  ): void {
    const sites = [...heirs, ...difference.sites];
    const origin = this.originOf(difference);
    if (origin) {
      const owner = this.subjectOf(origin.link);
      this.record(origin.difference, owner, "", uses, verdict, sites);
      return;
    }
    const { field, message } = difference;
    this.used.add(difference);
    this.add(subject, prefix + field, message, verdict, uses);
    this.locate(keyOf(subject, prefix + field, message), sites, uses);
  }

  private locate(key: string, sites: readonly Site[], uses: UseSet): void {
    const evidence = this.evidence.get(key) ?? new Map();
    this.evidence.set(key, evidence);
    for (const site of sites) include(evidence, site, uses);
  }

  private add(
    subject: Subject,
    path: string,
    message: string,
    verdict: Verdict,
    uses: UseSet,
  ): void {
    const field = path.replace(/^\./, "");
    const key = keyOf(subject, path, message);
    if (!this.pending.has(key)) {
      const change = { subject, field, message, uses: NO_USES };
      this.pending.set(key, { ...change, verdicts: new Set() });
    }
    const change = this.pending.get(key)!;
    change.verdicts.add(verdict);
    change.uses |= uses;
  }
}
