import { isDateTime } from "./time-formats.js";
import {
  expected,
  run,
  walker,
  type Check,
  type Key,
  type Walker,
} from "./walk.js";

type Holder = Record<Key, unknown>;

interface Reviver extends Walker {
  /** Asks for the value under check to be replaced. `digits` is its text, where it is a long integer. */
  replace(revived: (digits: unknown) => unknown): void;
}

/** Set while a body is still in its wire form. */
let reviver: Reviver | undefined;

/** A check runs without the reviver while it only tries a union's member. */
function revive(revived: (digits: unknown) => unknown): true {
  if (walker === reviver) reviver?.replace(revived);
  return true;
}

/** `fits` checks the other keywords, which speak of the text. */
export function isDate(value: unknown, fits?: Check): boolean {
  if (
    reviver &&
    typeof value === "string" &&
    isDateTime(value) &&
    (!fits || run(fits, value))
  ) {
    // A Date has no leap second.
    return revive(() => new Date(value.toUpperCase().replace(":60", ":59")));
  }
  return (
    (value instanceof Date && !Number.isNaN(value.getTime())) ||
    expected("a Date, which is sent as an RFC 3339 date-time")
  );
}

export function isBigInt(value: unknown): value is bigint {
  if (reviver && Number.isInteger(value))
    return revive((digits) => BigInt(digits as string | number));
  return (
    typeof value === "bigint" ||
    expected("a bigint, which is sent as an integer")
  );
}

/** The same JSON with each long integer as a string, so that no digit is lost. */
function parseDigits(text: string): unknown {
  const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
  return JSON.parse(
    text.replace(tokens, (token) =>
      token.replace(/^(-?\d{16,})(?:\.0+)?$/, '"$1"'),
    ),
  );
}

/** Parses JSON, with a `Date` or a `bigint` wherever the check asks for one. The result is not yet validated. */
export function parseRevived(text: string, check: Check): unknown {
  const root: Holder = { body: JSON.parse(text) };
  const edits: [Holder, Key, unknown][] = [];
  let place = {
    holder: root,
    key: "" as Key,
    value: root as unknown,
    digits: (/\d{16}/.test(text)
      ? { body: parseDigits(text) }
      : root) as unknown,
  };
  const walk: Reviver = {
    enter(key, value, memberCheck) {
      const outer = place;
      place = {
        holder: outer.value as Holder,
        key,
        value,
        digits: (outer.digits as Holder)[key],
      };
      memberCheck(value);
      place = outer;
      return true;
    },
    fault() {},
    replace: (revived) =>
      edits.push([place.holder, place.key, revived(place.digits)]),
  };
  reviver = walk;
  try {
    run((body) => walk.enter("body", body, check), root["body"], walk);
  } catch {
    // Too deep: validation meets the same limit, and reports it.
  } finally {
    reviver = undefined;
  }
  for (const [holder, key, value] of edits) holder[key] = value;
  return root["body"];
}
