import type { Report } from "../../support/diagnostics/diagnostic.js";
import type { Spec } from "../load/spec.js";
import { SchemaLowering } from "../schema/lowering.js";

/** What every step from the documents to the model needs. */
export interface Context {
  readonly spec: Spec;
  readonly report: Report;
  readonly schemas: SchemaLowering;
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
  const report = (): void => {};
  return {
    spec: lenient,
    report,
    schemas: new SchemaLowering(lenient, schemas.settings, report),
  };
}
