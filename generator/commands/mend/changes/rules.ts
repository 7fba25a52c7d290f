// Drops the one rule that a value broke. A report holds no data, so a bound cannot be moved instead.
import type { DriftIssue } from "../../../runtime/drift/report-types.js";
import type { SpecNode } from "../../../spec/load/node.js";
import { fieldsOf, nameOf, type Change } from "./change.js";

const BOUNDS =
  /^((min|max)(imum|Length|Items|Properties|Contains)|exclusiveM(in|ax)imum|multipleOf)$/;
const OTHER_RULES = /^(pattern|format|uniqueItems|contains|not|propertyNames)$/;

export function isRule(keyword: string): boolean {
  return BOUNDS.test(keyword) || OTHER_RULES.test(keyword);
}

/** A pattern in another language's syntax was translated, so its text cannot be compared with the report's. */
function isSamePattern(written: unknown, reported: unknown): boolean {
  try {
    return (
      new RegExp(String(written), "u").source ===
      new RegExp(String(reported), "u").source
    );
  } catch {
    return true;
  }
}

/** The keywords of a schema that state the broken rule. */
function keywordsFor(node: SpecNode, { keyword, limit }: DriftIssue): string[] {
  const has = (name: string): boolean =>
    node.get(name).exists &&
    (limit === undefined || node.get(name).text === String(limit));
  if (/imum$/.test(keyword)) {
    const [inclusive, exclusive] = /inimum$/.test(keyword)
      ? (["minimum", "exclusiveMinimum"] as const)
      : (["maximum", "exclusiveMaximum"] as const);
    // Before OpenAPI 3.1, the exclusive keyword is a flag on the other.
    const isFlagged = typeof node.get(exclusive).value === "boolean";
    if (isFlagged && has(inclusive)) return [inclusive, exclusive];
    const isInt32Bound = limit === 2 ** 31 - 1 || limit === -(2 ** 31);
    if (isInt32Bound && node.get("format").value === "int32")
      return [keyword, "format"];
  }
  if (keyword === "pattern" && limit !== undefined) {
    return isSamePattern(node.get(keyword).value, limit) ? [keyword] : [];
  }
  if (keyword === "contains") return [keyword, "minContains", "maxContains"];
  return has(keyword) ? [keyword] : [];
}

export function dropRule(node: SpecNode, issue: DriftIssue): Change[] {
  const keywords = keywordsFor(node, issue).filter(
    (keyword) => node.get(keyword).exists,
  );
  const [first] = keywords;
  if (first === undefined) return [];
  const { text } = node.get(first);
  const rule = text === undefined ? first : `${first}: ${text}`;
  const apply = (): void =>
    keywords.forEach((keyword) => delete fieldsOf(node)[keyword]);
  return [{ node, summary: `${nameOf(node)} is not held to ${rule}`, apply }];
}
