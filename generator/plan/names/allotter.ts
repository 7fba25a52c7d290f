import { createHash } from "node:crypto";
import {
  byText,
  identifier,
  isIdentifier,
  isReserved,
} from "../../support/words.js";

/** The names that one export would like, the best first. */
export interface Wish {
  /** Lower goes first. */
  readonly rank: number;
  /** Orders rivals, and tells them apart as a last resort. It does not depend on the order of the spec. */
  readonly key: string;
  readonly choices: readonly string[];
  /** Called where the first choice cannot be had. */
  readonly onRenamed?: (name: string) => void;
}

/** Hands out the names of one scope, each once. */
export class Allotter {
  readonly taken: Set<string>;

  constructor(taken: Iterable<string> = []) {
    this.taken = new Set(taken);
  }

  /** Every subject that can have its first choice gets it, before any gets its second. */
  allot<T>(
    subjects: readonly T[],
    wishOf: (subject: T) => Wish,
  ): Map<T, string> {
    const names = new Map<T, string>();
    const wishes = subjects
      .map((subject) => ({ subject, ...wishOf(subject) }))
      .sort((a, b) => a.rank - b.rank || byText(a.key, b.key));
    for (const { subject, choices } of wishes) {
      if (this.take(choices[0]!)) names.set(subject, choices[0]!);
    }
    for (const wish of wishes) {
      if (names.has(wish.subject)) continue;
      const name = this.nextBest(wish);
      names.set(wish.subject, name);
      wish.onRenamed?.(name);
    }
    return names;
  }

  /** Takes a name, with as many `_` after it as make it free. */
  takeNearest(wanted: string): string {
    let name = identifier(wanted);
    while (this.taken.has(name)) name += "_";
    this.taken.add(name);
    return name;
  }

  private take(name: string): boolean {
    if (this.taken.has(name) || !isIdentifier(name) || isReserved(name))
      return false;
    this.taken.add(name);
    return true;
  }

  private nextBest({ key, choices }: Wish): string {
    const listed = choices.find((choice) => this.take(choice));
    if (listed !== undefined) return listed;
    for (let salt = key; ; salt += "'") {
      const hash = createHash("sha256").update(salt).digest("hex");
      const choice = `${identifier(choices[0]!)}_${hash.slice(0, 4)}`;
      if (this.take(choice)) return choice;
    }
  }
}
