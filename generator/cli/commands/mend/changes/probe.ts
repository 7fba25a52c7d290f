// A report holds no body to check again. So one is made up that has the reported fault, and little else.
import { isDeepStrictEqual } from "node:util";
import { wireCheck } from "../../../../model/checks/evaluate.js";
import type { Definitions, Schema } from "../../../../model/schema.js";
import type {
  DriftIssue,
  Received,
} from "../../../../runtime/drift/report-types.js";
import { measuredIssuesOf } from "../../measured-issues.js";
import { levelsOf } from "./unions.js";

/** A text that no spec lists, as a value or as a key. */
const UNLISTED = "(any text)";

const STAND_INS: Record<Received, unknown> = {
  undefined: undefined,
  null: null,
  boolean: true,
  number: 0.5,
  string: UNLISTED,
  array: [],
  object: {},
};

/** One of these may give way to another, which refuses the same value. */
const WRONG_VALUE = /^(type|enum|const|not)$/;

function bodyWith(
  issue: DriftIssue,
  schema: Schema,
  definitions: Definitions,
): unknown {
  const levels = levelsOf(schema, issue, definitions);
  return issue.path.reduceRight((member, key, depth) => {
    const { positions } = levels[depth]!;
    const index = key === "*" ? positions : Number(key);
    if (positions !== undefined && index! <= positions)
      return [...Array<null>(index!).fill(null), member];
    const tags = (issue.members ?? []).flatMap((one) =>
      one.depth === depth && "tag" in one ? [[one.property, one.tag]] : [],
    );
    return Object.fromEntries([
      ...tags,
      [key === "*" ? UNLISTED : key, member],
    ]);
  }, issue.value ?? STAND_INS[issue.received]);
}

/** Whether a schema is known to refuse what a report tells of. A body with more in it may fail where this one passes. */
export function stillRefuses(
  schema: Schema,
  issue: DriftIssue,
  definitions: Definitions,
): boolean {
  const body = bodyWith(issue, schema, definitions);
  return measuredIssuesOf(wireCheck(schema, definitions), body).some(
    ({ path, members, keyword, limit }) =>
      isDeepStrictEqual([path, members], [issue.path, issue.members]) &&
      ((keyword === issue.keyword && limit === issue.limit) ||
        (WRONG_VALUE.test(keyword) && WRONG_VALUE.test(issue.keyword))),
  );
}
