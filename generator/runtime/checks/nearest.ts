import { run, type Check, type Fault, type Key, type Walker } from "./walk.js";

/** How a value fares against one member of a union. */
export interface Trial {
  readonly index: number;
  /** The faults of the value itself, not of its properties or items. */
  readonly faults: readonly Fault[];
  /** Whether the member speaks of any property or item of the value. */
  readonly looksInside: boolean;
  /** The sum of the `POINTS` of its properties or items. */
  readonly score: number;
  /** The wrong types at any depth, which settle a tie. */
  readonly wrongTypes: number;
}

/** How much a property or an item speaks for a member. A wrong one at least has a name that the member knows. */
const POINTS = { fits: 2, breaksRule: 1, wrong: -1, missingOrUndeclared: -2 };

/** Stops at unions, since trying their members in turn would double the work at each level. */
function countWrongTypes(check: Check, value: unknown): number {
  let count = 0;
  run(check, value, {
    isThorough: true,
    stopsAtUnions: true,
    enter(_key, member, memberCheck) {
      memberCheck(member);
      return true;
    },
    fault({ breaksType }) {
      if (breaksType) count++;
    },
  });
  return count;
}

/** A guard passes a plain string or number without telling the walker, so its reads are watched instead. */
function watched(value: unknown, keys: Set<Key>): unknown {
  if (Object.prototype.toString.call(value) !== "[object Object]") return value;
  const object = value as Record<string, unknown>;
  return new Proxy(object, {
    get(_target, key: string) {
      if (Object.hasOwn(object, key) && object[key] !== undefined)
        keys.add(key);
      return object[key];
    },
  });
}

function trialOf(check: Check, value: unknown, index: number): Trial {
  const faults: Fault[] = [];
  const seen = new Set<Key>();
  const scores = new Map<Key, number>();
  let wrongTypes = 0;
  const judge: Walker = {
    isThorough: true,
    enter(key, member, memberCheck, role) {
      seen.add(key);
      if (run(memberCheck, member)) return true;
      const count = countWrongTypes(memberCheck, member);
      wrongTypes += count;
      if (member === undefined || role === "undeclared")
        scores.set(key, POINTS.missingOrUndeclared);
      else scores.set(key, count > 0 ? POINTS.wrong : POINTS.breaksRule);
      return true;
    },
    fault: (fault) => faults.push(fault),
  };
  run(check, watched(value, seen), judge);
  let score = 0;
  for (const key of seen) score += scores.get(key) ?? POINTS.fits;
  return { index, faults, looksInside: seen.size > 0, score, wrongTypes };
}

export function trialsOf(value: unknown, checks: readonly Check[]): Trial[] {
  return checks.map((check, index) => trialOf(check, value, index));
}

/** The best trial among those in which the value as a whole has the member's type. */
export function nearestOf(trials: readonly Trial[]): Trial | undefined {
  return trials
    .filter(({ faults }) => !faults.some((fault) => fault.breaksType))
    .sort((a, b) => b.score - a.score || a.wrongTypes - b.wrongTypes)[0];
}
