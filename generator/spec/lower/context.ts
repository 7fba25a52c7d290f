import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Spec } from "../load/spec.js";
import type { SchemaLowering } from "../schema/lowering.js";

/** What every step from the documents to the model needs. */
export interface Context {
  readonly spec: Spec;
  readonly report: Report;
  readonly schemas: SchemaLowering;
}
