/**
 * What a call does with an answer that departs from the spec.
 * - `"reject"` fails it.
 * - `"defer"` delivers it, and a property that lacks its type throws when it is read.
 * - `"pass"` delivers it as it was parsed, so its type may be wrong.
 */
export type DriftMode = "reject" | "defer" | "pass";
