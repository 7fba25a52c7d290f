import { expected } from "./walk.js";

/** Text that is the same for values that JSON Schema calls equal. */
export function canonical(value: unknown): string {
  if (typeof value === "string" || value instanceof Date)
    return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map(canonical).join()}]`;
  const members = Object.entries(value).map(
    ([key, member]) => `${JSON.stringify(key)}:${canonical(member)}`,
  );
  return `{${members.sort().join()}}`;
}

/** As `isOneOf`, for a list with arrays or objects in it. */
export function equalsOneOf(
  value: unknown,
  values: readonly unknown[],
): boolean {
  const texts = values.map(canonical);
  return texts.includes(canonical(value)) || expected(texts.join(" or "));
}

export function uniqueItems(value: readonly unknown[]): boolean {
  // Files cannot be compared without reading them.
  const keys = value.map((item) =>
    item instanceof Blob ? item : canonical(item),
  );
  return (
    new Set(keys).size === value.length ||
    expected("an array without duplicates")
  );
}
