// Back ends copy patterns from their own code. Without the `u` flag JavaScript compiles most of those, but reads
// `\A` as the letter A and `\p{L}` as the text "p{L}".

export const TRANSLATED_PATTERN = {
  message:
    "This pattern is in the syntax of another language; it is translated.",
  mend: "Write it in ECMA-262 syntax, with `^` and `$` for its anchors.",
};

/** One escape, POSIX class, group opening, repetition or character. */
const TOKEN =
  /\\Q.*?(?:\\E|$)|\\[pPxu]\{[^}]*\}|\\[pP][A-Z]|\\U[\da-fA-F]{8}|\\0[0-3][0-7]{2}|\\.|\[:\^?[a-z]+:\]|\(\?P<|\(\?P=\w+\)|\(\?[a-z-]+[:)]|\{\d*,\d+\}|\{\d+,?\}|\[\^?|./gsu;

/** The escaped letters that mean the same in JavaScript. */
const SHARED_LETTERS = /^\\[bBcdDfknrsStuvwWx]$/;

/** The members of each POSIX class: in ASCII, as Java and Go read it, and in Unicode, as Ruby does. */
const NAMED_CLASSES = new Map(
  Object.entries({
    alpha: ["A-Za-z", "\\p{Alphabetic}"],
    alnum: ["A-Za-z\\d", "\\p{Alphabetic}\\p{Nd}"],
    digit: ["\\d", "\\p{Nd}"],
    lower: ["a-z", "\\p{Lowercase}"],
    upper: ["A-Z", "\\p{Uppercase}"],
    space: ["\\t-\\r ", "\\s"],
    blank: ["\\t ", "\\t\\p{Zs}"],
    punct: ["!-\\/:-@\\[-`\\{-~", "\\p{P}\\p{S}"],
    cntrl: ["\\x00-\\x1f\\x7f", "\\p{Cc}"],
    xdigit: ["\\dA-Fa-f", "\\dA-Fa-f"],
    word: ["\\w", "\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}"],
  }),
);

/** Where a token stands. */
interface Place {
  readonly inClass: boolean;
  /** Whether a match of the token counts against the text, as in `[^...]` or `(?!...)`. */
  readonly isNegated: boolean;
}

/** The reading that refuses no right value: the wide one, or the narrow one for what is excluded. */
function membersOf(name: string, isNegated: boolean): string | undefined {
  return NAMED_CLASSES.get(name)?.[isNegated ? 0 : 1];
}

const ESCAPES = new Map([
  ["\\A", "^"],
  ["\\Z", "$"],
  ["\\z", "$"],
  ["\\a", "\\x07"],
  ["\\e", "\\x1b"],
]);

/** A PHP or JavaScript literal, whose slashes would keep its anchors from ever matching. */
const DELIMITED = /^\/(?<body>\^.*|.*[^\\]\$)\/(?<flags>[a-zA-Z]*)$/s;

/** The two halves of a character, each in a class of its own, as .NET needs it. The `u` flag sees no halves. */
const SURROGATE_CLASSES = /\\ud[89ab]\w\w\]\[\\ud[c-f]/i;

function compile(source: string, flags: string): RegExp | undefined {
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}

function literally(text: string): string {
  return text.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&").replaceAll("-", "\\x2d");
}

/** `\p{IsLatin}`, `\p{Han}`, `\pL` or `\p{Alnum}`. */
function unicodeProperty(token: string, place: Place): string | undefined {
  const escape = token.slice(0, 2);
  const name = token.slice(2).replace(/^\{(?:Is)?|\}$/g, "");
  const known = [name, `Script=${name}`]
    .map((one) => `${escape}{${one}}`)
    .find((one) => compile(one, "u"));
  const isComplement = escape === "\\P";
  const isNegated = place.isNegated !== isComplement;
  const members = membersOf(name.toLowerCase(), isNegated);
  if (!members || (known && !isNegated)) return known;
  if (place.inClass) return isComplement ? known : members;
  return isComplement ? `[^${members}]` : `[${members}]`;
}

/** A token in JavaScript's syntax: itself where that is the same, and undefined where there is none. */
function translated(token: string, place: Place): string | undefined {
  const { inClass, isNegated } = place;
  if (token.startsWith("\\Q"))
    return literally(token.slice(2).replace(/\\E$/, ""));
  if (/^\\[pP]./.test(token)) return unicodeProperty(token, place);
  if (/^\\(?:[xu]\{|U.)/.test(token))
    return `\\u{${token.slice(2).replace(/[{}]/g, "")}}`;
  // One character to Java, and two to most others.
  if (/^\\0\d/.test(token)) return undefined;
  if (/^\\[a-zA-Z]$/.test(token)) {
    if (SHARED_LETTERS.test(token)) return token;
    return inClass && /[AZz]/.test(token) ? undefined : ESCAPES.get(token);
  }
  if (token.startsWith("[:"))
    return inClass ? membersOf(token.slice(2, -2), isNegated) : undefined;
  if (inClass) return token;
  if (token === "(?P<") return "(?<";
  if (token.startsWith("(?P=")) return `\\k<${token.slice(4, -1)}>`;
  // Inline flags. Some engines take `(?i:`, but a client must load in all.
  if (token.startsWith("(?")) return undefined;
  return token.replace(/^\{,/, "{0,");
}

/** A token as the `u` flag wants it, which allows no needless escape and no lone bracket. */
function strictly(token: string, inClass: boolean): string {
  if (/^\\[^a-zA-Z\d]$/u.test(token)) return literally(token.slice(1));
  return !inClass && /^[\]{}]$/.test(token) ? `\\${token}` : token;
}

/** The source in JavaScript's syntax: itself where it has nothing foreign, and undefined where that has no form here. */
function translate(source: string): string | undefined {
  const tokens = source.match(TOKEN) ?? [];
  let result = "";
  let isForeign = false;
  let classStart: number | undefined;
  /** Other languages nest classes, and take `]` for a member where it comes first. */
  let mayStillBeInClass = false;
  /** For each open group, whether it is a negative lookaround. */
  const groups: boolean[] = [];
  for (const [index, token] of tokens.entries()) {
    const inClass = classStart !== undefined;
    const negations = [...groups, inClass && tokens[classStart!] === "[^"];
    const isNegated = negations.filter(Boolean).length % 2 === 1;
    const text = translated(token, { inClass, isNegated });
    if (text === undefined || (token === "]" && !inClass && mayStillBeInClass))
      return undefined;
    isForeign ||= text !== token || /^\\[pPu]\{/.test(token);
    // A hyphen beside a set, as in `[\w-.]`, is a member and no range.
    const isBesideSet = [tokens[index - 1], tokens[index + 1]].some(
      (other = "") => /^(?:\\[dDsSwWpP]|\[:)/.test(other),
    );
    result +=
      inClass && token === "-" && isBesideSet ? "\\-" : strictly(text, inClass);
    if (/^\[\^?$/.test(token)) {
      mayStillBeInClass ||= inClass;
      classStart ??= index;
    } else if (token === "]" && inClass) {
      mayStillBeInClass ||= classStart === index - 1;
      classStart = undefined;
    } else if (!inClass && (token === "(" || token === "(?P<")) {
      groups.push(/^\?<?!/.test(tokens.slice(index + 1, index + 4).join("")));
    } else if (!inClass && token === ")") {
      groups.pop();
    }
  }
  return isForeign ? result : source;
}

/** A pattern as JavaScript runs it; undefined where it cannot. It has the `u` flag wherever that suits it. */
export function compilePattern(
  source: string,
): { pattern: RegExp; isTranslated: boolean } | undefined {
  const { body = source, flags = "" } = DELIMITED.exec(source)?.groups ?? {};
  if (flags !== "" && flags !== "u") return undefined;
  const text = translate(body);
  if (text === undefined) return undefined;
  const countsHalves = text === body && SURROGATE_CLASSES.test(body);
  const asWritten = compile(body, countsHalves ? "" : "u");
  const pattern =
    asWritten ??
    compile(text, "u") ??
    (text === body ? compile(body, "") : undefined);
  return (
    pattern && {
      pattern,
      isTranslated: body !== source || (!asWritten && text !== body),
    }
  );
}
