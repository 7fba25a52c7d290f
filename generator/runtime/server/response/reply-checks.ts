import { findingsOf, type Finding } from "../../checks/findings.js";
import {
  issueOf,
  issuesOf,
  type Check,
  type Issue,
} from "../../checks/issues.js";
import { isContainer } from "../redaction.js";

const KIND_KEYWORDS = ["type", "enum", "const"];

/** Nothing says which members to keep of a list or an object that is of the wrong kind, or fits no member of a union. */
function mayLeak({ value, keyword, steps, choices }: Finding): boolean {
  const holdsMembers = isContainer(value);
  if (holdsMembers && KIND_KEYWORDS.includes(keyword)) return true;
  return choices.some(
    (choice) =>
      "index" in choice && (holdsMembers || choice.depth < steps.length),
  );
}

/** Why a redacted value may not be sent. Without `validates`, it is only that it may still hold a secret. */
export function sentIssues(
  check: Check,
  sent: unknown,
  validates: boolean,
): Issue[] {
  return validates
    ? issuesOf(check, sent)
    : findingsOf(check, sent, true).filter(mayLeak).map(issueOf);
}
