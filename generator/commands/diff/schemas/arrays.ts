import { itemOf, partsOf, type Shape } from "../../../model/alternatives.js";
import { NARROWED, WIDENED } from "../change.js";
import { pairBy } from "../pairing.js";
import { inside, insideRule, note, type Cursor } from "./cursor.js";
import { compareCounts } from "./limits.js";
import { compareUnclassified } from "./rules.js";

export function compareArrays(shapes: readonly Shape[], cursor: Cursor): void {
  const sides = shapes.map((shape) => partsOf(shape, "array"));
  const length = Math.max(0, ...sides.flat().map((part) => part.prefix.length));
  for (let index = 0; index <= length; index++) {
    const [from, to] = shapes.map((shape) => itemOf(shape, index));
    const step = index < length ? `[${index}]` : "[]";
    cursor.compare(from!, to!, inside(cursor, step));
  }
  compareCounts("Items", sides, cursor);

  const [wasUnique, isUnique] = sides.map((parts) =>
    parts.some((part) => part.unique),
  );
  if (!wasUnique && isUnique) note(cursor, NARROWED, "may not repeat an item");
  if (wasUnique && !isUnique) note(cursor, WIDENED, "may now repeat an item");

  const [before, after] = sides.map((parts) =>
    parts.flatMap((part) => part.contains ?? []),
  );
  const { pairs, removed, added } = pairBy(before!, after!, () => true);
  const at = insideRule(cursor, "contains");
  if (removed.length > 0) note(at, WIDENED, "was removed");
  if (added.length > 0) note(at, NARROWED, "was added");
  for (const pair of pairs) {
    const counts = pair.map(({ min, max }) => [
      { minContains: min, maxContains: max },
    ]);
    compareCounts("Contains", counts, cursor);
    // With an upper limit, a schema that matches more items can refuse more arrays.
    const capped = pair.some(({ max }) => max !== undefined);
    const compare = capped ? compareUnclassified : cursor.compare;
    compare(pair[0].schema, pair[1].schema, at);
  }
}
