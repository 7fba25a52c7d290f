// The keywords that limit a string, a number or a count.
import { quote } from "../../../kit/text.js";
import { partsOf, type Shape } from "../../../model/alternatives.js";
import { INCOMPATIBLE, NARROWED, WIDENED } from "../change.js";
import { note, type Cursor } from "./cursor.js";

type Limit = readonly (number | undefined)[];

interface Bound {
  readonly value: number;
  readonly exclusive: boolean;
}

const LOWER = 1;
const UPPER = -1;

/** The tightest of some bounds; with none, an infinite one. */
function tightest(sign: number, inclusive: Limit, exclusive: Limit): Bound {
  const best = (limit: Limit): number =>
    Math.max(...limit.map((value) => sign * (value ?? -sign * Infinity)));
  const [closed, open] = [best(inclusive), best(exclusive)];
  return {
    value: sign * Math.max(closed, open),
    exclusive: open >= closed && Number.isFinite(open),
  };
}

function compareBound(
  keyword: string,
  sign: number,
  [before, after]: readonly Bound[],
  cursor: Cursor,
): void {
  const spell = ({ value, exclusive }: Bound): string =>
    Number.isFinite(value)
      ? `${value}${exclusive ? " (exclusive)" : ""}`
      : "none";
  const [from, to] = [spell(before!), spell(after!)];
  if (from === to) return;
  const tighter =
    before!.value === after!.value
      ? after!.exclusive
      : sign * after!.value > sign * before!.value;
  const message = `${keyword} changed from ${from} to ${to}`;
  note(cursor, tighter ? NARROWED : WIDENED, message);
}

/** Compares `minLength` and `maxLength`, or another such pair. */
export function compareCounts<
  Noun extends string,
  Part extends Partial<Record<`${"min" | "max"}${Noun}`, number>>,
>(noun: Noun, sides: readonly (readonly Part[])[], cursor: Cursor): void {
  for (const sign of [LOWER, UPPER]) {
    const keyword = `${sign === LOWER ? "min" : "max"}${noun}` as const;
    const bounds = sides.map((parts) => {
      const limit = parts.map((part) => part[keyword] as number | undefined);
      return tightest(sign, sign === LOWER ? [0, ...limit] : limit, []);
    });
    compareBound(keyword, sign, bounds, cursor);
  }
}

/** Compares conditions that all apply. `implies` tells whether meeting one is enough to meet another. */
function compareConditions<T extends string | number>(
  keyword: string,
  sides: readonly (readonly (T | undefined)[])[],
  cursor: Cursor,
  implies = (one: T, other: T): boolean => one === other,
): void {
  const [before = [], after = []] = sides.map((side) =>
    side.filter((condition) => condition !== undefined),
  );
  const asksMore = (these: T[], those: T[]): boolean =>
    these.some((other) => !those.some((one) => implies(one, other)));
  const [narrower, wider] = [asksMore(after, before), asksMore(before, after)];
  if (!narrower && !wider) return;
  const spell = (side: T[]): string => side.join(" and ") || "none";
  note(
    cursor,
    narrower && wider ? INCOMPATIBLE : narrower ? NARROWED : WIDENED,
    `${keyword} changed from ${spell(before)} to ${spell(after)}`,
  );
}

/** A format that no guard asserts still tells callers what to send and how to read. */
function compareAnnotation(
  keyword: string,
  sides: readonly (readonly (string | undefined)[])[],
  cursor: Cursor,
): void {
  const [from, to] = sides.map((side) => side.find(Boolean));
  if (from === to) return;
  const spell = (text?: string): string => (text ? quote(text) : "none");
  note(
    cursor,
    {
      request: to ? "caution" : "compatible",
      response: from ? "caution" : "compatible",
    },
    `${keyword} changed from ${spell(from)} to ${spell(to)}`,
  );
}

export function compareStrings(shapes: readonly Shape[], cursor: Cursor): void {
  const sides = shapes.map((shape) => partsOf(shape, "string"));
  const each = <T>(pick: (part: (typeof sides)[0][0]) => T): T[][] =>
    sides.map((parts) => parts.map(pick));
  compareCounts("Length", sides, cursor);
  const patterns = each(({ pattern }) => pattern && `/${pattern.source}/`);
  compareConditions("pattern", patterns, cursor);
  if (sides.flat().some((part) => part.formatAsserted)) {
    const asserted = each(({ format, formatAsserted }) =>
      formatAsserted ? quote(format!) : undefined,
    );
    compareConditions("format", asserted, cursor);
  } else {
    const formats = each((part) => part.format);
    compareAnnotation("format", formats, cursor);
  }
  const mediaTypes = each((part) => part.mediaType);
  compareAnnotation("contentMediaType", mediaTypes, cursor);
}

export function compareNumbers(shapes: readonly Shape[], cursor: Cursor): void {
  const sides = shapes.map((shape) => partsOf(shape, "number"));
  const each = <T>(pick: (part: (typeof sides)[0][0]) => T): T[][] =>
    sides.map((parts) => parts.map(pick));
  const [wasWhole, isWhole] = sides.map((parts) =>
    parts.some((part) => part.integer),
  );
  if (wasWhole && !isWhole) note(cursor, WIDENED, "may now be a fraction");
  if (!wasWhole && isWhole) note(cursor, NARROWED, "must now be an integer");
  for (const [keyword, strict, sign] of [
    ["minimum", "exclusiveMinimum", LOWER],
    ["maximum", "exclusiveMaximum", UPPER],
  ] as const) {
    const exclusive = each((part) => part[strict]);
    const bounds = each((part) => part[keyword]).map((inclusive, side) => {
      const bound = tightest(sign, inclusive, exclusive[side]!);
      if (!wasWhole || !isWhole) return bound;
      // Among integers, "more than 0" and "at least 1" are one bound.
      const edge = sign * bound.value;
      const first = bound.exclusive ? Math.floor(edge) + 1 : Math.ceil(edge);
      return { value: sign * first, exclusive: false };
    });
    compareBound(keyword, sign, bounds, cursor);
  }
  const steps = each((part) => part.multipleOf);
  compareConditions("multipleOf", steps, cursor, (one, other) =>
    Number.isInteger(Number((one / other).toPrecision(15))),
  );
  const formats = each((part) => part.format);
  compareAnnotation("format", formats, cursor);
}
