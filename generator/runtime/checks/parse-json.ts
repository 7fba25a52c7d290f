import { strictIssues } from "./issues.js";
import { parseRevived } from "./revive.js";
import { withSource } from "./rounded.js";
import type { Validation } from "./standard-schema.js";

/** Parses JSON with a `Date` or a `bigint` wherever the guard expects one, and checks it. */
export function parseJson<T>(
  guard: (value: unknown) => value is T,
  text: string,
): Validation<T> {
  let value: unknown;
  try {
    value = parseRevived(text, guard);
  } catch {
    return {
      issues: [
        {
          message: "Expected well-formed JSON",
          path: [],
          keyword: "contentMediaType",
        },
      ],
    };
  }
  const issues = withSource(
    () => text,
    () => strictIssues(guard, value),
  );
  return issues.length > 0 ? { issues } : { value: value as T };
}
