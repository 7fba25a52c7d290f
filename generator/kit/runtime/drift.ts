import type { DriftMode } from "../../runtime/drift/modes.js";
import type {
  DriftIssue,
  DriftReport,
} from "../../runtime/drift/report-types.js";
import type {
  UnknownNumericTag,
  UnknownTag,
} from "../../runtime/drift/unknown-tag.js";

export interface DriftValues {
  "runtime/drift/defer": typeof import("../../runtime/drift/defer.js");
}

export interface DriftTypes {
  "runtime/drift/modes": { DriftMode: DriftMode };
  "runtime/drift/unknown-tag": {
    UnknownTag: UnknownTag;
    UnknownNumericTag: UnknownNumericTag;
  };
  "runtime/drift/report-types": {
    DriftIssue: DriftIssue;
    DriftReport: DriftReport;
  };
}
