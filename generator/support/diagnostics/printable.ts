/** Characters that can move a terminal's cursor or break a line, and the invisible spaces of pasted text. */
const UNPRINTABLE =
  /[\p{Cc}\p{Cs}\u00a0\u200b\ufeff\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** One line of text from a spec, safe to print. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (character) =>
      `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A name or a value from a spec, as it stands in a message. */
export function quoted(text: string): string {
  return `\`${text.length > 200 ? `${text.slice(0, 200)}…` : text}\``;
}
