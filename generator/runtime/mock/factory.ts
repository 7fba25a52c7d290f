import { strictIssues, type Check } from "../checks/issues.js";
import { withSource } from "../checks/rounded.js";
import { buildValue } from "./build.js";
import { MockError } from "./error.js";
import { isPlainObject } from "./objects.js";
import {
  alternatives,
  registerFactory,
  valuesOf,
  type Recipe,
} from "./recipe.js";

/** For an object, the properties to set; `undefined` leaves one out. For anything else, the whole value. */
export type MockOverrides<T> = T extends readonly unknown[] | Date | Blob
  ? T
  : T extends object
    ? { [K in keyof T]?: T[K] | undefined }
    : T;

export interface MockOptions {
  /** The same seed gives the same value. The default, 0, prefers the spec's examples. */
  readonly seed?: number;
}

/** Makes a value that passes its schema's guard, or throws a `MockError`. */
export type MockFactory<T> = (
  overrides?: MockOverrides<T>,
  options?: MockOptions,
) => T;

/** Throws unless the guard accepts the value. */
export function assertValid(
  subject: string,
  check: Check,
  value: unknown,
): void {
  // A made-up number has lost nothing: a client gets the digits that JSON writes.
  const sent = (): string =>
    JSON.stringify(value, (_key, member: unknown) =>
      typeof member === "bigint" ? null : member,
    );
  const issues = withSource(sent, () => strictIssues(check, value)).map(
    ({ path, message }) =>
      path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  if (issues.length === 0) return;
  throw new MockError(`${subject} breaks its schema. ${issues.join("; ")}`);
}

function hasScalar(recipe: Recipe): boolean {
  const [constraints = []] = alternatives([recipe]);
  return valuesOf(constraints, "as").some((one) => typeof one !== "string");
}

/** `recipe` is a function, so that schemas can refer to each other in any order. */
export function factory<T>(
  name: string,
  check: (value: unknown) => value is T,
  recipe: () => Recipe,
): MockFactory<T> {
  const make = (overrides?: unknown, { seed = 0 }: MockOptions = {}): T => {
    const options = { subject: name, seed };
    // A value of a scalar may be an object, and still has no properties to set.
    if (overrides && hasScalar(make) && check(overrides)) return overrides;
    let value = overrides;
    if (
      overrides === undefined ||
      (isPlainObject(overrides) && Object.keys(overrides).length === 0)
    ) {
      value = buildValue([make], options);
    } else if (isPlainObject(overrides)) {
      value = buildValue([make], { ...options, overrides });
    }
    assertValid(`The override of ${name}`, check, value);
    return value as T;
  };
  registerFactory(make, name, check, recipe);
  return make;
}
