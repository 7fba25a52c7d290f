import { run, walker, type Check } from "./walk.js";

/** Runs a check that no TypeScript type states, so that whatever it finds is only a broken rule. */
export function asRule(check: Check, value: unknown): boolean {
  const outer = walker;
  if (!outer) return check(value);
  const passes = run(check, value, {
    ...outer,
    fault: (fault) => outer.fault({ ...fault, breaksType: false }),
  });
  return passes || outer.isThorough === true;
}
