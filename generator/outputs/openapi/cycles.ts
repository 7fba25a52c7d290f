import type { Plain } from "./nodes.js";

/** A reference from one component to another, with no object type between them. */
export interface Link {
  readonly owner: string;
  readonly to: string;
  readonly inAllOf: boolean;
  /** The schema that holds the `$ref`. */
  readonly holder: Plain;
}

/**
 * A member of `components` cannot name itself except inside an object type, so each reference that closes
 * such a cycle becomes `unknown`. A child's link to its parent goes first, which keeps the parent's union.
 */
export function cutCycles(links: readonly Link[]): void {
  const outgoing = new Map<string, Link[]>();
  for (const link of links) {
    outgoing.set(link.owner, [...(outgoing.get(link.owner) ?? []), link]);
  }
  const closesCycle = ({ owner, to }: Link): boolean => {
    const reached = new Set([to]);
    for (const name of reached) {
      for (const next of outgoing.get(name) ?? []) {
        if ("$ref" in next.holder) reached.add(next.to);
      }
    }
    return reached.has(owner);
  };
  const toParents = links.filter(({ inAllOf }) => inAllOf);
  for (const link of [...toParents, ...links]) {
    if (closesCycle(link)) delete link.holder.$ref;
  }
}
