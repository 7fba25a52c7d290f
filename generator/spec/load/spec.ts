import type { SourcePosition } from "../../support/diagnostics/findings.js";
import type { Location } from "../../support/diagnostics/location.js";
import type { SpecNode } from "./node.js";

export type Version = "2.0" | "3.0" | "3.1" | "3.2";

/** A spec with its overlays applied, and the documents that it refers to. */
export interface Spec {
  readonly root: SpecNode;
  readonly version: Version;
  /**
   * The target of a reference, given the node of its text: the value of a `$ref`, a `$dynamicRef` or a
   * discriminator's mapping. It takes one step, and heeds `$id` and anchors. A reference that leads nowhere
   * is reported as an error.
   */
  follow(reference: SpecNode): SpecNode | undefined;
  /** As `follow`, for a reference that the output can do without: it reports no error. */
  peek(reference: SpecNode): SpecNode | undefined;
  /** The node at a location that the model holds. */
  nodeAt(at: Location): SpecNode;
  /** Where a node was written: in the spec, in a file that it refers to, or in an overlay. */
  locate(at: Location): SourcePosition;
  /** Whether an overlay wrote this node or a part of it. */
  isOverlaid(node: SpecNode): boolean;
  /** The nearest schema around a node, itself included, that has an `$id`; else the root of its document. */
  resourceOf(node: SpecNode): SpecNode;
  /** The schemas of a resource that have a `$dynamicAnchor`, by its name. */
  dynamicAnchors(resource: SpecNode): ReadonlyMap<string, SpecNode>;
}
