// Positions in JSON are found by a scan of our own, which skips from mark to mark. Reading GitHub's 13 MB spec takes
// 180 ms of CPU and 100 MB so. With jsonc-parser's `parseTree` it takes 680 ms and 225 MB, and with its `visit`,
// which keeps no position, 300 ms.
import { createRequire } from "node:module";
import type { ParseError } from "jsonc-parser";
import { wordsOf } from "../../support/words.js";
import { duplicateKey } from "./duplicate-keys.js";
import { LIMITS, tooDeep } from "./limits.js";
import {
  Refusal,
  type Outline,
  type Parsed,
  type TextFault,
} from "./parsed.js";

/** The offset after the string that opens at `start`. */
function endOfString(text: string, start: number): number {
  let end = start;
  for (;;) {
    end = text.indexOf('"', end + 1);
    if (end === -1) return text.length;
    let before = end - 1;
    while (text[before] === "\\") before--;
    if ((end - before) % 2 === 1) return end + 1;
  }
}

/** The end of a container this long is kept, so that finding a position does not scan the file again. */
const LONG_CONTAINER = 2048;

/** A JSON text, with the ends of its long objects and arrays by their starts. */
interface Source {
  readonly text: string;
  readonly ends: Map<number, number>;
}

/** Counts the keys in the text of the object or array at `start`, and finds its end. */
function scanContainer(
  { text, ends }: Source,
  start: number,
): { keys: number; end: number } {
  const marks = /["{}[\]:]/g;
  const open: number[] = [];
  let keys = 0;
  marks.lastIndex = start;
  while (marks.test(text)) {
    const offset = marks.lastIndex - 1;
    const mark = text[offset];
    if (mark === '"') marks.lastIndex = endOfString(text, offset);
    else if (mark === ":") keys++;
    else if (mark === "{" || mark === "[") open.push(offset);
    else {
      const opening = open.pop()!;
      if (offset - opening > LONG_CONTAINER) ends.set(opening, offset + 1);
      if (open.length === 0) return { keys, end: offset + 1 };
    }
    if (open.length > LIMITS.nesting) throw tooDeep(offset);
  }
  return { keys, end: text.length };
}

function skip(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  pattern.test(text);
  return pattern.lastIndex;
}

const SEPARATORS = /[\s,:]*/y;
const LITERAL = /[^\s,\]}]*/y;

/** Scans valid JSON one level at a time, and only where a position is asked for. */
class JsonOutline implements Outline {
  readonly offset: number;
  readonly #source: Source;
  readonly #start: number;
  #members: Map<string, JsonOutline> | undefined;

  constructor(source: Source, offset: number, start: number) {
    this.offset = offset;
    this.#source = source;
    this.#start = start;
  }

  get members(): Map<string, JsonOutline> {
    return (this.#members ??= new Map(this.#scan()));
  }

  get #end(): number {
    const { text, ends } = this.#source;
    const start = this.#start;
    if (text[start] === '"') return endOfString(text, start);
    if (!"[{".includes(text[start]!)) return skip(LITERAL, text, start);
    return ends.get(start) ?? scanContainer(this.#source, start).end;
  }

  get #value(): unknown {
    return JSON.parse(this.#source.text.slice(this.#start, this.#end));
  }

  *duplicates(path: readonly string[] = []): Generator<TextFault> {
    const seen = new Map<string, JsonOutline>();
    for (const [key, member] of this.#scan()) {
      const [earlier, place] = [seen.get(key), [...path, key]];
      if (earlier)
        yield duplicateKey(place, earlier.#value, member.#value, member.offset);
      seen.set(key, member);
      yield* member.duplicates(place);
    }
  }

  *#scan(): Generator<[string, JsonOutline]> {
    const source = this.#source;
    const { text } = source;
    const opening = text[this.#start];
    if (opening !== "{" && opening !== "[") return;
    let end = this.#start + 1;
    for (let index = 0; ; index++) {
      const offset = skip(SEPARATORS, text, end);
      if ("]}".includes(text[offset]!)) return;
      let [key, start] = [String(index), offset];
      if (opening === "{") {
        const keyEnd = endOfString(text, offset);
        key = JSON.parse(text.slice(offset, keyEnd)) as string;
        start = skip(SEPARATORS, text, keyEnd);
      }
      const member = new JsonOutline(source, offset, start);
      yield [key, member];
      end = member.#end;
    }
  }
}

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const members = Object.values(value);
  let count = Array.isArray(value) ? 0 : members.length;
  for (const member of members) count += countKeys(member);
  return count;
}

/** Reads a text that opens an object or an array. Gives nothing where it is not JSON. */
export function parseJson(text: string): Parsed | undefined {
  const start = text.search(/\S/);
  const source: Source = { text, ends: new Map() };
  const { keys } = scanContainer(source, start);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  const outline = new JsonOutline(source, start, start);
  // JSON.parse drops a repeated key in silence, which shows in the count.
  const warnings = countKeys(value) === keys ? [] : [...outline.duplicates()];
  return { value, outline, warnings };
}

/** Why a text is not JSON. JSON.parse does not say where most faults are. */
export function jsonRefusal(text: string): Refusal {
  const { parse, printParseErrorCode } = createRequire(import.meta.url)(
    "jsonc-parser",
  ) as typeof import("jsonc-parser");
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true });
  const [first] = errors;
  const cause = first ? printParseErrorCode(first.error) : "InvalidSymbol";
  return new Refusal(
    "invalid-syntax",
    `This is not valid JSON: ${wordsOf(cause).join(" ").toLowerCase()}.`,
    "Mend the syntax here. JSON allows no comments, no single quotes and no comma after a last member.",
    first?.offset,
  );
}
