/** Tells whether a value fits a schema. */
export type Check = (value: unknown) => boolean;

export type Key = string | number;

/** Follows a check through a value. The same guard thus gives a quick verdict, or the reasons for it. */
export interface Walker {
  /** Stands in for the check of a property or an item. */
  enter(key: Key, value: unknown, check: Check): boolean;
  fault(expectation: string): void;
}

/** Set only during `run`. Checks are synchronous, so nothing else can see it. */
export let walker: Walker | undefined;

/** Runs a check under a walker. Without one, it gives the plain verdict. */
export function run(check: Check, value: unknown, next?: Walker): boolean {
  const previous = walker;
  walker = next;
  try {
    return check(value);
  } finally {
    walker = previous;
  }
}

export function at(key: Key, value: unknown, check: Check): boolean {
  return walker ? walker.enter(key, value, check) : check(value);
}

export function expected(expectation: string): false {
  walker?.fault(expectation);
  return false;
}
