import { quote } from "../../../../kit/text/literals.js";
import {
  KEYWORDS,
  valueAt,
  written,
  type Keyword,
  type KeywordValue,
} from "../../../../model/keywords.js";
import type { ArraySchema, TypedSchema } from "../../../../model/schema.js";
import { INCOMPATIBLE, NARROWED, WIDENED } from "../change.js";
import { kindOf, Unknown } from "../sites.js";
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

/** What a bound on values of this kind measures. */
function sizeOf(value: unknown): number {
  if (typeof value === "number") return value;
  return (typeof value === "string" ? [...value] : Object.keys(Object(value)))
    .length;
}

/** `kind` is that of the values whose size is bounded. */
function compareBound(
  keyword: string,
  sign: number,
  [before, after]: readonly Bound[],
  cursor: Cursor,
  kind?: TypedSchema["kind"],
): void {
  const spellBound = ({ value, exclusive }: Bound): string =>
    Number.isFinite(value)
      ? `${value}${exclusive ? " (exclusive)" : ""}`
      : "none";
  const [from, to] = [spellBound(before!), spellBound(after!)];
  if (from === to) return;
  const tighter =
    before!.value === after!.value
      ? after!.exclusive
      : sign * after!.value > sign * before!.value;
  const message = `${keyword} changed from ${from} to ${to}`;
  const admits = (value: unknown): boolean => {
    if ((kindOf(value) ?? kind) !== kind) return true;
    const margin = sign * (sizeOf(value) - after!.value);
    return (
      !(value instanceof Unknown) &&
      (after!.exclusive ? margin > 0 : margin >= 0)
    );
  };
  note(cursor, tighter ? NARROWED : WIDENED, message, {
    aspect: "constraint",
    ...(kind && { admits }),
  });
}

/** Compares `minContains` or `maxContains`, which the table has as part of `contains`. */
export function compareMatchCounts(
  pair: readonly NonNullable<ArraySchema["contains"]>[],
  cursor: Cursor,
): void {
  const least = pair.map(({ min }) => tightest(LOWER, [min], []));
  const most = pair.map(({ max }) => tightest(UPPER, [max], []));
  compareBound("minContains", LOWER, least, cursor);
  compareBound("maxContains", UPPER, most, cursor);
}

/** A keyword's values in the old version, and in the new one. */
type Values = readonly KeywordValue[][];

function spell(values: readonly KeywordValue[]): string {
  const texts = values.map((value) => {
    if (value instanceof RegExp) return `/${value.source}/`;
    return typeof value === "string" ? quote(value) : value;
  });
  return texts.join(" and ") || "none";
}

/** Compares conditions that all apply. `implies` tells whether meeting one is enough to meet another. */
function compareConditions(
  keyword: string,
  [before = [], after = []]: Values,
  cursor: Cursor,
  implies = (one: KeywordValue, other: KeywordValue): boolean =>
    written(one) === written(other),
): void {
  const asksMore = (these: KeywordValue[], those: KeywordValue[]): boolean =>
    these.some((other) => !those.some((one) => implies(one, other)));
  const [narrower, wider] = [asksMore(after, before), asksMore(before, after)];
  if (!narrower && !wider) return;
  note(
    cursor,
    narrower && wider ? INCOMPATIBLE : narrower ? NARROWED : WIDENED,
    `${keyword} changed from ${spell(before)} to ${spell(after)}`,
    { aspect: "constraint" },
  );
}

/** A format that no guard asserts still tells callers what to send and how to read. */
function compareAnnotation(
  keyword: string,
  sides: Values,
  cursor: Cursor,
): void {
  const [from = [], to = []] = sides.map((side) =>
    side.filter(Boolean).slice(0, 1),
  );
  if (from[0] === to[0]) return;
  note(
    cursor,
    {
      request: to.length > 0 ? "caution" : "compatible",
      response: from.length > 0 ? "caution" : "compatible",
    },
    `${keyword} changed from ${spell(from)} to ${spell(to)}`,
    { aspect: "constraint", admits: undefined },
  );
}

/** The schemas of one kind that apply in the old version, and those in the new one. */
type Sides = readonly (readonly TypedSchema[])[];

function isInteger(schemas: readonly TypedSchema[]): boolean {
  return schemas.some((schema) => schema.kind === "number" && schema.integer);
}

/** An inclusive bound and its exclusive partner are compared as one. */
function compareBounds(
  keyword: Keyword,
  partner: Keyword | undefined,
  sides: Sides,
  cursor: Cursor,
): void {
  const sign = keyword.compare === "lowerBound" ? LOWER : UPPER;
  const implicit = keyword.read === "count" && sign === LOWER ? [0] : [];
  const bounds = sides.map((schemas) => {
    const limit = ({ field }: Keyword): Limit =>
      schemas.map((schema) => valueAt(schema, field) as number | undefined);
    const bound = tightest(
      sign,
      [...implicit, ...limit(keyword)],
      partner ? limit(partner) : [],
    );
    if (!sides.every(isInteger)) return bound;
    // Among integers, "more than 0" and "at least 1" are one bound.
    const edge = sign * bound.value;
    const first = bound.exclusive ? Math.floor(edge) + 1 : Math.ceil(edge);
    return { value: sign * first, exclusive: false };
  });
  compareBound(keyword.name, sign, bounds, cursor, sides.flat()[0]?.kind);
}

function compareFlag(
  [was, is]: readonly boolean[],
  words: { set: string; unset: string },
  cursor: Cursor,
): void {
  if (!was && is) note(cursor, NARROWED, words.set, { aspect: "constraint" });
  if (was && !is) note(cursor, WIDENED, words.unset, { aspect: "constraint" });
}

function isMultiple(one: KeywordValue, other: KeywordValue): boolean {
  return Number.isInteger(
    Number((Number(one) / Number(other)).toPrecision(15)),
  );
}

function assertedFormat(schema: TypedSchema): string | undefined {
  return schema.kind === "string" && schema.formatAsserted
    ? schema.format
    : undefined;
}

/** Compares the keywords of a kind that have a plain value, each as its row says. */
export function compareKeywords(
  kind: TypedSchema["kind"],
  sides: Sides,
  cursor: Cursor,
): void {
  const each = <T>(pick: (schema: TypedSchema) => T | undefined): T[][] =>
    sides.map((schemas) => schemas.flatMap((schema) => pick(schema) ?? []));
  const integerWords = {
    set: "must now be an integer",
    unset: "may now be a fraction",
  };
  compareFlag(sides.map(isInteger), integerWords, cursor);
  for (const keyword of KEYWORDS[kind]) {
    const { field, name, compare } = keyword;
    const values = each((schema) => valueAt(schema, field));
    if (typeof compare === "object") {
      compareFlag(
        values.map((side) => side.includes(true)),
        compare,
        cursor,
      );
    } else if (field === "format" && sides.flat().some(assertedFormat)) {
      compareConditions(name, each(assertedFormat), cursor);
    } else if (compare === "annotation") {
      compareAnnotation(name, values, cursor);
    } else if (compare === "condition" || compare === "divisor") {
      compareConditions(
        name,
        values,
        cursor,
        compare === "divisor" ? isMultiple : undefined,
      );
    } else if (keyword.inclusive === undefined) {
      const partner = KEYWORDS[kind].find(
        ({ inclusive }) => inclusive === field,
      );
      compareBounds(keyword, partner, sides, cursor);
    }
  }
}
