// The keywords that constrain values without shaping a type.
import type { Schema } from "../../../../model/schema.js";
import { HARMLESS, INCOMPATIBLE, NARROWED, WIDENED } from "../change.js";
import { pairBy } from "../pairing.js";
import { insideRule, note, trial, type Cursor } from "./cursor.js";

const UNCLASSIFIED = "changed in a way that cannot be shown to be safe";

/** For a schema, such as an `if`, in which any change may both allow new values and refuse old ones. */
export function compareUnclassified(
  before: Schema,
  after: Schema,
  cursor: Cursor,
): void {
  const { differences, links } = trial(cursor, (at) =>
    at.compare(before, after, at),
  );
  if (differences.length + links.length > 0) {
    note(cursor, INCOMPATIBLE, UNCLASSIFIED);
  }
}

function compareNegated(before: Schema, after: Schema, cursor: Cursor): void {
  const { differences, links } = trial(cursor, (at) =>
    at.compare(before, after, at),
  );
  if (links.length > 0) note(cursor, INCOMPATIBLE, UNCLASSIFIED);
  for (const { impact, field, bases, message } of differences) {
    const reversed = { request: impact.response, response: impact.request };
    note({ ...cursor, field, bases }, reversed, message);
  }
}

function keywordOf(rule: Schema): string {
  if (rule.kind === "unevaluated") {
    return rule.of === "object" ? "unevaluatedProperties" : "unevaluatedItems";
  }
  if (rule.kind === "conditional") return "if";
  return rule.kind === "not" ? "not" : "anyOf";
}

export function compareRules(
  before: readonly Schema[],
  after: readonly Schema[],
  cursor: Cursor,
): void {
  const { versions, compare } = cursor;
  const at = (rule: Schema): Cursor => insideRule(cursor, keywordOf(rule));
  const { pairs, removed, added } = pairBy(
    before,
    after,
    (rule, side) => versions.fingerprint(rule, side),
    (rule, side) =>
      rule.kind === "conditional"
        ? versions.fingerprint(rule.if, side)
        : undefined,
    keywordOf,
  );
  for (const rule of added) note(at(rule), NARROWED, "was added");
  for (const rule of removed) {
    const onlyKeys = rule.kind === "unevaluated" && rule.of === "object";
    note(at(rule), onlyKeys ? HARMLESS : WIDENED, "was removed");
  }
  for (const [old, rule] of pairs) {
    if (old.kind === "not" && rule.kind === "not") {
      compareNegated(old.schema, rule.schema, at(rule));
    } else if (old.kind === "conditional" && rule.kind === "conditional") {
      compareUnclassified(old.if, rule.if, at(rule));
      compare(old.then, rule.then, insideRule(cursor, "then"));
      compare(old.else, rule.else, insideRule(cursor, "else"));
    } else if (old.kind === "unevaluated" && rule.kind === "unevaluated") {
      // What counts as evaluated follows from the sibling keywords, which are compared in their own right.
      compare(old.schema, rule.schema, at(rule));
    } else {
      compare(old, rule, at(rule));
    }
  }
}
