import { randomId } from "./random-id.js";

interface Tagged {
  readonly [Symbol.toStringTag]?: string;
}

/** What `JSON.stringify` makes of a value that it cannot write, of a typed array and of Node's `Buffer`. */
const SIGN_OF_LOSS = /null|\{\}|\{"0":|"Buffer"/;

/** Throws at a value that `JSON.stringify` would lose or garble. `member` is what its `toJSON` gave. */
function throwIfLost(original: unknown, member: unknown): void {
  const number = original instanceof Date ? original.getTime() : member;
  if (typeof number === "number" && !Number.isFinite(number)) {
    throw new RangeError("JSON cannot hold NaN, Infinity or an invalid Date");
  }
  const isBytes = ArrayBuffer.isView(original);
  const value = (isBytes ? original : member) as Tagged | null | undefined;
  const tag = typeof value === "object" && value?.[Symbol.toStringTag];
  // A `Blob`, a stream, a `Map` and the like have a tag, and keep their content out of reach.
  if (tag && (isBytes || Object.keys(value).length === 0)) {
    throw new TypeError(`JSON cannot hold a ${tag}`);
  }
}

function exactJson(value: unknown): string {
  // `JSON.stringify` cannot write a bigint, so each one goes through as a string that no text can imitate.
  const mark = randomId();
  const markedInteger = new RegExp(`"${mark}(-?\\d+)"`, "g");
  return JSON.stringify(
    value,
    function (this: Record<string, unknown>, key, member: unknown) {
      const original = this[key];
      if (typeof original === "bigint") return `${mark}${original}`;
      throwIfLost(original, member);
      return member;
    },
  ).replace(markedInteger, "$1");
}

/** As `JSON.stringify`, but it writes a bigint exactly, and throws at a value that would be lost. */
export function toJson(value: unknown): string {
  try {
    const text = JSON.stringify(value);
    if (text.search(SIGN_OF_LOSS) < 0) return text;
  } catch {
    // A bigint, or a fault that the slower way meets again.
  }
  return exactJson(value);
}
