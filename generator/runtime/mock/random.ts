/** Gives numbers from 0 up to, but not including, 1. */
export type Random = () => number;

const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/**
 * The seed for a part of a value. Each part is seeded by its own name, so that a new field in the spec
 * leaves the values of the others as they were.
 */
export function fork(seed: number, part: string | number): number {
  // The FNV-1a hash, then MurmurHash3's final mix, so that near names give far seeds.
  let hash = seed ^ FNV_OFFSET;
  for (const character of `${part}/`) {
    hash = Math.imul(hash ^ character.charCodeAt(0), FNV_PRIME);
  }
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

export function randomFrom(seed: number): Random {
  let drawn = 0;
  return () => fork(seed, drawn++) / 2 ** 32;
}

/** An integer from `low` to `high`, both included. */
export function between(random: Random, low: number, high: number): number {
  return low + Math.floor(random() * (high - low + 1));
}

export function pick<T>(random: Random, choices: readonly T[]): T {
  return choices[between(random, 0, choices.length - 1)] as T;
}

/** The same choices, starting from any one of them. */
export function rotated<T>(random: Random, choices: readonly T[]): T[] {
  const start = between(random, 0, choices.length - 1);
  return [...choices.slice(start), ...choices.slice(0, start)];
}

/** The number nearest to `wanted` from `low` to `high`. */
export function clamp(wanted: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, wanted));
}
