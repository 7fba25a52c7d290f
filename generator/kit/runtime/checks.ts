export interface CheckValues {
  "runtime/checks/revive": typeof import("../../runtime/checks/revive.js");
  "runtime/checks/standard-schema": typeof import("../../runtime/checks/standard-schema.js");
}
