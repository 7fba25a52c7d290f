import { run, type Check, type Fault, type Key, type Trail } from "./walk.js";

/** A fault, with all that is known of where it is. The root has no steps. */
export interface Finding extends Fault, Trail {
  readonly value: unknown;
}

/** A quick search stops at this many. */
const MAX_FINDINGS = 100;

/** A fault of a value as a whole. */
export function rootFinding(
  expectation: string,
  keyword: string,
  value?: unknown,
): Finding {
  const breaksType = true;
  return { keyword, expectation, breaksType, value, steps: [], choices: [] };
}

function search(check: Check, root: unknown, isThorough: boolean): Finding[] {
  const findings: Finding[] = [];
  const trail: Trail = { steps: [], choices: [] };
  const { steps, choices } = trail;
  /** The keys that are `null` and that some part of the schema requires, by their object. */
  const requiredNulls = new Map<unknown, Key[]>();
  let value = root;

  run(check, root, {
    isThorough,
    trail,
    enter(key, member, memberCheck, role) {
      if (member === null && role === "required")
        requiredNulls.set(value, [...(requiredNulls.get(value) ?? []), key]);
      const isFull = !isThorough && findings.length >= MAX_FINDINGS;
      if (isFull || run(memberCheck, member)) return true;
      const holder = value as object;
      steps.push({ holder, key, role });
      const choicesBefore = choices.length;
      value = member;
      memberCheck(member);
      value = holder;
      choices.length = choicesBefore;
      steps.pop();
      // Going on finds the other members' faults.
      return true;
    },
    fault(fault) {
      findings.push({
        value,
        steps: [...steps],
        choices: [...choices],
        ...fault,
      });
    },
  });
  // One part of an `allOf` may require a property that is optional in the part that finds the fault.
  for (const { steps } of findings) {
    const step = steps.at(-1);
    if (step && requiredNulls.get(step.holder)?.includes(step.key))
      step.role = "required";
  }
  return findings;
}

/**
 * Why a value fails a check; empty where it passes, which costs one run of the check. A quick search gives the first
 * fault of each member. A thorough one gives all, and looks at everything that a program could read.
 */
export function findingsOf(
  check: Check,
  value: unknown,
  isThorough = false,
): Finding[] {
  try {
    return run(check, value) ? [] : search(check, value, isThorough);
  } catch (error) {
    // Firefox throws an InternalError where the others throw a RangeError.
    const isOverflow = /^(?:Range|Internal)Error/.test(String(error));
    if (!isOverflow) throw error;
    return [rootFinding("less deep nesting", "maxDepth", value)];
  }
}
