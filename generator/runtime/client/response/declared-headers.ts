// Gives the headers that a response declares their types. No header ever fails a call.
import { renamedBy } from "../../checks/codec.js";
import { dateOf, reviveParsed } from "../../checks/revive.js";
import { withSource } from "../../checks/rounded.js";
import { isDateTime } from "../../checks/time-formats.js";
import type { Check } from "../../checks/walk.js";
import { responseFindings } from "../../drift/report.js";
import { driftModeOf } from "./drift.js";
import { headerItems } from "../../wire/header-values.js";
import { httpDate } from "../../wire/headers.js";
import { own } from "../../wire/members.js";
import type { Answer, Reader } from "../operation.js";
import { secretsOf } from "../request/sent-secrets.js";
import { maskHeaders } from "../secrets.js";
import type { Parse } from "./validation.js";

/** One way to read a text. It gives `undefined` for a text that cannot be read so. */
export type Reading = (text: string, check: Check) => unknown;

export interface DeclaredHeader {
  readonly check: Check;
  readonly readings: readonly Reading[];
}

/** The usual form, that of RFC 850, or asctime's. */
const HTTP_DATE =
  /^\w+(, \d\d[ -]\w{3}[ -]\d+ \d\d:\d\d:\d\d GMT| \w{3} +\d+ \d\d:\d\d:\d\d \d{4})$/;

/** `fetch` joins cookies by commas, and the date in `Expires` has one too. */
const BETWEEN_COOKIES = /, (?=[^\s;,=]+=)/;

export const asText: Reading = (text) => text;

/** Specs say `date-time` of headers such as `Last-Modified`, which have HTTP's own format. */
export const asDate: Reading = (text) => {
  if (HTTP_DATE.test(text)) return new Date(httpDate(text));
  return isDateTime(text) ? dateOf(text) : undefined;
};

export const asCookies: Reading = (text) => text.split(BETWEEN_COOKIES);

export function asParsedJson(parse?: Parse): Reading {
  return (text, check) => {
    try {
      return parse ? parse(text, check) : JSON.parse(text);
    } catch {
      return undefined;
    }
  };
}

/** Gives what `read` finds the program's names and scalars. */
export function asDecoded(read: Reading): Reading {
  return (text, check) =>
    reviveParsed(renamedBy(check, read(text, check)), check);
}

/** For an item or a member that may have several types. */
export function asFirstOf(...readings: Reading[]): Reading {
  return (text, check) =>
    readings.map((read) => read(text, check)).find((one) => one !== undefined);
}

/** An item or a member that cannot be read stays text, for the check to refuse. */
export function asList(item: Reading, delimiter = ","): Reading {
  return (text, check) =>
    headerItems(text, delimiter).map((piece) => item(piece, check) ?? piece);
}

/** Reads `a,1,b,2`, or `a=1,b=2` where it is exploded. */
export function asObject(
  members: Readonly<Record<string, Reading>>,
  others: Reading,
  { explode = false } = {},
): Reading {
  return (text, check) => {
    const pieces = headerItems(text).flatMap((piece) =>
      explode ? piece.split(/=(.*)/, 2) : [piece],
    );
    if (pieces.length % 2 === 1) return undefined;
    const entries: [string, unknown][] = [];
    for (let index = 0; index < pieces.length; index += 2) {
      const [key, value] = [pieces[index]!, pieces[index + 1]!];
      const read = (own(members, key) as Reading | undefined) ?? others;
      entries.push([key, read(value, check) ?? value]);
    }
    return Object.fromEntries(entries);
  };
}

/** A header whose value is the first of these readings that passes the check. Without any, it is text. */
export function header(check: Check, ...readings: Reading[]): DeclaredHeader {
  return { check, readings: readings.length > 0 ? readings : [asText] };
}

/** Unless drift is rejected, a value may break a rule that its type does not state. */
function valueOf(
  text: string,
  { check, readings }: DeclaredHeader,
  answer: Answer,
): unknown {
  const isLenient = driftModeOf(answer) !== "reject";
  const fits = (value: unknown): boolean =>
    withSource(
      () => text,
      () => responseFindings(check, value),
    ).every(({ breaksType }) => isLenient && !breaksType);
  return readings
    .map((read) => read(text, check))
    .find((value) => value !== undefined && fits(value));
}

export function withHeaders(
  readBody: Reader,
  declared: Readonly<Record<string, DeclaredHeader>>,
): Reader {
  return (answer) => {
    const headers = answer.ok
      ? answer.headers
      : maskHeaders(answer.headers, secretsOf(answer.request));
    answer.declaredHeaders = Object.fromEntries(
      Object.entries(declared).map(([name, one]) => {
        const text = headers.get(name);
        return [name, text === null ? undefined : valueOf(text, one, answer)];
      }),
    );
    return readBody(answer);
  };
}
