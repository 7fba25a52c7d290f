// The checks of an object beyond its declared properties.
import { asRule } from "./rules.js";
import {
  at,
  brokenRule,
  run,
  wrongType,
  type Check,
  type Role,
} from "./walk.js";

type Members = Readonly<Record<string, unknown>>;

/** Up to this many names, a search of the list is quicker than making a set of it. */
const SHORT_LIST = 64;

/** Reads a key such as `constructor`, which every object also inherits. */
export function own(value: Members, key: string): unknown {
  return Object.hasOwn(value, key) ? value[key] : undefined;
}

/** A property that is `undefined` counts as absent, since JSON leaves it out. */
export function presentKeys(value: Members): string[] {
  return Object.keys(value).filter((key) => value[key] !== undefined);
}

/** Checks the properties that neither a name nor a pattern covers. */
export function otherProperties(
  value: Members,
  check: Check,
  names: readonly string[] = [],
  patterns?: readonly RegExp[],
  role: Role = "entry",
): boolean {
  const nameSet = names.length > SHORT_LIST ? new Set(names) : undefined;
  for (const key of Object.keys(value)) {
    if (nameSet ? nameSet.has(key) : names.includes(key)) continue;
    if (patterns?.some((pattern) => pattern.test(key))) continue;
    const member = value[key];
    if (member !== undefined && !at(key, member, check, role)) return false;
  }
  return true;
}

const NO_SUCH_PROPERTY = "no property of this name";

const isUndeclared: Check = () =>
  brokenRule(NO_SUCH_PROPERTY, "additionalProperties");

const isOutsideIndex: Check = () =>
  wrongType(NO_SUCH_PROPERTY, "additionalProperties");

/** A closed object. With patterns or without names it is a map, whose type speaks of every key. */
export function onlyProperties(
  value: Members,
  names: readonly string[],
  patterns?: readonly RegExp[],
): boolean {
  if (patterns) return otherProperties(value, isOutsideIndex, names, patterns);
  const check = names.length > 0 ? isUndeclared : isOutsideIndex;
  return otherProperties(value, check, names, undefined, "undeclared");
}

export function patternProperties(
  value: Members,
  pattern: RegExp,
  check: Check,
): boolean {
  return presentKeys(value).every(
    (key) => !pattern.test(key) || at(key, value[key], check),
  );
}

export function propertyNames(value: Members, check: Check): boolean {
  const isName: Check = (key) =>
    run(check, key) ||
    brokenRule("a property with a valid name", "propertyNames");
  return presentKeys(value).every((key) => at(key, key, isName));
}

export function minProperties(value: Members, limit: number): boolean {
  return (
    presentKeys(value).length >= limit ||
    brokenRule(
      `an object with ${limit} or more properties`,
      "minProperties",
      limit,
    )
  );
}

export function maxProperties(value: Members, limit: number): boolean {
  return (
    presentKeys(value).length <= limit ||
    brokenRule(
      `an object with ${limit} or fewer properties`,
      "maxProperties",
      limit,
    )
  );
}

/** `dependentSchemas` and `dependentRequired`: where the object has `key`, all of it must pass. */
export function whenPresent(
  value: Members,
  key: string,
  check: Check,
): boolean {
  return own(value, key) === undefined || asRule(check, value);
}
