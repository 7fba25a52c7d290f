import { groupBy } from "../../../support/collections.js";

export interface Pairing<T> {
  readonly pairs: (readonly [before: T, after: T])[];
  readonly removed: T[];
  readonly added: T[];
}

/**
 * Pairs the items of two lists that have the same key. Each further key is tried on what is left.
 * An item whose key is `undefined` is not paired by that key.
 */
export function pairBy<T>(
  before: readonly T[],
  after: readonly T[],
  ...keys: ((item: T, side: "before" | "after") => unknown)[]
): Pairing<T> {
  const pairs: [T, T][] = [];
  let removed = [...before];
  let added = [...after];
  for (const keyOf of keys) {
    const waiting = groupBy(added, (item) => keyOf(item, "after"));
    const taken = new Set<T>();
    removed = removed.filter((item) => {
      const partner = waiting.get(keyOf(item, "before"))?.shift();
      if (partner === undefined) return true;
      pairs.push([item, partner]);
      taken.add(partner);
      return false;
    });
    added = added.filter((item) => !taken.has(item));
  }
  return { pairs, removed, added };
}

export function pairByName<T extends { readonly name: string }>(
  before: readonly T[],
  after: readonly T[],
): Pairing<T> {
  return pairBy(before, after, (item) => item.name);
}
