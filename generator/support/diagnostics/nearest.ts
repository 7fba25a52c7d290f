import { distance } from "fastest-levenshtein";

/** The candidate that `word` is most likely a misspelling of, if any is close. */
export function nearest(
  word: string,
  candidates: Iterable<string>,
): string | undefined {
  let best: string | undefined;
  let least = Math.max(2, Math.floor(word.length / 3)) + 1;
  for (const candidate of candidates) {
    const edits = distance(word.toLowerCase(), candidate.toLowerCase());
    if (edits < least) [best, least] = [candidate, edits];
  }
  return best;
}

/** Asks "Did you mean ...?" where a candidate is close, and else gives `otherwise`. */
export function suggestion(
  word: string,
  candidates: Iterable<string>,
  otherwise: string,
): string {
  const candidate = nearest(word, candidates);
  return candidate === undefined ? otherwise : `Did you mean \`${candidate}\`?`;
}
