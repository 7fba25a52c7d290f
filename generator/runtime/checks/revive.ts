// Decodes the scalars that JSON has no form for: a `Date`, a `bigint`, or a type from the option `scalars`.
import { renamedBy, type Codec } from "./codec.js";
import { findingsOf } from "./findings.js";
import { replaceScalars } from "./replace.js";
import { STRING_OR_NUMBER } from "./rounded.js";
import { isDateTime } from "./time-formats.js";
import { run, walker, wrongType, type Check, type Key } from "./walk.js";

/** Where a value in its wire form has come from. */
interface WireSource {
  /** The number at a path, as it was written. Absent where the value was parsed elsewhere. */
  readonly digitsAt?: (path: readonly Key[]) => string;
}

/** Set while a value is in its wire form, which the checks of scalars then let pass. */
export let wireSource: WireSource | undefined;

export function inWireForm<Result>(
  source: WireSource | undefined,
  action: () => Result,
): Result {
  const previous = wireSource;
  wireSource = source;
  try {
    return action();
  } finally {
    wireSource = previous;
  }
}

/** Has the current value decoded, where that is what the walk is for. `digits` gives a number as it came. */
export function decodeAs(
  sent: unknown,
  decode: (digits: () => string) => unknown,
): true {
  const digitsAt = typeof sent === "number" && wireSource?.digitsAt;
  walker?.replace?.((path) =>
    decode(() => (digitsAt ? digitsAt(path()) : String(sent))),
  );
  return true;
}

/** A leap second, or a part of a millisecond. */
const FINER_THAN_DATE = /:60|\.\d{3}0*[1-9]/;

/** Where a `Date` cannot hold the instant, JSON still writes the text that came, as long as the date is not changed. */
export function dateOf(text: string): Date {
  const date = new Date(text.toUpperCase().replace(":60", ":59"));
  if (!FINER_THAN_DATE.test(text)) return date;
  const time = date.getTime();
  const value = (): string =>
    date.getTime() === time ? text : new Date(date).toJSON();
  return Object.defineProperty(date, "toJSON", { value });
}

/** `fits` checks the other keywords, which speak of the text. */
export function isDate(value: unknown, fits?: Check): boolean {
  if (value instanceof Date && !Number.isNaN(value.getTime())) return true;
  const expectation = "a Date, which is sent as an RFC 3339 date-time";
  if (typeof value !== "string") return wrongType(expectation);
  if (!isDateTime(value)) return wrongType(expectation, "format", "date-time");
  if (fits && !run(fits, value)) {
    const [fault] = findingsOf(fits, value);
    return wrongType(fault!.expectation, fault!.keyword, fault!.limit);
  }
  if (!wireSource) return wrongType(expectation);
  return decodeAs(value, () => dateOf(value));
}

const LONG_INTEGER_TEXT = /^-?\d{16,}$/;
const WHOLE_DIGITS = /^-?\d+(?=(?:\.0+)?$)/;

/** A long integer that was parsed elsewhere may have been rounded there, so it is taken only as a string of digits. */
function isWireInteger(value: unknown, { digitsAt }: WireSource): boolean {
  if (digitsAt) return Number.isInteger(value);
  return typeof value === "string"
    ? LONG_INTEGER_TEXT.test(value)
    : Number.isSafeInteger(value);
}

export function isBigInt(value: unknown): value is bigint {
  if (wireSource && isWireInteger(value, wireSource)) {
    return decodeAs(value, (digits) => {
      const exact = !Number.isSafeInteger(value) && WHOLE_DIGITS.exec(digits());
      return BigInt(exact ? exact[0] : (value as number));
    });
  }
  return (
    typeof value === "bigint" ||
    wrongType("a bigint, which is sent as an integer")
  );
}

/** The same JSON with each number as a string, so that no digit is lost. */
function parseDigits(text: string): unknown {
  const quote = (token: string): string =>
    token.startsWith('"') ? token : `"${token}"`;
  return JSON.parse(text.replace(STRING_OR_NUMBER, quote));
}

function revive(value: unknown, check: Check, source: WireSource): unknown {
  try {
    return inWireForm(source, () => replaceScalars(value, check));
  } catch {
    // It is too deep, or no data. Validation says which.
    return value;
  }
}

/** Parses JSON, and decodes each scalar that the check asks for. The result is not yet validated. */
export function parseRevived(text: string, codec: Codec): unknown {
  const body = renamedBy(codec, JSON.parse(text));
  let digits: unknown;
  const digitsAt = (path: readonly Key[]): string =>
    (codec.names?.wirePath(body, path) ?? path).reduce(
      (holder, key) => Object(holder)[key],
      (digits ??= parseDigits(text)),
    ) as string;
  return revive(body, codec, { digitsAt });
}

/** As `parseRevived`, for a value that was parsed elsewhere and has the program's names. It is not changed. */
export function reviveParsed(value: unknown, check: Check): unknown {
  return revive(value, check, {});
}
