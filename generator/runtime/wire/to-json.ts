import { withExactNumbers } from "./exact-number.js";

interface Tagged {
  readonly [Symbol.toStringTag]?: string;
}

/** What `JSON.stringify` makes of a value that it cannot write, of a typed array, of Node's `Buffer` and of a key that hides a method. */
const SIGN_OF_LOSS = /null|\{\}|\{"0":|"Buffer"|"toJSON"/;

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

function exactJson(value: unknown, mark: string): string {
  return JSON.stringify(
    value,
    function (this: Record<string, unknown>, key, member: unknown) {
      const original = this[key];
      if (typeof original === "bigint") return `${mark}${original}`;
      throwIfLost(original, member);
      // Data under the key `toJSON` hides the method that writes deferred properties.
      const isHidden =
        member === original && Object.hasOwn(Object(member), "toJSON");
      return (
        (isHidden && Object.getPrototypeOf(member)?.toJSON?.call(member)) ||
        member
      );
    },
  );
}

/** As `JSON.stringify`, but it writes every digit of a bigint or a deferred number, and throws at a value that would be lost. */
export function toJson(value: unknown): string {
  try {
    const text = JSON.stringify(value);
    if (text.search(SIGN_OF_LOSS) < 0) return text;
  } catch {
    // A bigint, or a fault that the slower way meets again.
  }
  return withExactNumbers((mark) => exactJson(value, mark));
}
