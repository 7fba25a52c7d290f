// Runs a guard as a check of Zod 4, for what Zod has no rule for. It imports nothing from Zod.
import { findingsOf, type Finding } from "./findings.js";
import { issueOf } from "./issues.js";
import type { Check } from "./walk.js";

interface ZodIssue {
  readonly path?: readonly PropertyKey[] | undefined;
}

type ZodCheck = (parsed: { value: unknown; issues: ZodIssue[] }) => void;

/** Where Zod has a code for a fault, its locale or the caller's error map finds the words. */
function inZodTerms(finding: Finding): object {
  const { keyword, limit, message } = issueOf(finding);
  if (keyword === "required")
    return { code: "invalid_type", expected: "a value" };
  if (keyword === "format") return { code: "invalid_format", format: limit };
  if (keyword === "multipleOf")
    return { code: "not_multiple_of", divisor: limit };
  return { code: "custom", message, params: { keyword, limit } };
}

function zodCheck(check: Check, hasItsType: boolean): ZodCheck {
  return ({ value, issues }) => {
    const reported = new Set(issues.map(({ path }) => path?.join("/") ?? ""));
    for (const finding of findingsOf(check, value)) {
      const { path } = issueOf(finding);
      // A check of a whole object finds Zod's own faults again.
      if (reported.has(path.join("/"))) continue;
      const issue = {
        ...inZodTerms(finding),
        path: [...path],
        input: finding.value,
        continue: hasItsType,
      };
      issues.push(issue);
    }
  };
}

/** A further rule for a value whose type Zod has checked. */
export function rule(check: Check): ZodCheck {
  return zodCheck(check, true);
}

/** The only check of a value. Later refinements do not see one that fails it. */
export function typeRule(check: Check): ZodCheck {
  return zodCheck(check, false);
}
