import { unlisted } from "./enums.js";
import { brokenRule } from "./walk.js";

/** Text that is the same for values that JSON Schema calls equal. */
export function canonical(value: unknown): string {
  if (typeof value === "string" || value instanceof Date)
    return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${JSON.stringify(key)}:${canonical(member)}`);
  return `{${members.sort().join()}}`;
}

/** As `isOneOf`, for a list with arrays or objects in it. */
export function equalsOneOf(
  value: unknown,
  values: readonly unknown[],
): boolean {
  const text = canonical(value);
  return values.some((other) => canonical(other) === text) || unlisted(values);
}

/** As `isConstant`, for an array or an object. */
export function equalsConstant(value: unknown, constant: unknown): boolean {
  return (
    canonical(value) === canonical(constant) || unlisted([constant], "const")
  );
}

export function uniqueItems(value: readonly unknown[]): boolean {
  if (value.length < 2) return true;
  // Files cannot be compared without reading them.
  const keys = value.map((item) =>
    item instanceof Blob ? item : canonical(item),
  );
  return (
    new Set(keys).size === value.length ||
    brokenRule("an array without duplicates", "uniqueItems")
  );
}
