import {
  run,
  type Check,
  type Choice,
  type Fault,
  type Key,
  type Role,
} from "./walk.js";

/** One step from an object or an array to a member. */
export interface Step {
  readonly holder: object;
  readonly key: Key;
  role: Role;
}

/** A fault, with all that is known of where it is. */
export interface Finding extends Fault {
  readonly value: unknown;
  /** The way to the value. It is empty for the root. */
  readonly steps: readonly Step[];
  /** The members of unions that were taken on the way. `depth` counts the steps to each union. */
  readonly choices: readonly (Choice & { readonly depth: number })[];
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
  const steps: Step[] = [];
  const choices: Choice[] = [];
  /** For each step, how many choices had been made before it. */
  const choicesBefore: number[] = [];
  /** The keys that are `null` and that some part of the schema requires, by their object. */
  const requiredNulls = new Map<unknown, Key[]>();
  let value = root;

  const depthOf = (index: number): number =>
    choicesBefore.filter((count) => count <= index).length;

  run(check, root, {
    isThorough,
    choices,
    enter(key, member, memberCheck, role) {
      if (member === null && role === "required")
        requiredNulls.set(value, [...(requiredNulls.get(value) ?? []), key]);
      const isFull = !isThorough && findings.length >= MAX_FINDINGS;
      if (isFull || run(memberCheck, member)) return true;
      const holder = value as object;
      steps.push({ holder, key, role });
      choicesBefore.push(choices.length);
      value = member;
      memberCheck(member);
      value = holder;
      choices.length = choicesBefore.pop()!;
      steps.pop();
      // Going on finds the other members' faults.
      return true;
    },
    fault(fault) {
      findings.push({
        ...fault,
        value,
        steps: [...steps],
        choices: choices.map((choice, index) => ({
          ...choice,
          depth: depthOf(index),
        })),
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
