import { walker, type Check } from "./walk.js";

/** Lives as long as the outermost call, since a value may change between calls. */
let verdicts: Map<string, Map<unknown, boolean>> | undefined;

/**
 * Judges each value once for the named schema. Where several members of a union recurse into the same
 * value, the work would otherwise double at each level.
 */
export function remember(
  value: unknown,
  schema: string,
  check: Check,
): boolean {
  if (walker) return check(value);
  const outer = verdicts;
  verdicts ??= new Map();
  try {
    const known = verdicts.get(schema) ?? new Map<unknown, boolean>();
    verdicts.set(schema, known);
    const verdict = known.get(value) ?? check(value);
    known.set(value, verdict);
    return verdict;
  } finally {
    verdicts = outer;
  }
}
