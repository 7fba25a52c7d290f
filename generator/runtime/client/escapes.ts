// Reads through the escapes with which an answer may spell a text.

/** An escape of JSON, of a URL (also within another), of HTML or of a JSON Pointer. */
const ESCAPE =
  /\\+(?:u[\da-f]{4}|["/nrt])?|%(?:25)?[\da-f]{2}(?:%(?:25)?[89ab][\da-f]){0,3}|\+|&(?:#\d{1,6}|#x[\da-f]{1,5}|amp|apos|gt|lt|quot);|~[01]/gi;

const NAMED_ESCAPES: Readonly<Record<string, string>> = {
  "&amp;": "&",
  "&apos;": "'",
  "&gt;": ">",
  "&lt;": "<",
  "&quot;": '"',
  "~0": "~",
  "~1": "/",
};

function characterOf(escape: string): string {
  try {
    if (escape.startsWith("\\")) {
      // JSON within JSON doubles its backslashes.
      return JSON.parse(`"\\${escape.replaceAll("\\", "") || "\\"}"`);
    }
    if (escape.startsWith("&#")) {
      return String.fromCodePoint(Number(`0${escape.slice(2, -1)}`));
    }
    const encoded = escape.replace(/%25(?=..)/g, "%");
    return NAMED_ESCAPES[escape] ?? decodeURIComponent(encoded);
  } catch {
    return escape;
  }
}

export interface Unescaped {
  readonly plain: string;
  /** Where a place in `plain` is in the original. Places must be asked for in order. */
  sourceOf(index: number): number;
}

/** Every spelling of a text gives the same `plain`. A plus gives a space, since a query's reader may take it for one. */
export function unescaped(text: string): Unescaped {
  const shifts: { from: number; by: number }[] = [];
  let by = 0;
  const plain = text.replace(ESCAPE, (escape, at: number) => {
    const character = characterOf(escape).replace("+", " ");
    by += escape.length - character.length;
    shifts.push({ from: at + escape.length - by, by });
    return character;
  });
  let passed = 0;
  function sourceOf(index: number): number {
    while ((shifts[passed]?.from ?? Infinity) <= index) passed++;
    return index + (shifts[passed - 1]?.by ?? 0);
  }
  return { plain, sourceOf };
}
