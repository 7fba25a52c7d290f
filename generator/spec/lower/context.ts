import type { Report } from "../../diagnostics/diagnostic.js";
import type { Spec } from "../load/spec.js";
import type { SchemaLowering } from "../schema/lowering.js";

/** What every part of lowering works with. */
export interface Context {
  readonly spec: Spec;
  readonly report: Report;
  readonly schemas: SchemaLowering;
}
