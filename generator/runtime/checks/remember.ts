import { inResponse, walker, type Check } from "./walk.js";

/** By schema, then by value. It lives as long as the outermost call, since a value may change between calls. */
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
    // A condition within a response is judged by stricter rules than the rest.
    const question = inResponse ? `${schema} in a response` : schema;
    const known = verdicts.get(question) ?? new Map<unknown, boolean>();
    verdicts.set(question, known);
    const verdict = known.get(value) ?? check(value);
    known.set(value, verdict);
    return verdict;
  } finally {
    verdicts = outer;
  }
}
