import { distance } from "fastest-levenshtein";

/** Up to three candidates that `word` may be a misspelling of, the closest first. */
export function nearestFew(
  word: string,
  candidates: Iterable<string>,
): string[] {
  const most = Math.max(2, Math.floor(word.length / 3));
  return [...candidates]
    .map((candidate) => ({
      candidate,
      edits: distance(word.toLowerCase(), candidate.toLowerCase()),
    }))
    .filter(({ edits }) => edits <= most)
    .sort((a, b) => a.edits - b.edits)
    .slice(0, 3)
    .map(({ candidate }) => candidate);
}

/** The candidate that `word` is most likely a misspelling of, if any is close. */
export function nearest(
  word: string,
  candidates: Iterable<string>,
): string | undefined {
  return nearestFew(word, candidates)[0];
}

/** As `nearest`, for a slip that leaves little doubt: of case, of one letter, of two in a long word, or of their order. */
export function misspelt(
  word: string,
  candidates: Iterable<string>,
): string | undefined {
  const typed = word.toLowerCase();
  const letters = (text: string): string => [...text].sort().join("");
  return nearestFew(word, candidates).find((meant) => {
    const right = meant.toLowerCase();
    return (
      distance(typed, right) <= (right.length < 8 ? 1 : 2) ||
      letters(typed) === letters(right)
    );
  });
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
