import { at, expected, run, type Check } from "./walk.js";

type Members = Readonly<Record<string, unknown>>;

/** Reads a key such as `constructor`, which every object also inherits. */
export function own(value: Members, key: string): unknown {
  return Object.hasOwn(value, key) ? value[key] : undefined;
}

/** Checks the properties that neither a name nor a pattern covers. */
export function otherProperties(
  value: Members,
  check: Check,
  names: readonly string[] = [],
  patterns: readonly RegExp[] = [],
): boolean {
  return Object.keys(value).every(
    (key) =>
      names.includes(key) ||
      patterns.some((pattern) => pattern.test(key)) ||
      at(key, value[key], check),
  );
}

function isUndeclared(value: unknown): boolean {
  return value === undefined || expected("no property of this name");
}

export function onlyProperties(
  value: Members,
  names: readonly string[],
  patterns?: readonly RegExp[],
): boolean {
  return otherProperties(value, isUndeclared, names, patterns);
}

export function patternProperties(
  value: Members,
  pattern: RegExp,
  check: Check,
): boolean {
  return Object.keys(value).every(
    (key) => !pattern.test(key) || at(key, value[key], check),
  );
}

export function propertyNames(value: Members, check: Check): boolean {
  const isName: Check = (key) =>
    run(check, key) || expected("a property with a valid name");
  return Object.keys(value).every((key) => at(key, key, isName));
}

export function minProperties(value: Members, limit: number): boolean {
  return (
    Object.keys(value).length >= limit ||
    expected(`an object with ${limit} or more properties`)
  );
}

export function maxProperties(value: Members, limit: number): boolean {
  return (
    Object.keys(value).length <= limit ||
    expected(`an object with ${limit} or fewer properties`)
  );
}

export function whenPresent(
  value: Members,
  key: string,
  check: Check,
): boolean {
  return own(value, key) === undefined || check(value);
}
