import { between, clamp, pick, type Random } from "./random.js";

/** A part of a regular expression: the lengths that it can match, and a way to write a match. */
interface Piece {
  readonly min: number;
  readonly max: number;
  write(length: number, pen: Pen): string;
}

interface Pen {
  readonly random: Random;
  /** Uses punctuation too, which a lookahead may ask for. */
  readonly wild: boolean;
  readonly groups: Map<string, string>;
}

const TOKEN =
  /\[(?:\\.|[^\]\\])*\]|\((?:\?(?:<?[=!]|<[^>]+>|[a-z-]*:))?|\\(?:[pPu]\{[^}]+\}|u[dD][89abAB]\w\w\\u\w{4}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|k<[^>]+>|\d+|.)|(?:[*+?]|\{\d+,?\d*\})\??|./gsu;
const QUANTIFIER = /^(?:[*+?]|\{(\d+)(,?)(\d*)\})/;
const NOTHING: Piece = { min: 0, max: 0, write: () => "" };

/** The engine itself says which characters a class, an escape or a literal matches. */
function character(token: string, flags: string): Piece {
  const pattern = new RegExp(`^(?:${token})$`, flags);
  const all: string[] = [];
  const scan = (from: number, to: number): void => {
    for (let code = from; code <= to && all.length < 95; code++) {
      const text = String.fromCodePoint(code);
      if (pattern.test(text)) all.push(text);
    }
  };
  scan(0x20, 0x7e);
  if (all.length === 0 && pattern.test(token)) all.push(token);
  if (all.length === 0) scan(0, 0x7ff);
  if (all.length === 0) scan(0x800, 0x1ffff);
  const plain = all.filter((text) => /[a-z\d]/i.test(text));
  return {
    min: 1,
    max: 1,
    write: (_, { random, wild }) =>
      pick(random, wild || plain.length === 0 ? all : plain) ?? "",
  };
}

function sequence(pieces: readonly Piece[]): Piece {
  const min = pieces.reduce((sum, piece) => sum + piece.min, 0);
  const max = pieces.reduce((sum, piece) => sum + piece.max, 0);
  const write = (length: number, pen: Pen): string => {
    let spare = length - min;
    const open = pieces.filter((piece) => piece.max > piece.min);
    const give = (piece: Piece): number =>
      Math.min(piece.max - piece.min, length);
    let later = open.reduce((sum, piece) => sum + give(piece), 0);
    let sharing = open.length;
    const texts = pieces.map((piece) => {
      if (piece.max === piece.min) return piece.write(piece.min, pen);
      later -= give(piece);
      const share = Math.round((spare / sharing--) * (0.5 + pen.random()));
      const extra = clamp(Math.min(share, spare), spare - later, Infinity);
      const text = piece.write(
        clamp(piece.min + extra, piece.min, piece.max),
        pen,
      );
      spare -= [...text].length - piece.min;
      return text;
    });
    return texts.join("");
  };
  return { min, max, write };
}

function either(options: readonly Piece[]): Piece {
  return {
    min: Math.min(...options.map((option) => option.min)),
    max: Math.max(...options.map((option) => option.max)),
    write(length, pen) {
      const fit = options.filter(
        ({ min, max }) => min <= length && length <= max,
      );
      const option = pick(pen.random, fit.length > 0 ? fit : options);
      return option.write(clamp(length, option.min, option.max), pen);
    },
  };
}

function repeated(piece: Piece, quantifier: RegExpExecArray): Piece {
  const [sign, from, comma, to] = quantifier;
  const least = Number(from ?? (sign === "+" ? 1 : 0));
  const most = sign === "?" ? 1 : comma === "" ? least : Number(to || Infinity);
  if (piece.max === 0 || most === 0) return NOTHING;
  return {
    min: piece.min * least,
    max: piece.max * most,
    write(length, pen) {
      const low = Math.max(
        least,
        Math.ceil(length / piece.max),
        Math.sign(length),
      );
      const high = Math.floor(length / Math.max(piece.min, 1));
      const count = between(
        pen.random,
        Math.min(low, high),
        Math.min(high, low + 2),
      );
      const copies = Array<Piece>(clamp(count, least, most)).fill(piece);
      return sequence(copies).write(length, pen);
    },
  };
}

function captured(piece: Piece, names: readonly string[]): Piece {
  return {
    ...piece,
    write(length, pen) {
      const text = piece.write(length, pen);
      for (const name of names) pen.groups.set(name, text);
      return text;
    },
  };
}

function parse({ source, flags }: RegExp): Piece {
  const tokens = (source.match(TOKEN) ?? []).reverse();
  const groups = new Map<string, Piece>();
  let opened = 0;

  function group(opening: string): Piece {
    if (/^\(\?<?[=!]/.test(opening)) return (alternatives(), NOTHING);
    if (opening.endsWith(":")) return alternatives();
    const names = [`\\${++opened}`, `\\k${opening.slice(2)}`];
    const piece = alternatives();
    for (const name of names) groups.set(name, piece);
    return captured(piece, names);
  }

  function atom(token: string): Piece {
    if (token.startsWith("(")) return group(token);
    if (/^(?:[$^]|\\[bB])$/.test(token)) return NOTHING;
    const earlier = groups.get(token);
    return earlier
      ? { ...earlier, write: (_, pen) => pen.groups.get(token) ?? "" }
      : character(token, flags);
  }

  function alternatives(): Piece {
    const options: Piece[][] = [[]];
    for (let token; (token = tokens.pop()) && token !== ")";) {
      const pieces = options.at(-1)!;
      const quantifier = QUANTIFIER.exec(token);
      if (token === "|") options.push([]);
      else if (quantifier)
        pieces.push(repeated(pieces.pop() ?? NOTHING, quantifier));
      else pieces.push(atom(token));
    }
    return either(options.map(sequence));
  }

  return alternatives();
}

const parsed = new Map<string, Piece>();

/**
 * Text that is likely to match, as near to `length` as the pattern allows. Lookarounds and anchors are not
 * followed, so the caller tests the result and asks again.
 */
export function textFor(
  pattern: RegExp,
  length: (min: number, max: number) => number,
  random: Random,
  wild: boolean,
): string {
  const piece = parsed.get(String(pattern)) ?? parse(pattern);
  parsed.set(String(pattern), piece);
  const wanted = clamp(length(piece.min, piece.max), piece.min, piece.max);
  if (wanted > 100_000) return "";
  return piece.write(wanted, { random, wild, groups: new Map() });
}
