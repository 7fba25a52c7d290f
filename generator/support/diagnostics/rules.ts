// What a value in a config may hold. A config is not always type-checked, so it is checked by these.
import { inspect } from "node:util";
import * as v from "valibot";
import { isRecord } from "../json.js";
import { suggestion } from "./nearest.js";
import { quoted } from "./printable.js";

/** Accepts the values of type `T`. */
export interface Rule<T = unknown> {
  /** Its messages follow the path of the value, in a sentence. */
  readonly schema: v.GenericSchema<unknown>;
  /** The words that a flag may give for the value. */
  readonly choices?: readonly string[];
  /** Whether a flag may be given several times, to make a list. */
  readonly takesList?: boolean;
  /** Never set. It lets a type be inferred from a rule. */
  readonly accepted?: T;
}

/** The faults of a value that is called `name`, as sentences. */
export function faultsOf(rule: Rule, value: unknown, name: string): string[] {
  const { issues = [] } = v.safeParse(rule.schema, value);
  return issues.map(({ type, path = [], message }) => {
    const steps = path.map(({ key }) =>
      typeof key === "number" ? `[${key}]` : `.${String(key)}`,
    );
    // An unknown key is a fault of the object that has it.
    if (type === "never") steps.pop();
    return `${name}${steps.join("")} ${message}`;
  });
}

function mustBe(expected: string): (issue: { input: unknown }) => string {
  return ({ input }) =>
    input === undefined
      ? `is missing. It must be ${expected}.`
      : `must be ${expected}, not ${inspect(input, { depth: 0, breakLength: Infinity })}.`;
}

/** `expected` ends the sentence "It must be ...". */
export function such<T>(
  expected: string,
  holds: (value: unknown) => boolean,
): Rule<T> {
  return { schema: v.custom(holds, mustBe(expected)) };
}

export const text = such<string>(
  "a string that is not empty",
  (value) => typeof value === "string" && value !== "",
);

export const anyText: Rule<string> = { schema: v.string(mustBe("a string")) };

export const boolean: Rule<boolean> = {
  schema: v.boolean(mustBe("true or false")),
};

export function oneOf<const T extends string>(...choices: T[]): Rule<T> {
  const fault = mustBe(
    `one of ${choices.map((choice) => `"${choice}"`).join(", ")}`,
  );
  const schema = v.picklist(choices, (issue) => {
    const hint =
      typeof issue.input === "string" && suggestion(issue.input, choices, "");
    return hint ? `${fault(issue)} ${hint}` : fault(issue);
  });
  return { choices, schema };
}

export function listOf<T>(item: Rule<T>): Rule<readonly T[]> {
  return { takesList: true, schema: v.array(item.schema, mustBe("an array")) };
}

/** The rule that a value's own shape calls for. */
export function depending<T>(choose: (value: unknown) => Rule): Rule<T> {
  return { schema: v.lazy((value) => choose(value).schema) };
}

/** The library's objects take arrays too. */
const anObject = v.custom<Record<string, unknown>>(
  isRecord,
  mustBe("an object"),
);

/** `special` holds the keys that have a rule of their own. */
export function recordOf<T>(
  member: Rule<T>,
  special: Record<string, Rule> = {},
): Rule<Readonly<Record<string, T>>> {
  const entries = Object.entries(special).map(([key, { schema }]) => [
    key,
    v.optional(schema),
  ]);
  return {
    schema: v.pipe(
      anObject,
      v.objectWithRest(Object.fromEntries(entries), member.schema),
    ),
  };
}

export function objectOf<T>(
  rules: { readonly [Key in keyof T]-?: Rule<T[Key]> },
  required: readonly string[] = [],
): Rule<T> {
  const known = Object.keys(rules);
  const entries = Object.entries<Rule>(rules).map(([key, { schema }]) => [
    key,
    required.includes(key) ? schema : v.optional(schema),
  ]);
  const schema = v.lazy((value) => {
    const unknown = Object.keys(Object(value)).filter(
      (key) => !known.includes(key),
    );
    const refusals = unknown.map((key) => {
      const hint = suggestion(key, known, `Known: ${known.join(", ")}.`);
      return [key, v.never(`has the unknown option ${quoted(key)}. ${hint}`)];
    });
    return v.object(Object.fromEntries([...refusals, ...entries]));
  });
  // With its key present, a missing option gets the message of its own rule.
  const withEveryKey = v.transform((value: Record<string, unknown>) => ({
    ...value,
    ...Object.fromEntries(known.map((key) => [key, value[key]])),
  }));
  return { schema: v.pipe(anObject, withEveryKey, schema) };
}

/** An object, or a short form such as a word or a list. A flag gives the short form. */
export function objectOr<Long, Short>(
  long: Rule<Long>,
  short: Rule<Short>,
): Rule<Long | Short> {
  return {
    ...short,
    ...depending<Long | Short>((value) => (isRecord(value) ? long : short)),
  };
}
