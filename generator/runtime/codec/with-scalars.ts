import type { Codec } from "../checks/codec.js";
import { findingsOf } from "../checks/findings.js";
import { replaceScalars } from "../checks/replace.js";
import type { Check } from "../checks/walk.js";
import { asItCame, driftOf } from "../drift/defer.js";
import { keepingDeferred } from "./deferred.js";

/** Sent as it is, such a value might mean something else. A deferred one is what the server itself sent. */
function refuseStrangers(value: unknown, check: Check): void {
  const stranger = findingsOf(check, value, true).find(
    (finding) => finding.isOfScalar && finding.value !== null,
  );
  if (!stranger) return;
  const path = stranger.steps.map(({ key }) => key).join(".");
  throw new TypeError(
    `Expected ${stranger.expectation}${path && `, at ${path}`}`,
  );
}

/** The codec of a value that holds a type from the option `scalars`. */
export function withScalars(check: Check): Codec {
  const encode = (value: unknown): unknown => {
    const plain = asItCame(value);
    if (driftOf(value).length === 0) refuseStrangers(plain, check);
    return keepingDeferred(value, replaceScalars(plain, check));
  };
  return Object.assign((value: unknown) => check(value), { encode });
}
