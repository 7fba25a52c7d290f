import { findingsOf } from "./findings.js";
import { STRING_OR_NUMBER } from "./rounded.js";
import { isDateTime } from "./time-formats.js";
import {
  asResponse,
  run,
  walker,
  wrongType,
  type Check,
  type Key,
  type Walker,
} from "./walk.js";

type Holder = Record<Key, unknown>;

type IsWireInteger = (value: unknown) => boolean;

/** Set while a value is still in its wire form, which the checks below then let pass. */
let reviving: { readonly isInteger: IsWireInteger } | undefined;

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
  if (!reviving) return wrongType(expectation);
  walker?.revive?.(() => dateOf(value));
  return true;
}

export function isBigInt(value: unknown): value is bigint {
  if (reviving?.isInteger(value)) {
    walker?.revive?.((exact) => BigInt(exact as string | number));
    return true;
  }
  return (
    typeof value === "bigint" ||
    wrongType("a bigint, which is sent as an integer")
  );
}

/** A number holds every integer of fewer digits than this exactly. */
const LONG_DIGITS = /\d{16}/;
const LONG_INTEGER = /^(-?\d{16,})(?:\.0+)?$/;
const LONG_INTEGER_TEXT = /^-?\d{16,}$/;

/** The same JSON with each long integer as a string, so that no digit is lost. */
function parseExact(text: string): unknown {
  const quote = (token: string): string => token.replace(LONG_INTEGER, '"$1"');
  return JSON.parse(text.replace(STRING_OR_NUMBER, quote));
}

/** Where the reviver is. `exact` is the same value in the tree that `parseExact` gives. */
interface Position {
  readonly holder: Holder;
  readonly key: Key;
  readonly exact: unknown;
}

/** Edits `body` in place. */
function revive(
  body: unknown,
  exact: unknown,
  check: Check,
  isInteger: IsWireInteger,
): unknown {
  const root = { body };
  let position: Position = { holder: root, key: "body", exact };
  // Nothing is replaced until the walk ends, since several checks may read one value.
  const edits: [Position, unknown][] = [];
  const reviver: Walker = {
    // A body that departs from its schema may still be delivered, so all of it is revived.
    isThorough: true,
    enter(key, member, memberCheck) {
      const outer = position;
      position = {
        holder: outer.holder[outer.key] as Holder,
        key,
        exact: (outer.exact as Holder)[key],
      };
      memberCheck(member);
      position = outer;
      return true;
    },
    fault() {},
    revive: (revival) => edits.push([position, revival(position.exact)]),
  };
  const previous = reviving;
  reviving = { isInteger };
  try {
    asResponse(true, () => run(check, root.body, reviver));
  } catch {
    // Too deep: validation meets the same limit, and reports it.
  } finally {
    reviving = previous;
  }
  for (const [{ holder, key }, value] of edits) holder[key] = value;
  return root.body;
}

/** Parses JSON, with a `Date` or a `bigint` wherever the check asks for one. The result is not yet validated. */
export function parseRevived(text: string, check: Check): unknown {
  const body: unknown = JSON.parse(text);
  const exact = LONG_DIGITS.test(text) ? parseExact(text) : body;
  return revive(body, exact, check, Number.isInteger);
}

function isExactInteger(value: unknown): boolean {
  return typeof value === "string"
    ? LONG_INTEGER_TEXT.test(value)
    : Number.isSafeInteger(value);
}

/**
 * As `parseRevived`, on a copy of a value that was parsed elsewhere. A long integer may have been rounded there,
 * so it is taken only as a string of digits.
 */
export function reviveParsed(value: unknown, check: Check): unknown {
  try {
    return revive(structuredClone(value), value, check, isExactInteger);
  } catch {
    // It is too deep, or no data. Validation says which.
    return value;
  }
}
