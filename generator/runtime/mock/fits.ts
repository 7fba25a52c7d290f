import { equalsOneOf } from "../checks/equality.js";
import { multipleOf } from "../checks/numbers.js";
import type { Constraints, Keywords, ValueType } from "./recipe.js";

export function fitsText(keywords: Keywords, text: string): boolean {
  const { length } = [...text];
  return (
    length >= (keywords.minLength ?? 0) &&
    length <= (keywords.maxLength ?? Infinity) &&
    (keywords.pattern?.test(text) ?? true)
  );
}

export function fitsNumber(keywords: Keywords, value: number): boolean {
  return (
    value >= (keywords.minimum ?? -Infinity) &&
    value <= (keywords.maximum ?? Infinity) &&
    value > (keywords.exclusiveMinimum ?? -Infinity) &&
    value < (keywords.exclusiveMaximum ?? Infinity) &&
    (!keywords.multipleOf || multipleOf(value, keywords.multipleOf))
  );
}

function fitsKeywords(keywords: Keywords, value: unknown): boolean {
  const listed = keywords.enum;
  if (listed && !listed.includes(value) && !equalsOneOf(value, listed)) {
    return false;
  }
  // Only its check knows a scalar of the user's.
  if (typeof (keywords.as ?? "") !== "string") return true;
  if (keywords.as) return typeof value === "bigint" || value instanceof Date;
  const allows = (type: ValueType): boolean =>
    keywords.type === undefined || keywords.type === type;
  switch (typeof value) {
    case "string":
      return allows("string") && fitsText(keywords, value);
    case "number":
    case "bigint": {
      const number = Number(value);
      const hasType =
        allows("number") || (allows("integer") && Number.isInteger(number));
      return hasType && fitsNumber(keywords, number);
    }
    case "boolean":
      return allows("boolean");
    default:
      if (value === null) return allows("null");
      if (value instanceof Date) return allows("string");
      return allows(Array.isArray(value) ? "array" : "object");
  }
}

/** Whether a finished value suits the constraints, as far as can be told without looking at its members. */
export function fits(constraints: Constraints, value: unknown): boolean {
  return constraints.every((keywords) => fitsKeywords(keywords, value));
}
