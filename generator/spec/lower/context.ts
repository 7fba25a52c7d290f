import type { ApiResponse, Parameter } from "../../model/api.js";
import type { ReadSettings } from "../../project/options.js";
import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Spec } from "../load/spec.js";
import { SchemaLowering } from "../schema/lowering.js";

/** What every step from the documents to the model needs. */
export interface Context {
  readonly spec: Spec;
  readonly report: Report;
  readonly schemas: SchemaLowering;
  /** What has been lowered, for `lowerOnce`. */
  readonly parameters: Map<unknown, Parameter>;
  readonly failures: Map<unknown, Omit<ApiResponse, "status">>;
}

export function contextOf(
  spec: Spec,
  settings: ReadSettings,
  report: Report,
): Context {
  const schemas = new SchemaLowering(spec, settings, report);
  return { spec, report, schemas, parameters: new Map(), failures: new Map() };
}

/** A context with definitions of its own, in which nothing is reported. A broken reference is warned of as an unused one. */
export function apartFrom({ spec, schemas }: Context): Context {
  const lenient: Spec = {
    root: spec.root,
    version: spec.version,
    follow: (reference) => spec.peek(reference),
    peek: (reference) => spec.peek(reference),
    nodeAt: (at) => spec.nodeAt(at),
    locate: (at) => spec.locate(at),
    isOverlaid: (node) => spec.isOverlaid(node),
    resourceOf: (node) => spec.resourceOf(node),
    dynamicAnchors: (resource) => spec.dynamicAnchors(resource),
  };
  return contextOf(lenient, schemas.settings, () => {});
}
