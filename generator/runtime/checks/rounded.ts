// Whether parsing has changed a number shows only in the text that it came from.
import { exactNumber } from "../wire/exact-number.js";
import { randomId } from "../wire/random-id.js";
import { inResponse, type Key, type Step } from "./walk.js";

/** A number with few digits and a small exponent is always exact. */
const LONG_NUMBER = /\d[\d.]{15,}(?:e[+-]?\d+)?|\d[\d.]*e[+-]?\d{2,}/gi;
export const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Set only during `withSource`. `rounded` says of each long number, by its size, whether parsing changed it. */
let source:
  { readonly text: () => string; rounded?: Map<number, boolean> } | undefined;

function significantDigits(digits: string): string {
  const mantissa = digits.replace(/e.*|\D/gi, "");
  return /[1-9](?:.*[1-9])?/.exec(mantissa)?.[0] ?? "";
}

function losesDigits(digits: string): boolean {
  return significantDigits(digits) !== significantDigits(`${Number(digits)}`);
}

/** Runs checks on a value that was read from a text. Few checks ask for that. */
export function withSource<Result>(
  text: () => string,
  action: () => Result,
): Result {
  const previous = source;
  source = { text };
  try {
    return action();
  } finally {
    source = previous;
  }
}

/** Whether a number is not the one that was sent; `undefined` where it is short, or its text is unknown. A guard takes it as it is. */
export function wasRounded(value: number): boolean | undefined {
  if (!inResponse) return false;
  if (!source) return undefined;
  if (!source.rounded) {
    source.rounded = new Map();
    for (const digits of source.text().match(LONG_NUMBER) ?? []) {
      if (!source.rounded.get(Number(digits)))
        source.rounded.set(Number(digits), losesDigits(digits));
    }
  }
  return source.rounded.get(Math.abs(value));
}

function parseWithDigits(json: string): unknown {
  const mark = randomId();
  const marked = json.replace(STRING_OR_NUMBER, (token) =>
    !token.startsWith('"') && losesDigits(token) ? `"${mark}${token}"` : token,
  );
  return JSON.parse(marked, (_key, value: unknown) =>
    typeof value === "string" && value.startsWith(mark)
      ? exactNumber(value.slice(mark.length))
      : value,
  );
}

/** Gives the members of JSON as they came: with every digit, and with no date revived. It is parsed at most once. */
export function membersAsSent(
  json: string,
): (steps: readonly Step[]) => unknown {
  let root: unknown;
  return (steps) =>
    steps.reduce(
      (holder, { key }) => (holder as Record<Key, unknown> | undefined)?.[key],
      (root ??= parseWithDigits(json)),
    );
}
