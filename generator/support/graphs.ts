import { append } from "./collections.js";

/** The nodes that are not yet `seen`, each after those that it leads to. A long chain needs no deep stack. */
export function postOrder<T>(
  roots: Iterable<T>,
  next: (node: T) => Iterable<T>,
  seen = new Set<T>(),
): T[] {
  const order: T[] = [];
  const path: T[] = [];
  const pending = [roots[Symbol.iterator]()];
  while (pending.length > 0) {
    const step = pending.at(-1)!.next();
    if (step.done) {
      pending.pop();
      order.push(...path.splice(-1));
    } else if (!seen.has(step.value)) {
      seen.add(step.value);
      path.push(step.value);
      pending.push(next(step.value)[Symbol.iterator]());
    }
  }
  return order;
}

/**
 * The groups of nodes that all lead to each other, by Kosaraju's algorithm. Each comes before those that it leads
 * to, and most have one member.
 */
export function stronglyConnected<T>(
  roots: Iterable<T>,
  next: (node: T) => Iterable<T>,
): T[][] {
  const nodes = postOrder(roots, next).reverse();
  const users = new Map<T, T[]>();
  for (const node of nodes)
    for (const other of next(node)) append(users, other, node);
  const seen = new Set<T>();
  return nodes
    .map((root) => postOrder([root], (node) => users.get(node) ?? [], seen))
    .filter((group) => group.length > 0);
}
