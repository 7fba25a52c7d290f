// A JSON number that a `number` would change, on its way back to the server.
import { randomId } from "./random-id.js";

/** Registered, so that one client knows the numbers of another. */
const EXACT: unique symbol = Symbol.for("wireproof.exact");

/** Set only during `withExactNumbers`. */
let numberMark: string | undefined;

/** `String` and JSON give its digits. */
export function exactNumber(digits: string): object {
  function toJSON(): unknown {
    if (numberMark) return numberMark + digits;
    const { rawJSON } = JSON as { rawJSON?: (text: string) => unknown };
    if (rawJSON) return rawJSON(digits);
    throw new RangeError(
      'JSON.stringify would round a deferred number, as this engine lacks JSON.rawJSON; generate with int64: "bigint" or scalars',
    );
  }
  const toString = (): string => digits;
  const inspect = Symbol.for("nodejs.util.inspect.custom");
  return { [EXACT]: true, [inspect]: toString, toString, toJSON };
}

export function isExactNumber(value: unknown): boolean {
  return EXACT in Object(value);
}

/** `JSON.stringify` cannot write given digits, so `write` puts them in a string, after a mark that no text can imitate. */
export function withExactNumbers(write: (mark: string) => string): string {
  const previous = numberMark;
  const mark = (numberMark = randomId());
  try {
    return write(mark).replace(new RegExp(`"${mark}(.+?)"`, "g"), "$1");
  } finally {
    numberMark = previous;
  }
}
