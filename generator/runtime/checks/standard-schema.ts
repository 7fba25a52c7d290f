import { issuesOf, type Issue } from "./issues.js";

export type Validation<T> =
  | { readonly value: T; readonly issues?: undefined }
  | { readonly issues: readonly Issue[] };

/** Standard Schema v1: a validator that form libraries and web frameworks take as it is. */
export interface StandardSchema<T> {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: "wireproof";
    readonly validate: (value: unknown) => Validation<T>;
    readonly types?: { readonly input: T; readonly output: T };
  };
}

export function schemaOf<T>(
  guard: (value: unknown) => value is T,
): StandardSchema<T> {
  const validate = (value: unknown): Validation<T> => {
    // The members of an intersection may find the same fault.
    const issues = new Map(
      issuesOf(guard, value).map((issue) => [JSON.stringify(issue), issue]),
    );
    return issues.size === 0
      ? { value: value as T }
      : { issues: [...issues.values()] };
  };
  return { "~standard": { version: 1, vendor: "wireproof", validate } };
}
