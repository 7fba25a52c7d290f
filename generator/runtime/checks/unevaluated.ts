import { at, run, type Check, type Key } from "./walk.js";

/** Where the whole value passes `when`, the members whose key passes `keys`, or whose value passes `items`. */
type Evaluation = readonly [when: Check, keys: Check, items?: Check];

/** Checks the properties or items that no evaluation covers. */
export function unevaluated(
  value: unknown,
  check: Check,
  ...evaluations: Evaluation[]
): boolean {
  const active = evaluations.filter(([when]) => run(when, value));
  const members: [Key, unknown][] = Array.isArray(value)
    ? [...value.entries()]
    : Object.entries(value as object);
  return members.every(
    ([key, member]) =>
      active.some(
        ([, keys, items]) =>
          run(keys, key) || (items !== undefined && run(items, member)),
      ) || at(key, member, check),
  );
}
