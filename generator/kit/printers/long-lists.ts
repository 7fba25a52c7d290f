// The compiler compares each item of an array literal with every other, and gives up at about 1,000 (TS2590).
// It does not compare the arguments of a call.
import type { Module } from "../files/module.js";
import { block } from "../text/syntax.js";
import type { ImportSymbol } from "../files/symbols.js";

const MAX_LITERAL_ITEMS = 500;

/** A list of functions or objects that is too long for a literal; `undefined` where a literal will do. */
export function longList(
  items: readonly string[],
  itemType: ImportSymbol,
  module: Module,
): string | undefined {
  if (items.length <= MAX_LITERAL_ITEMS) return undefined;
  const lines = block(items, ",").slice(1, -1);
  return `${module.global("Array")}.of<${module.use(itemType)}>(${lines})`;
}
