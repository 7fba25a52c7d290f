// What a value in a config may hold. A config is not always type-checked, so it is checked by these.
import { inspect } from "node:util";
import { isRecord } from "../json.js";
import { suggestion } from "./nearest.js";
import { quoted } from "./printable.js";

/** Accepts the values of type `T`. */
export interface Rule<T = unknown> {
  /** The faults of the value at `path`, as sentences. */
  readonly faults: (value: unknown, path: string) => string[];
  /** The words that a flag may give for the value. */
  readonly choices?: readonly string[];
  /** Whether a flag may be given several times, to make a list. */
  readonly takesList?: boolean;
  /** Never set. It lets a type be inferred from a rule. */
  readonly accepted?: T;
}

function mustBe(expected: string, value: unknown, path: string): string {
  const found = inspect(value, { depth: 0, breakLength: Infinity });
  return value === undefined
    ? `${path} is missing. It must be ${expected}.`
    : `${path} must be ${expected}, not ${found}.`;
}

/** `expected` ends the sentence "It must be ...". */
export function such<T>(
  expected: string,
  holds: (value: unknown) => boolean,
): Rule<T> {
  return {
    faults: (value, path) =>
      holds(value) ? [] : [mustBe(expected, value, path)],
  };
}

export const text = such<string>(
  "a string that is not empty",
  (value) => typeof value === "string" && value !== "",
);

export const anyText = such<string>(
  "a string",
  (value) => typeof value === "string",
);

export const boolean = such<boolean>(
  "true or false",
  (value) => typeof value === "boolean",
);

export function oneOf<const T extends string>(...choices: T[]): Rule<T> {
  const listed = choices.map((choice) => `"${choice}"`).join(", ");
  return {
    choices,
    faults(value, path) {
      if (choices.some((choice) => choice === value)) return [];
      const fault = mustBe(`one of ${listed}`, value, path);
      const hint = typeof value === "string" && suggestion(value, choices, "");
      return [hint ? `${fault} ${hint}` : fault];
    },
  };
}

export function listOf<T>(item: Rule<T>): Rule<readonly T[]> {
  return {
    takesList: true,
    faults: (value, path) =>
      Array.isArray(value)
        ? value.flatMap((each, index) => item.faults(each, `${path}[${index}]`))
        : [mustBe("an array", value, path)],
  };
}

export function recordOf<T>(
  member: Rule<T>,
): Rule<Readonly<Record<string, T>>> {
  return {
    faults: (value, path) =>
      isRecord(value)
        ? Object.keys(value).flatMap((key) =>
            member.faults(value[key], `${path}.${key}`),
          )
        : [mustBe("an object", value, path)],
  };
}

export function objectOf<T>(
  rules: { readonly [Key in keyof T]-?: Rule<T[Key]> },
  required: readonly string[] = [],
): Rule<T> {
  const known = Object.keys(rules);
  return {
    faults(value, path) {
      if (!isRecord(value)) return [mustBe("an object", value, path)];
      const unknown = Object.keys(value)
        .filter((key) => !known.includes(key))
        .map((key) => {
          const hint = suggestion(key, known, `Known: ${known.join(", ")}.`);
          return `${path} has the unknown option ${quoted(key)}. ${hint}`;
        });
      const wrong = Object.entries<Rule>(rules)
        .filter(([key]) => value[key] !== undefined || required.includes(key))
        .flatMap(([key, rule]) => rule.faults(value[key], `${path}.${key}`));
      return [...unknown, ...wrong];
    },
  };
}

/** An object, or a short form such as a word or a list. A flag gives the short form. */
export function objectOr<Long, Short>(
  long: Rule<Long>,
  short: Rule<Short>,
): Rule<Long | Short> {
  return {
    ...short,
    faults: (value, path) =>
      (isRecord(value) ? long : short).faults(value, path),
  };
}
