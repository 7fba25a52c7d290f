import {
  boundsOfQuantifier,
  PATTERN_QUANTIFIER,
  patternTokens,
} from "../checks/pattern-syntax.js";
import { between, clamp, pick, type Random } from "./random.js";

/** A part of a regular expression: the lengths that it can match, and a way to write a match. */
interface Term {
  readonly min: number;
  readonly max: number;
  write(length: number, writer: Writer): string;
}

interface Writer {
  readonly random: Random;
  /** Uses punctuation too, which a lookahead may ask for. */
  readonly usesPunctuation: boolean;
  /** What each capturing group wrote, by its backreference. */
  readonly groups: Map<string, string>;
}

/** Chooses the length of a text, given the shortest and the longest that its pattern matches. */
export type ChooseLength = (shortest: number, longest: number) => number;

export const MAX_TEXT_LENGTH = 100_000;

const LOOKAROUND = /^\(\?<?[=!]/;
const ANCHOR = /^(?:[$^]|\\[bB])$/;
/** As many characters as printable ASCII has are enough to choose from. */
const MAX_CHOICES = 95;
const NOTHING: Term = { min: 0, max: 0, write: () => "" };

/** The engine itself says which characters a class, an escape or a literal matches. */
function character(token: string, flags: string): Term {
  const pattern = new RegExp(`^(?:${token})$`, flags);
  const all: string[] = [];
  const scan = (from: number, to: number): void => {
    for (let code = from; code <= to && all.length < MAX_CHOICES; code++) {
      const text = String.fromCodePoint(code);
      if (pattern.test(text)) all.push(text);
    }
  };
  // Printable ASCII first, and ever rarer characters only where that has no match.
  scan(0x20, 0x7e);
  if (all.length === 0 && pattern.test(token)) all.push(token);
  if (all.length === 0) scan(0, 0x7ff);
  if (all.length === 0) scan(0x800, 0x1ffff);
  const plain = all.filter((text) => /[a-z\d]/i.test(text));
  return {
    min: 1,
    max: 1,
    write: (_, { random, usesPunctuation }) =>
      pick(random, usesPunctuation || plain.length === 0 ? all : plain) ?? "",
  };
}

/** Terms one after another. The length beyond their minimum is shared at random among those that can grow. */
function sequence(terms: readonly Term[]): Term {
  const min = terms.reduce((sum, term) => sum + term.min, 0);
  const max = terms.reduce((sum, term) => sum + term.max, 0);
  const write = (length: number, writer: Writer): string => {
    let spare = length - min;
    const growable = terms.filter((term) => term.max > term.min);
    const capacity = (term: Term): number =>
      Math.min(term.max - term.min, length);
    let capacityLeft = growable.reduce((sum, term) => sum + capacity(term), 0);
    let sharing = growable.length;
    const texts = terms.map((term) => {
      if (term.max === term.min) return term.write(term.min, writer);
      capacityLeft -= capacity(term);
      const share = Math.round((spare / sharing--) * (0.5 + writer.random()));
      const extra = clamp(
        Math.min(share, spare),
        spare - capacityLeft,
        Infinity,
      );
      const text = term.write(
        clamp(term.min + extra, term.min, term.max),
        writer,
      );
      spare -= [...text].length - term.min;
      return text;
    });
    return texts.join("");
  };
  return { min, max, write };
}

function either(options: readonly Term[]): Term {
  return {
    min: Math.min(...options.map((option) => option.min)),
    max: Math.max(...options.map((option) => option.max)),
    write(length, writer) {
      const fit = options.filter(
        ({ min, max }) => min <= length && length <= max,
      );
      const option = pick(writer.random, fit.length > 0 ? fit : options);
      return option.write(clamp(length, option.min, option.max), writer);
    },
  };
}

function repeated(term: Term, quantifier: RegExpExecArray): Term {
  const { min: least, max: most } = boundsOfQuantifier(quantifier);
  if (term.max === 0 || most === 0) return NOTHING;
  return {
    min: term.min * least,
    max: term.max * most,
    write(length, writer) {
      const low = Math.max(
        least,
        Math.ceil(length / term.max),
        Math.sign(length),
      );
      const high = Math.floor(length / Math.max(term.min, 1));
      const count = between(
        writer.random,
        Math.min(low, high),
        Math.min(high, low + 2),
      );
      const copies = Array<Term>(clamp(count, least, most)).fill(term);
      return sequence(copies).write(length, writer);
    },
  };
}

function captured(term: Term, names: readonly string[]): Term {
  return {
    ...term,
    write(length, writer) {
      const text = term.write(length, writer);
      for (const name of names) writer.groups.set(name, text);
      return text;
    },
  };
}

function parse(pattern: RegExp): Term {
  const tokens = patternTokens(pattern).reverse();
  const groups = new Map<string, Term>();
  let opened = 0;

  function group(opening: string): Term {
    if (LOOKAROUND.test(opening)) {
      alternatives(); // Reads past it.
      return NOTHING;
    }
    if (opening.endsWith(":")) return alternatives();
    // The ways in which a backreference may name the group.
    const names = [`\\${++opened}`, `\\k${opening.slice(2)}`];
    const term = alternatives();
    for (const name of names) groups.set(name, term);
    return captured(term, names);
  }

  function atom(token: string): Term {
    if (token.startsWith("(")) return group(token);
    if (ANCHOR.test(token)) return NOTHING;
    const earlier = groups.get(token);
    return earlier
      ? { ...earlier, write: (_, writer) => writer.groups.get(token) ?? "" }
      : character(token, pattern.flags);
  }

  function alternatives(): Term {
    const options: Term[][] = [[]];
    while (tokens.length > 0) {
      const token = tokens.pop()!;
      if (token === ")") break;
      const terms = options.at(-1)!;
      const quantifier = PATTERN_QUANTIFIER.exec(token);
      if (token === "|") options.push([]);
      else if (quantifier)
        terms.push(repeated(terms.pop() ?? NOTHING, quantifier));
      else terms.push(atom(token));
    }
    return either(options.map(sequence));
  }

  return alternatives();
}

const parsed = new Map<string, Term>();

/**
 * Text that is likely to match, as near to `length` as the pattern allows. Lookarounds and anchors are not
 * followed, so the caller tests the result and asks again.
 */
export function textFor(
  pattern: RegExp,
  length: ChooseLength,
  random: Random,
  usesPunctuation: boolean,
): string {
  const term = parsed.get(String(pattern)) ?? parse(pattern);
  parsed.set(String(pattern), term);
  const wanted = clamp(length(term.min, term.max), term.min, term.max);
  if (wanted > MAX_TEXT_LENGTH) return "";
  return term.write(wanted, { random, usesPunctuation, groups: new Map() });
}
