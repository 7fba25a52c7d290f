import type { Check } from "../checks/issues.js";

/** Where a value holds `writeOnly` properties. A function stands for a named schema, which may refer to itself. */
export type Redaction = RedactionRules | (() => Redaction);

export interface RedactionRules {
  /** Whether the value is `writeOnly` as a whole, as the values of a map or the items of a list may be. */
  readonly isSecret?: true;
  /** The value's own `writeOnly` properties. */
  readonly omit?: readonly string[];
  /** By the name of a property, or by the index of an item. */
  readonly members?: Readonly<Record<string, Redaction>>;
  readonly patterns?: readonly (readonly [RegExp, Redaction])[];
  /** For every other property or item, except those that `declared` names. */
  readonly others?: Redaction;
  readonly declared?: readonly string[];
  /** Further rules for the same value. */
  readonly all?: readonly Redaction[];
  /** Whether the value belongs to another member of a union, in which these properties are not secret. */
  readonly unless?: Check;
}

const OMITTED = Symbol("omitted");

function redactMember(
  key: string,
  value: unknown,
  rules: RedactionRules,
): unknown {
  const { members = {}, patterns = [], others, declared = [] } = rules;
  const own = [
    ...(Object.hasOwn(members, key) ? [members[key]!] : []),
    ...patterns
      .filter(([pattern]) => pattern.test(key))
      .map(([, redaction]) => redaction),
  ];
  if (own.length === 0 && others && !declared.includes(key)) own.push(others);
  return own.reduce(redact, value);
}

/** What JSON would write for a value, such as the row of an ORM. A `Date` stays, since the guards expect it. */
function asWritten(value: unknown): unknown {
  const toJSON = (value as { toJSON?: unknown } | null | undefined)?.toJSON;
  return typeof toJSON === "function" && !(value instanceof Date)
    ? toJSON.call(value)
    : value;
}

/** A copy without the `writeOnly` properties. The value itself is left as it is. */
export function redact(
  original: unknown,
  redaction: Redaction | undefined,
): unknown {
  if (!redaction) return original;
  if (typeof redaction === "function") return redact(original, redaction());
  if (redaction.isSecret) return OMITTED;
  const value = asWritten(original);
  if (typeof value !== "object" || value === null || value instanceof Date)
    return value;
  if (redaction.unless?.(value)) return value;
  const copy = Array.isArray(value)
    ? value
        .map((item, index) => redactMember(String(index), item, redaction))
        .filter((item) => item !== OMITTED)
    : Object.fromEntries(
        Object.entries(value)
          .filter(([key]) => !redaction.omit?.includes(key))
          .map(([key, member]) => [key, redactMember(key, member, redaction)])
          .filter(([, member]) => member !== OMITTED),
      );
  return (redaction.all ?? []).reduce<unknown>(redact, copy);
}
