// Loosens the one rule that a value broke. A bound moves where the evidence shows how far; any other rule goes.
import type { SpecNode } from "../../../../spec/load/node.js";
import { isBound, type MeasuredIssue } from "../../measured-issues.js";
import { excessOf } from "../sightings.js";
import { fieldsOf, nameOf, type Change } from "./change.js";

const OTHER_RULES =
  /^(multipleOf|pattern|format|uniqueItems|contains|m(in|ax)Contains|not|propertyNames)$/;

export function isRule(keyword: string): boolean {
  return isBound(keyword) || OTHER_RULES.test(keyword);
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
function keywordsFor(
  node: SpecNode,
  { keyword, limit }: MeasuredIssue,
): string[] {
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

/** The bound that just takes what was seen, where one is known that says anything. */
function movedBound({
  keyword,
  reach,
}: MeasuredIssue): [string, number] | undefined {
  if (typeof reach !== "number" || Math.abs(reach) > Number.MAX_SAFE_INTEGER)
    return undefined;
  if (keyword.endsWith("imum"))
    return [keyword.endsWith("inimum") ? "minimum" : "maximum", reach];
  return reach > 0 ? [keyword, reach] : undefined;
}

export function isRoundedInteger({ keyword, limit }: MeasuredIssue): boolean {
  return keyword === "format" && limit === "int64";
}

/** Only an integer with a format of 64 bits can be a `bigint`. */
function widenInteger(node: SpecNode): Change[] {
  const isInteger = [node.get("type").value].flat().includes("integer");
  if (!isInteger || /^u?int64$/.test(node.get("format").text ?? "")) return [];
  const summary = `${nameOf(node)} is an int64, which int64: "bigint" reads exactly`;
  const apply = (): void => {
    fieldsOf(node)["format"] = "int64";
  };
  return [{ node, summary, apply }];
}

export function loosenRule(node: SpecNode, issue: MeasuredIssue): Change[] {
  if (isRoundedInteger(issue)) return widenInteger(node);
  const keywords = keywordsFor(node, issue).filter(
    (keyword) => node.get(keyword).exists,
  );
  const [first] = keywords;
  if (first === undefined) return [];
  const { text } = node.get(first);
  const name = text === undefined ? first : `${first}: ${text}`;
  // The bounds of `format: int32` are not written, so they cannot move.
  const moved = first === "format" ? undefined : movedBound(issue);
  const apply = (): void => {
    const schema = fieldsOf(node);
    for (const keyword of keywords) delete schema[keyword];
    if (moved) schema[moved[0]] = moved[1];
  };
  const summary = moved
    ? `${nameOf(node)} is held to ${moved.join(": ")}, not ${issue.keyword}: ${issue.limit}`
    : `${nameOf(node)} is not held to ${name}`;
  return [{ node, summary, rule: { name, excess: excessOf(issue) }, apply }];
}
