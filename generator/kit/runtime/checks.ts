export interface CheckValues {
  "runtime/checks/linear-time": typeof import("../../runtime/checks/linear-time.js");
  "runtime/checks/parse-json": typeof import("../../runtime/checks/parse-json.js");
  "runtime/checks/revive": typeof import("../../runtime/checks/revive.js");
  "runtime/checks/standard-schema": typeof import("../../runtime/checks/standard-schema.js");
  "runtime/checks/zod-rule": typeof import("../../runtime/checks/zod-rule.js");
}

export interface CheckTypes {
  "runtime/checks/checks": { Unchecked: unknown };
  "runtime/checks/issues": {
    Issue: import("../../runtime/checks/issues.js").Issue;
    Check: import("../../runtime/checks/issues.js").Check;
  };
}
