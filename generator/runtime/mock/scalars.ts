import { equalsOneOf } from "../checks/equality.js";
import { textFor } from "./pattern.js";
import { between, clamp, pick, randomFrom, type Random } from "./random.js";
import { all, type Keywords, type Parts, type Spot } from "./shape.js";
import { multipleOf } from "../checks/numbers.js";

const DATE = /202[0-5]-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])/;
const TIME = /[01]\d:[0-5]\d:[0-5]\d/;

/** Hosts and addresses are those set aside for documentation. */
const FORMATS: readonly (readonly [format: RegExp, text: RegExp])[] = [
  [/^date-?time$/, new RegExp(`${DATE.source}T${TIME.source}(\\.000)?Z`)],
  [/^date$/, DATE],
  [/^time$/, new RegExp(`${TIME.source}Z`)],
  [/^duration$/, /P[1-9]\d?D/],
  [/email$/, /[a-z]+@example\.com/],
  [/hostname$/, /([a-z]{1,20}\.)?example\.com/],
  [/^ip(v4)?$/, /192\.0\.2\.[1-9]\d?/],
  [/^ipv6$/, /2001:db8::[1-9a-f]{1,4}/],
  [/^(uri|iri|url)/, /https:\/\/example\.com\/[a-z]*/],
  [
    /^[ug]uid/,
    /[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}/,
  ],
  [/^json-pointer$/, /\/[a-z]*/],
  [/^relative-json-pointer$/, /\d(\/[a-z]+)?/],
  [/^(byte|base64)/, /([A-Za-z\d]{4})+/],
  [/^(u?int\d*|decimal|number)$/, /[1-9]\d*/],
];

const WORDS =
  "amber birch cedar delta ember fjord grove harbor iris juniper".split(" ");

function fitsText(part: Keywords, text: string): boolean {
  const { length } = [...text];
  return (
    length >= (part.minLength ?? 0) &&
    length <= (part.maxLength ?? Infinity) &&
    (part.pattern?.test(text) ?? true)
  );
}

function fitsNumber(part: Keywords, value: number): boolean {
  return (
    value >= (part.minimum ?? -Infinity) &&
    value <= (part.maximum ?? Infinity) &&
    value > (part.exclusiveMinimum ?? -Infinity) &&
    value < (part.exclusiveMaximum ?? Infinity) &&
    (!part.multipleOf || multipleOf(value, part.multipleOf))
  );
}

/** Whether a ready value suits the parts, as far as can be told without looking inside it. */
export function fits(parts: Parts, value: unknown): boolean {
  return parts.every((part) => {
    if (
      part.enum &&
      !part.enum.includes(value) &&
      !equalsOneOf(value, part.enum)
    )
      return false;
    if (part.as) return typeof value === "bigint" || value instanceof Date;
    const is = (kind: string): boolean => (part.type ?? kind) === kind;
    if (typeof value === "string") return is("string") && fitsText(part, value);
    if (typeof value === "number" || typeof value === "bigint") {
      const whole = is("integer") && Number.isInteger(Number(value));
      return (whole || is("number")) && fitsNumber(part, Number(value));
    }
    if (value === null) return is("null");
    if (value instanceof Date) return is("string");
    return is(Array.isArray(value) ? "array" : typeof value);
  });
}

/** The format that a property's name suggests. */
function formatFor(label: string): string {
  return (
    /(?:^|[_-])(email|ur[il])$/i.exec(
      label.replace(/(?=[A-Z][a-z])/g, "_"),
    )?.[1] ?? ""
  );
}

function* texts(parts: Parts, spot: Spot, random: Random): Generator<string> {
  const min = Math.max(0, ...all(parts, "minLength"));
  const max = Math.min(...all(parts, "maxLength"));
  if (min > Math.min(max, 100_000)) return;
  const near = (spread: number) => (least: number, most: number) => {
    const low = Math.max(min, least);
    const high = Math.min(max, most, low + spread);
    return between(
      random,
      spread === 8 && high - low > 4 ? low + 4 : low,
      high,
    );
  };
  const patterns = all(parts, "pattern");
  const declared = all(parts, "format")[0];
  const format = (declared ?? formatFor(spot.label)).toLowerCase();
  const formatted = FORMATS.find(([name]) => name.test(format))?.[1];
  for (let tries = 0; formatted && tries < 8; tries++) {
    yield textFor(formatted, near(8), random, false);
  }
  if (patterns.length === 0 && !spot.wild) {
    const word = `${pick(random, WORDS)}-${between(random, 100, 999)}`;
    yield word.padEnd(min, "x").slice(0, max);
  }
  for (let tries = 0; tries < 120; tries++) {
    const spread = spot.wild || tries > 8 ? pick(random, [0, 3, 12, 40]) : 8;
    const write = (pattern: RegExp): string =>
      textFor(pattern, near(spread), random, tries > 20);
    const text = write(patterns[tries % patterns.length] ?? /.*/);
    yield text;
    // A pattern without anchors leaves room for padding, or for what another pattern asks.
    const padding = "x".repeat(Math.max(0, min - [...text].length));
    yield text + padding;
    yield padding + text;
    if (patterns.length > 1)
      yield patterns
        .map(write)
        .sort(() => random() - 0.5)
        .join(padding);
  }
}

export function buildString(parts: Parts, spot: Spot): unknown {
  for (const text of texts(parts, spot, randomFrom(spot.seed))) {
    if (!parts.every((part) => fitsText(part, text))) continue;
    if (!all(parts, "as").includes("Date")) return text;
    // A pattern may refuse the way that a Date writes itself.
    const date = Object.defineProperty(new Date(text), "toJSON", {
      value: () => text,
    });
    if (!Number.isNaN(date.getTime())) return date;
  }
  return undefined;
}

export function buildNumber(parts: Parts, spot: Spot): unknown {
  const random = randomFrom(spot.seed);
  const low = Math.max(
    ...all(parts, "minimum"),
    ...all(parts, "exclusiveMinimum"),
  );
  const high = Math.min(
    ...all(parts, "maximum"),
    ...all(parts, "exclusiveMaximum"),
  );
  const integer = all(parts, "type").includes("integer");
  const steps = [...all(parts, "multipleOf"), ...(integer ? [1] : [])];
  const free = Math.min(0.25, 10 ** Math.floor(Math.log10((high - low) / 10)));
  for (let tries = 0; tries < 200 && low <= high; tries++) {
    // Any common multiple will do, and their product is one.
    const step =
      tries % 4 === 3 && steps.length > 1
        ? steps.reduce((product, factor) => product * factor)
        : steps.length > 0
          ? Math.max(...steps)
          : free;
    const [first, last] = [
      Math.ceil(low / step) - 1,
      Math.floor(high / step) + 1,
    ];
    const span = spot.wild ? pick(random, [2, 20, 2000, 2e6]) : 999;
    const from = clamp(
      spot.wild ? -span / 2 : 1,
      first,
      Math.max(first, last - span),
    );
    const times = between(random, from, Math.min(last, from + span));
    const exact = low === high || tries === 199 ? low : times * step;
    const value =
      Number.isInteger(exact) || exact === low
        ? exact + 0
        : Number(exact.toPrecision(15));
    if (!Number.isFinite(value) || (integer && !Number.isInteger(value)))
      continue;
    if (!parts.every((part) => fitsNumber(part, value))) continue;
    return all(parts, "as").includes("bigint") ? BigInt(value) : value;
  }
  return undefined;
}
