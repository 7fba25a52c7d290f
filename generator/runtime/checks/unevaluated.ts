import { isNothing } from "./checks.js";
import { asRule } from "./rules.js";
import { at, brokenRule, run, type Check, type Key } from "./walk.js";

/** Where the whole value passes `when`, the members whose key passes `keys`, or whose value passes `items`. */
type Evaluation = readonly [when: Check, keys: Check, items?: Check];

/** Checks the properties or items that no evaluation covers. */
export function unevaluated(
  value: unknown,
  check: Check,
  ...evaluations: Evaluation[]
): boolean {
  const active = evaluations.filter(([when]) => run(when, value));
  const isEvaluated = (key: Key, member: unknown): boolean =>
    active.some(
      ([, keys, items]) =>
        run(keys, key) || (items !== undefined && run(items, member)),
    );
  const isList = Array.isArray(value);
  const members: [Key, unknown][] = isList
    ? [...value.entries()]
    : Object.entries(value as object).filter(([, v]) => v !== undefined);
  const isClosed = check === isNothing;
  const keyword = isList ? "unevaluatedItems" : "unevaluatedProperties";
  const checkMember: Check = (member) =>
    isClosed ? brokenRule("no value here", keyword) : asRule(check, member);
  const role = isClosed && !isList ? "undeclared" : "entry";
  return members.every(
    ([key, member]) =>
      isEvaluated(key, member) || at(key, member, checkMember, role),
  );
}
