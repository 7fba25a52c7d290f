// The one place where text from a spec becomes source text.
import { isRecord, type Json } from "../../support/json.js";
import { isIdentifier } from "../../support/words.js";

/** Line separators, and controls that can hide or reorder code under review. */
const INVISIBLE =
  /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/g;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** A string literal. A last backslash is written by its code, since ts-morph's writer takes `\\"` for an escaped quote. */
export function quote(text: string): string {
  const quoted = JSON.stringify(text).replace(INVISIBLE, escaped);
  return text.endsWith("\\")
    ? `${quoted.slice(0, -3)}${escaped("\\")}"`
    : quoted;
}

/** A property name in a type. */
export function typeKey(name: string): string {
  return isIdentifier(name) && /^[ -~]+$/.test(name) ? name : quote(name);
}

/** A property name in an object literal, where a plain `__proto__` would set the prototype. */
export function valueKey(name: string): string {
  return name === "__proto__" ? `[${quote(name)}]` : typeKey(name);
}

/** `.name`, or `["a b"]`. */
export function propertyAccess(name: string): string {
  const key = typeKey(name);
  return key === name ? `.${name}` : `[${key}]`;
}

export function literal(value: Json): string {
  if (typeof value === "string") return quote(value);
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  if (!isRecord(value)) return String(value);
  const entries = Object.entries(value).map(
    ([key, member]) => `${valueKey(key)}: ${literal(member as Json)}`,
  );
  return entries.length === 0 ? "{}" : `{ ${entries.join(", ")} }`;
}

/** The compiler checks named groups and Unicode properties in a literal more strictly than engines do. */
const CHECKED_TOO_STRICTLY = /\\[pP]|\(\?<[^=!]/;
/** ts-morph's writer loses its place in a literal that holds a quote or a slash, or begins with an escape. */
const MISREAD_BY_WRITER = /["'`/]|^\\/;

/** A regular expression: a literal where that is safe, and otherwise a call of the constructor. */
export function regExp(pattern: RegExp, constructor: () => string): string {
  const { source, flags } = pattern;
  if (
    flags === "u" &&
    /^[ -~]*$/.test(source) &&
    !CHECKED_TOO_STRICTLY.test(source) &&
    !MISREAD_BY_WRITER.test(source)
  ) {
    return `/${source}/u`;
  }
  const rest = flags === "" ? "" : `, ${quote(flags)}`;
  return `new ${constructor()}(${quote(source)}${rest})`;
}

const LINE_WIDTH = 100;

function wrappedLine(line: string): string {
  if (line.length <= LINE_WIDTH || /^(?: {4}|\t|\|)/.test(line)) return line;
  const [first = "", ...words] = line.split(" ");
  const lines = [first];
  for (const word of words) {
    if (lines.at(-1)!.length + word.length < LINE_WIDTH || word === "")
      lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines.join("\n");
}

/** Breaks long lines of prose, which no formatter does in a comment. Code and tables keep their lines. */
function wrapped(text: string): string {
  if (text.length <= LINE_WIDTH || text.includes("```")) return text;
  return text.split("\n").map(wrappedLine).join("\n");
}

/** Prose that can stand in a block comment: it cannot end the comment, nor begin a tag or a directive. */
export function commentText(text: string): string {
  if (text.length <= LINE_WIDTH && !/[^ -~]|[/@]/.test(text))
    return text.trim();
  return wrapped(text.replace(/\r\n?|[\u0085\u2028\u2029]/g, "\n"))
    .replace(INVISIBLE, escaped)
    .replace(/[^\P{Cc}\n\t]|\p{Cs}/gu, escaped)
    .replaceAll("*/", "*\\/")
    .replace(/(^|[\s/*])@/g, "$1\\@")
    .replace(/^(\s*)\//gm, "$1\\/")
    .replace(/[^\S\n]+$/gm, "")
    .trim();
}

type DocLines = readonly (string | false | undefined)[];

/** The `docs` of a ts-morph structure, from lines that are already safe. There are none where no line has text. */
export function docsOf(lines: DocLines): string[] {
  const text = lines
    .filter((line) => typeof line === "string")
    .join("\n")
    .trim();
  return text === "" ? [] : [text];
}

/** As `docsOf`, as a comment that ends in a line break. It is for the members of a type literal, which is text. */
export function docComment(lines: DocLines): string {
  const [text] = docsOf(lines);
  if (text === undefined) return "";
  if (!text.includes("\n")) return `/** ${text} */\n`;
  const rows = text.split("\n").map((row) => ` * ${row}`.trimEnd());
  return `/**\n${rows.join("\n")}\n */\n`;
}

/** Indents every line but the first. */
export function indented(text: string): string {
  return text.replaceAll("\n", "\n  ");
}
