import type { PerApplicator } from "../../../../model/keywords.js";
import {
  itemOf,
  schemasOfKind,
  type Alternative,
} from "../../../../model/alternatives.js";
import { NARROWED, WIDENED } from "../change.js";
import { pairBy } from "../pairing.js";
import {
  insideItems,
  insideRule,
  note,
  type Comparer,
  type Cursor,
} from "./cursor.js";
import { compareMatchCounts } from "./keywords.js";
import { compareUnclassified } from "./rules.js";

function compareItems(
  alternatives: readonly Alternative[],
  cursor: Cursor,
): void {
  const length = prefixLength(alternatives);
  const [from, to] = alternatives.map((alternative) =>
    itemOf(alternative, length),
  );
  cursor.compare(from!, to!, insideItems(cursor, "[]"));
}

function prefixLength(alternatives: readonly Alternative[]): number {
  const arrays = alternatives.flatMap((alternative) =>
    schemasOfKind(alternative, "array"),
  );
  return Math.max(0, ...arrays.map(({ prefix }) => prefix.length));
}

function comparePrefix(
  alternatives: readonly Alternative[],
  cursor: Cursor,
): void {
  for (let index = 0; index < prefixLength(alternatives); index++) {
    const [from, to] = alternatives.map((alternative) =>
      itemOf(alternative, index),
    );
    cursor.compare(from!, to!, insideItems(cursor, `[${index}]`));
  }
}

function compareContains(
  alternatives: readonly Alternative[],
  cursor: Cursor,
): void {
  const [before, after] = alternatives.map((alternative) =>
    schemasOfKind(alternative, "array").flatMap(
      (array) => array.contains ?? [],
    ),
  );
  const { pairs, removed, added } = pairBy(before!, after!, () => true);
  const at = insideRule(cursor, "contains");
  if (removed.length > 0) note(at, WIDENED, "was removed");
  if (added.length > 0) note(at, NARROWED, "was added");
  for (const pair of pairs) {
    compareMatchCounts(pair, cursor);
    // With an upper limit, a schema that matches more items can refuse more arrays.
    const capped = pair.some(({ max }) => max !== undefined);
    const compare = capped ? compareUnclassified : cursor.compare;
    compare(pair[0].schema, pair[1].schema, at);
  }
}

export const ARRAY_COMPARERS: PerApplicator<"array", Comparer> = {
  prefix: comparePrefix,
  items: compareItems,
  contains: compareContains,
};
