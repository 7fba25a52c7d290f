import { nearestOf, trialsOf, type Trial } from "./nearest.js";
import {
  brokenRule,
  choose,
  inResponse,
  run,
  walker,
  wrongType,
  type Check,
} from "./walk.js";

/** One fault that says what each member expects. Its keyword is that of the closest miss. */
function matchesNone(
  value: unknown,
  trials: readonly Trial[],
  keyword: string,
): false {
  const faults = trials.flatMap((trial) => trial.faults.slice(0, 1));
  const expectations = new Set(faults.map((fault) => fault.expectation));
  const expectation = [...expectations].join(" or ");
  const isNewValue = faults.some(({ listed }) =>
    listed?.some((other) => typeof other === typeof value && other !== null),
  );
  if (isNewValue) return wrongType(expectation, "enum");
  const isOtherType = faults.every(
    (fault) => fault.keyword === "type" || fault.listed,
  );
  return wrongType(expectation, isOtherType ? "type" : keyword);
}

/** Reports the faults against the nearest member or, where the value resembles none, what each expects. */
function explain(value: unknown, checks: Check[], keyword: string): boolean {
  if (walker?.stopsAtUnions) return wrongType("a member", keyword);
  const trials = trialsOf(value, checks);
  const nearest = nearestOf(trials);
  if (!nearest || !(nearest.looksInside || walker?.isThorough))
    return matchesNone(value, trials, keyword);
  choose({ index: nearest.index });
  return checks[nearest.index]!(value);
}

/** The first member that a value fits, from this position on. No walker hears of the trials. */
function firstMatch(
  value: unknown,
  checks: Check[],
  start = 0,
): Check | undefined {
  for (let index = start; index < checks.length; index++) {
    const check = checks[index]!;
    if (walker ? run(check, value) : check(value)) return check;
  }
  return undefined;
}

function atLeastOne(value: unknown, checks: Check[], keyword: string): boolean {
  const match = firstMatch(value, checks);
  if (!walker) return match !== undefined;
  return match ? match(value) : explain(value, checks, keyword);
}

export function anyOf(value: unknown, ...checks: Check[]): boolean {
  return atLeastOne(value, checks, "anyOf");
}

/** A response may match several members: it has its type either way, and specs often write `oneOf` for `anyOf`. */
export function oneOf(value: unknown, ...checks: Check[]): boolean {
  if (inResponse) return atLeastOne(value, checks, "oneOf");
  const match = firstMatch(value, checks);
  if (match && firstMatch(value, checks, checks.indexOf(match) + 1)) {
    return brokenRule(
      "a value that matches exactly one alternative, not several",
      "oneOf",
    );
  }
  if (!walker) return match !== undefined;
  return match ? match(value) : explain(value, checks, "oneOf");
}
