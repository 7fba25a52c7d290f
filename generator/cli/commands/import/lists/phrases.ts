// The words for a type, such as `list of string or map from string to Pet`.

export type Term =
  | { readonly kind: "word"; readonly word: string }
  | {
      readonly kind: "list" | "map";
      readonly of: readonly Term[];
      /** The words have no brackets, so all but the first of `of` may stand beside the container instead. */
      readonly isAmbiguous: boolean;
    };

export const CONTAINER = /^(?:(?:list|set) of |map from \S+ to )/;
/** Keeps the recursion within the stack. */
const MAX_DEPTH = 20;

function termsOf(alternatives: readonly string[], depth: number): Term[] {
  const terms: Term[] = [];
  for (let index = 0; index < alternatives.length;) {
    const text = alternatives[index++]!;
    const prefix = depth < MAX_DEPTH && CONTAINER.exec(text)?.[0];
    if (!prefix) {
      terms.push({ kind: "word", word: text });
      continue;
    }
    // No union holds a type twice, so in `list of string or string` the list ends before the second.
    const inner = [text.slice(prefix.length)];
    const endsContainer = (next: string): boolean =>
      next.startsWith(prefix) || (next !== "object" && inner.includes(next));
    while (index < alternatives.length && !endsContainer(alternatives[index]!))
      inner.push(alternatives[index++]!);
    const of = termsOf(inner, depth + 1);
    terms.push({
      kind: prefix.startsWith("map") ? "map" : "list",
      of,
      isAmbiguous: of.length > 1 && inner.some((word) => word !== "object"),
    });
  }
  return terms;
}

/** The alternatives of a type. */
export function parsePhrase(phrase: string): Term[] {
  // An `or` inside a quoted literal is followed by an odd number of quotes.
  return termsOf(phrase.split(/ or (?=(?:[^"]*"[^"]*")*[^"]*$)/), 0);
}

export function wordsIn(terms: readonly Term[]): string[] {
  return terms.flatMap((term) =>
    term.kind === "word" ? [term.word] : wordsIn(term.of),
  );
}
