// A guard is a plain function that gives a verdict. While a walker is set, the helpers that it is made of also tell the
// walker where they are and what is wrong, so the same function gives the reasons too.

/** Tells whether a value fits a schema. */
export type Check = (value: unknown) => boolean;

export type Key = string | number;

/** How a schema speaks of a member. An `"entry"` is an item of a list or a value of a map; a `"position"` is a tuple's. */
export type Role =
  "required" | "optional" | "position" | "entry" | "undeclared";

/** One step from an object or an array to a member. */
export interface Step {
  readonly holder: object;
  readonly key: Key;
  role: Role;
}

export interface Fault {
  /** The JSON Schema keyword that failed. */
  readonly keyword: string;
  /** Completes the sentence "Expected ...". */
  readonly expectation: string;
  readonly limit?: number | string | undefined;
  /** The values of an `enum` or a `const`. */
  readonly listed?: readonly unknown[];
  /** Whether the value lacks its TypeScript type. One that only breaks a bound or a pattern still has it. */
  readonly breaksType: boolean;
  /** Whether the value is not of the user's scalar that it should be. */
  readonly isOfScalar?: true;
  /** The value as it is sent, where the program holds something else. */
  readonly value?: unknown;
}

/** The member of a union that a value is taken for: by its tag, or by its position. */
export type Choice =
  | { readonly property: string; readonly tag: string | number | boolean }
  /** `isGuess` marks the nearest member to a value whose tag is new. */
  | { readonly index: number; readonly isGuess?: true };

/** The way from the root to a value. */
export interface Trail {
  readonly steps: Step[];
  /** The members of unions that were taken on the way. `depth` counts the steps to each union. */
  readonly choices: (Choice & { readonly depth: number })[];
}

export interface Walker {
  /** Stands in for the check of a property or an item. */
  enter(key: Key, value: unknown, check: Check, role: Role): boolean;
  fault(fault: Fault): void;
  /** Whether checks go on past a broken rule, and follow the nearest member of every union. */
  readonly isThorough?: boolean;
  /** Whether a union that nothing matches is one fault, with no search for its nearest member. */
  readonly stopsAtUnions?: boolean;
  readonly trail?: Trail;
  /** Takes the way to make what stands in place of the current value, a scalar. */
  readonly replace?: (make: (path: () => Key[]) => unknown) => void;
}

/** Set only during `run`. Checks are synchronous, so nothing else can see it. */
export let walker: Walker | undefined;

/** True while a response is checked: `JSON.parse` may have rounded it, and its `oneOf` means at least one. */
export let inResponse = false;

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

/** Runs `action` with `inResponse` set as given. */
export function asResponse<Result>(
  isResponse: boolean,
  action: () => Result,
): Result {
  const previous = inResponse;
  inResponse = isResponse;
  try {
    return action();
  } finally {
    inResponse = previous;
  }
}

/** Checks a member of an object or an array. */
export function at(
  key: Key,
  value: unknown,
  check: Check,
  role: Role = "entry",
): boolean {
  return walker ? walker.enter(key, value, check, role) : check(value);
}

/** Tells a walker which member of a union the current value is taken for. */
export function choose(choice: Choice): void {
  const trail = walker?.trail;
  trail?.choices.push({ ...choice, depth: trail.steps.length });
}

/** Fails a value that lacks its TypeScript type. */
export function wrongType(
  expectation: string,
  keyword = "type",
  limit?: number | string,
): false {
  walker?.fault({ keyword, expectation, limit, breaksType: true });
  return false;
}

/** Fails a value that has its type, but breaks a rule that no type states. A thorough walker goes on. */
export function brokenRule(
  expectation: string,
  keyword: string,
  limit?: number | string,
): boolean {
  walker?.fault({ keyword, expectation, limit, breaksType: false });
  return walker?.isThorough === true;
}
