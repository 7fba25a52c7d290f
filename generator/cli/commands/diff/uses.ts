import { byText } from "../../../support/words.js";
import type { Change, Direction } from "./change.js";

/** How a schema's values reach the caller's code. */
export interface Use {
  readonly direction: Direction;
  readonly operation?: string;
  readonly webhook?: string;
}

/** A bit for each use. Thousands of types may each be reached by thousands of operations, which lists could not hold. */
export type UseSet = bigint;

export const NO_USES: UseSet = 0n;

interface Listing {
  readonly uses: readonly Partial<Use>[];
  readonly names: Pick<Change, "directions" | "operations" | "webhooks">;
}

function distinct<T extends string>(values: (T | undefined)[]): T[] {
  return [...new Set(values)]
    .filter((value) => value !== undefined)
    .sort(byText);
}

/** Numbers the uses of one comparison. */
export class Uses {
  private readonly all: Partial<Use>[] = [];
  private readonly singles = new Map<string, UseSet>();
  private readonly listings = new Map<string, Listing>();
  /** All the uses in each direction. */
  readonly in: Record<Direction, UseSet> = {
    request: NO_USES,
    response: NO_USES,
  };

  setOf(use: Partial<Use>): UseSet {
    const key = JSON.stringify([use.direction, use.operation, use.webhook]);
    let single = this.singles.get(key);
    if (single === undefined) {
      single = 1n << BigInt(this.all.length);
      this.all.push(use);
      this.singles.set(key, single);
      if (use.direction) this.in[use.direction] |= single;
    }
    return single;
  }

  /** Equal sets share one listing. */
  listingOf(set: UseSet): Listing {
    const bits = set.toString(2);
    let listing = this.listings.get(bits);
    if (!listing) {
      const uses = this.all.filter((_, index) => bits.at(-1 - index) === "1");
      const names = {
        directions: distinct(uses.map((use) => use.direction)),
        operations: distinct(uses.map((use) => use.operation)),
        webhooks: distinct(uses.map((use) => use.webhook)),
      };
      listing = { uses, names };
      this.listings.set(bits, listing);
    }
    return listing;
  }
}
