import type { ArraySchema, Schema } from "./schema.js";
import { childrenOf } from "./walk.js";

/** An array of a fixed length up to this is a tuple. */
const MAX_TUPLE_LENGTH = 8;

/** Whether a schema's type spells out an object, which a tuple would repeat for each position. */
function spellsOutObject(schema: Schema): boolean {
  if (schema.kind === "not" || schema.kind === "unevaluated") return false;
  if (schema.kind === "conditional") {
    const branches = [schema.then, schema.else];
    const isTyped = branches.every(({ kind }) => kind !== "unknown");
    return isTyped && branches.some(spellsOutObject);
  }
  if (schema.kind === "object" && schema.properties.length > 0) return true;
  return childrenOf(schema).some(spellsOutObject);
}

/** The number of positions in an array's type, where that type is a tuple. */
export function tupleLengthOf({
  prefix,
  items,
  minItems = 0,
  maxItems = Infinity,
}: ArraySchema): number | undefined {
  const isFixed =
    minItems === maxItems &&
    maxItems <= MAX_TUPLE_LENGTH &&
    (maxItems <= prefix.length || !spellsOutObject(items));
  if (isFixed || maxItems === 0) return maxItems;
  return prefix.length > 0 ? Math.min(prefix.length, maxItems) : undefined;
}
