import { append, closureOf } from "../../../support/collections.js";
import type { Schema } from "../../../model/schema.js";
import { byText } from "../../../support/words.js";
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
import type { Versions } from "./versions.js";

/** How a schema's values reach the caller's code. */
export interface Use {
  readonly direction: Direction;
  readonly operation?: string;
  readonly webhook?: string;
}

/** The sites of a change, each with the uses that lead there. */
export type Evidence = ReadonlyMap<Site, readonly Partial<Use>[]>;

interface PendingChange {
  readonly subject: Subject;
  readonly field: string;
  readonly message: string;
  readonly verdicts: Set<Verdict>;
  readonly uses: Partial<Use>[];
}

function distinct<T extends string>(values: (T | undefined)[]): T[] {
  return [...new Set(values)]
    .filter((value) => value !== undefined)
    .sort(byText);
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
  private readonly entered = new Map<Comparison, Use[]>();
  private readonly evidence = new Map<string, Map<Site, Partial<Use>[]>>();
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
      this.add(subject, field, message, verdict, { operation });
      const given = sites.length === 0 && usual ? [usual] : sites;
      const judged = given.map((site) => ({
        impact: forBoth(verdict),
        ...site,
      }));
      this.locate(keyOf(subject, field, message), judged, { operation });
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
    for (const difference of own.differences) {
      this.record(difference, subject, field, use);
    }
    for (const link of own.links)
      append(this.entered, this.findingsOf(link), use);
  }

  /**
   * Gives each difference in a definition the uses that lead to it. Call it after the last `compare`. It walks
   * from whichever are fewer, so that many operations on one large cycle take linear time.
   */
  chargeDefinitions(): void {
    const onwards = ({ links }: Comparison): Comparison[] =>
      links.map((link) => this.findingsOf(link));
    const reached = [...closureOf(this.entered.keys(), onwards)];
    const changed = reached.filter(({ differences }) => differences.length > 0);
    const record = (
      change: Comparison,
      { link, differences }: Comparison,
    ): void => {
      for (const use of this.entered.get(change) ?? []) {
        for (const difference of differences)
          this.record(difference, this.subjectOf(link), "", use);
      }
    };
    if (this.entered.size <= changed.length) {
      for (const change of this.entered.keys()) {
        for (const comparison of closureOf([change], onwards))
          record(change, comparison);
      }
      return;
    }
    const users = new Map<Comparison, Comparison[]>();
    for (const user of reached)
      for (const next of onwards(user)) append(users, next, user);
    for (const comparison of changed) {
      for (const change of closureOf(
        [comparison],
        (one) => users.get(one) ?? [],
      ))
        record(change, comparison);
    }
  }

  /** Notes the differences in an exported type that no operation or webhook has met. */
  compareExport(link: Link, directions: readonly Direction[]): void {
    for (const difference of this.findingsOf(link).differences) {
      if (this.used.has(difference)) continue;
      const { field, message, impact, sites } = difference;
      let origin = { link, difference };
      for (let next; (next = this.originOf(origin.difference));) origin = next;
      const owner = this.subjectOf(origin.link);
      this.locate(keyOf(owner, origin.difference.field, message), sites, {});
      if (origin.difference !== difference) continue;
      for (const direction of directions) {
        this.add(this.subjectOf(link), field, message, impact[direction], {});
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
          directions: distinct(uses.map((use) => use.direction)),
          operations: distinct(uses.map((use) => use.operation)),
          webhooks: distinct(uses.map((use) => use.webhook)),
        },
        this.evidence.get(key) ?? new Map(),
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

  private record(
    difference: Difference,
    subject: Subject,
    prefix: string,
    use: Use,
    verdict = difference.impact[use.direction],
    heirs: readonly Site[] = [],
  ): void {
    const sites = [...heirs, ...difference.sites];
    const origin = this.originOf(difference);
    if (origin) {
      const owner = this.subjectOf(origin.link);
      this.record(origin.difference, owner, "", use, verdict, sites);
      return;
    }
    const { field, message } = difference;
    this.used.add(difference);
    this.add(subject, prefix + field, message, verdict, use);
    this.locate(keyOf(subject, prefix + field, message), sites, use);
  }

  private locate(key: string, sites: readonly Site[], use: Partial<Use>): void {
    const evidence = this.evidence.get(key) ?? new Map();
    this.evidence.set(key, evidence);
    for (const site of sites) append(evidence, site, use);
  }

  private add(
    subject: Subject,
    path: string,
    message: string,
    verdict: Verdict,
    use: Partial<Use>,
  ): void {
    const field = path.replace(/^\./, "");
    const key = keyOf(subject, path, message);
    if (!this.pending.has(key)) {
      const change = { subject, field, message, uses: [] };
      this.pending.set(key, { ...change, verdicts: new Set() });
    }
    const { verdicts, uses } = this.pending.get(key)!;
    verdicts.add(verdict);
    uses.push(use);
  }
}
