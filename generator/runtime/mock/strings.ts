import { prefersObvious, type BuildContext } from "./context.js";
import { fitsText } from "./fits.js";
import { MAX_TEXT_LENGTH, textFor, type ChooseLength } from "./pattern.js";
import { between, pick, randomFrom } from "./random.js";
import { valuesOf, type Constraints } from "./recipe.js";

interface Format {
  /** Matches the names of the format. */
  readonly name: RegExp;
  /** What a built value matches. */
  readonly pattern: RegExp;
  /** The minimal value. */
  readonly sample: string;
}

const DATE = /202[0-5]-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])/;
const TIME = /[01]\d:[0-5]\d:[0-5]\d/;
const DATE_TIME = new RegExp(`${DATE.source}T${TIME.source}(\\.000)?Z`);
const UUID = /[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}/;

function format(name: RegExp, pattern: RegExp, sample: string): Format {
  return { name, pattern, sample };
}

/** Hosts and addresses are those set aside for documentation. */
const FORMATS: readonly Format[] = [
  format(/^date-?time$/, DATE_TIME, "2030-01-31T12:00:00Z"),
  format(/^date$/, DATE, "2030-01-31"),
  format(/^time$/, new RegExp(`${TIME.source}Z`), "12:00:00Z"),
  format(/^duration$/, /P[1-9]\d?D/, "P1D"),
  format(/email$/, /[a-z]+@example\.com/, "name@example.com"),
  format(/hostname$/, /([a-z]{1,20}\.)?example\.com/, "example.com"),
  format(/^ip(v4)?$/, /192\.0\.2\.[1-9]\d?/, "192.0.2.1"),
  format(/^ipv6$/, /2001:db8::[1-9a-f]{1,4}/, "2001:db8::1"),
  format(
    /^(uri|iri|url)/,
    /https:\/\/example\.com\/[a-z]*/,
    "https://example.com",
  ),
  format(/^[ug]uid/, UUID, "00000000-0000-4000-8000-000000000000"),
  format(/^json-pointer$/, /\/[a-z]*/, "/name"),
  format(/^relative-json-pointer$/, /\d(\/[a-z]+)?/, "0/name"),
  format(/^(byte|base64)/, /([A-Za-z\d]{4})+/, "ZGF0YQ=="),
  format(/^(u?int\d*|decimal|number)$/, /[1-9]\d*/, "1"),
];

const WORDS =
  "amber birch cedar delta ember fjord grove harbor iris juniper".split(" ");

const TRIES = 120;
/** How many tries are made at the usual length, and how many with only letters and digits. */
const USUAL_TRIES = 8;
const ALPHANUMERIC_TRIES = 20;

/** By how many characters a text may exceed its least length. */
const USUAL_SPREAD = 8;
const UNUSUAL_SPREADS = [0, 3, 12, 40];
/** A usual text exceeds its least length by this much where it may, since a very short one looks like a mistake. */
const USUAL_EXCESS = 4;

/** The declared format, or else the one that the name of the property suggests, as `avatarUrl` does. */
function formatOf(
  constraints: Constraints,
  propertyName: string,
): Format | undefined {
  const words = propertyName.replace(/(?=[A-Z][a-z])/g, "_");
  const suggested = /(?:^|[_-])(email|ur[il])$/i.exec(words)?.[1];
  const wanted = valuesOf(constraints, "format")[0] ?? suggested ?? "";
  return FORMATS.find(({ name }) => name.test(wanted.toLowerCase()));
}

/** Texts that are likely to meet the constraints, the most natural first. */
function* candidates(
  constraints: Constraints,
  context: BuildContext,
): Generator<string> {
  const random = randomFrom(context.seed);
  const minLength = Math.max(0, ...valuesOf(constraints, "minLength"));
  const maxLength = Math.min(...valuesOf(constraints, "maxLength"));
  if (minLength > Math.min(maxLength, MAX_TEXT_LENGTH)) return;
  const patterns = valuesOf(constraints, "pattern");

  function lengthWithin(spread: number): ChooseLength {
    return (shortest, longest) => {
      const low = Math.max(minLength, shortest);
      const high = Math.min(maxLength, longest, low + spread);
      const isLengthened = spread === USUAL_SPREAD && high - low > USUAL_EXCESS;
      return between(random, isLengthened ? low + USUAL_EXCESS : low, high);
    };
  }

  const known = formatOf(constraints, context.propertyName);
  if (prefersObvious(context))
    yield known?.sample ?? (context.propertyName || "a");
  for (let attempt = 0; known && attempt < USUAL_TRIES; attempt++) {
    yield textFor(known.pattern, lengthWithin(USUAL_SPREAD), random, false);
  }
  if (patterns.length === 0 && !context.triesUnusual) {
    const word = `${pick(random, WORDS)}-${between(random, 100, 999)}`;
    yield word.padEnd(minLength, "x").slice(0, maxLength);
  }
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const isUsual = !context.triesUnusual && attempt <= USUAL_TRIES;
    const spread = isUsual ? USUAL_SPREAD : pick(random, UNUSUAL_SPREADS);
    const usesPunctuation = attempt > ALPHANUMERIC_TRIES;
    const write = (pattern: RegExp): string =>
      textFor(pattern, lengthWithin(spread), random, usesPunctuation);
    const text = write(patterns[attempt % patterns.length] ?? /.*/);
    yield text;
    // A pattern without anchors leaves room for padding, or for what another pattern asks.
    const padding = "x".repeat(Math.max(0, minLength - [...text].length));
    yield text + padding;
    yield padding + text;
    if (patterns.length > 1) {
      const shuffled = patterns.map(write).sort(() => random() - 0.5);
      yield shuffled.join(padding);
    }
  }
}

/** A `Date` that JSON writes as this very text, since a pattern may refuse the usual form. */
function dateOf(text: string): Date {
  return Object.defineProperty(new Date(text), "toJSON", { value: () => text });
}

export function buildString(
  constraints: Constraints,
  context: BuildContext,
): string | Date | undefined {
  const isDate = valuesOf(constraints, "as").includes("Date");
  for (const text of candidates(constraints, context)) {
    if (!constraints.every((keywords) => fitsText(keywords, text))) continue;
    if (!isDate) return text;
    if (!Number.isNaN(Date.parse(text))) return dateOf(text);
  }
  return undefined;
}
