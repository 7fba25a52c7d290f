/** Tells whether a value fits a schema. While `issuesOf` runs it, it also records why not. */
export type Check = (value: unknown) => boolean;

export interface Issue {
  /** What was expected. It never quotes the value. */
  readonly message: string;
  /** The keys and indexes that lead to the value. */
  readonly path: readonly (string | number)[];
}

export function issuesOf(check: Check, value: unknown): Issue[] {
  return check(value) ? [] : [{ message: "Expected a valid value", path: [] }];
}
