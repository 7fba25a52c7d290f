// A Zod schema is built when its module loads, so it must come after those that it is built from.
import {
  appliedWith,
  visitSchema,
  type DefinitionPlan,
  type Plan,
  type Schema,
} from "../../kit/index.js";

/** The ids of definitions that all lead to each other. Most have one member. */
export type Cycle = ReadonlySet<string>;

/** The nodes that are not yet `seen`, each after those that it leads to. A long chain needs no deep stack. */
function postOrder<T>(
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

function referencesIn(root: Schema): string[] {
  const ids: string[] = [];
  visitSchema(root, (schema) => {
    if (schema.kind === "ref") ids.push(schema.id);
  });
  return ids;
}

/** The references that apply to the value itself. They form no cycle. */
export function referencesAt(schema: Schema): string[] {
  return appliedWith(schema).flatMap((part) =>
    part.kind === "ref" ? part.id : [],
  );
}

/** Each id's strongly connected component, by Kosaraju's algorithm. */
function cyclesOf(uses: ReadonlyMap<string, string[]>): Map<string, Cycle> {
  const users = new Map([...uses.keys()].map((id) => [id, [] as string[]]));
  for (const [id, used] of uses) {
    for (const other of used) users.get(other)!.push(id);
  }
  const cycles = new Map<string, Cycle>();
  const seen = new Set<string>();
  for (const root of postOrder(uses.keys(), (id) => uses.get(id)!).reverse()) {
    const ids = postOrder([root], (id) => users.get(id)!, seen);
    const cycle = new Set(ids.sort());
    for (const id of cycle) cycles.set(id, cycle);
  }
  return cycles;
}

/** The definitions in an order in which only a property or an item refers ahead, and only within its cycle. */
export function inBuildOrder(plan: Plan): [DefinitionPlan, Cycle][] {
  const uses = new Map(
    plan.definitions.map(({ id, schema }) => [id, referencesIn(schema)]),
  );
  const cycles = cyclesOf(uses);
  const cycleOf = (id: string): Cycle => cycles.get(id)!;
  const sorted = postOrder([...uses.keys()].map(cycleOf), (cycle) =>
    [...cycle].flatMap((id) => uses.get(id)!).map(cycleOf),
  );
  return postOrder(
    sorted.flatMap((cycle) => [...cycle]),
    (id) => referencesAt(plan.definition(id).schema),
  ).map((id) => [plan.definition(id), cycleOf(id)]);
}
