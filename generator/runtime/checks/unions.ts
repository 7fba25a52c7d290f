import { expected, run, walker, type Check } from "./walk.js";

/** How near a value comes to one member, judged one level deep so that nested unions stay cheap. */
function probe(
  check: Check,
  value: unknown,
): { check: Check; faults: string[]; score?: number } {
  const result: ReturnType<typeof probe> = { check, faults: [] };
  run(check, value, {
    enter(_key, member, memberCheck) {
      result.score = (result.score ?? 0) + (run(memberCheck, member) ? 1 : -1);
      return true;
    },
    fault: (expectation) => result.faults.push(expectation),
  });
  return result;
}

/** Reports the issues of the nearest member or, where the value resembles none, what each expects. */
function explain(value: unknown, checks: readonly Check[]): boolean {
  const probes = checks.map((check) => probe(check, value));
  const [nearest] = probes
    .filter(({ score }) => score !== undefined)
    .sort((a, b) => b.score! - a.score!);
  if (nearest) return nearest.check(value);
  return expected(
    [...new Set(probes.flatMap(({ faults }) => faults))].join(" or "),
  );
}

export function anyOf(value: unknown, ...checks: Check[]): boolean {
  if (!walker) return checks.some((check) => check(value));
  const match = checks.find((check) => run(check, value));
  return match ? match(value) : explain(value, checks);
}

export function oneOf(value: unknown, ...checks: Check[]): boolean {
  const [match, rival] = checks.filter((check) => run(check, value));
  if (rival !== undefined)
    return expected(
      "a value that matches exactly one alternative, not several",
    );
  if (!walker) return match !== undefined;
  return match ? match(value) : explain(value, checks);
}
