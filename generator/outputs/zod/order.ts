// A Zod schema is built when its module loads, so it must come after those that it is built from.
import {
  appliedWith,
  postOrder,
  stronglyConnected,
  visitSchema,
  type DefinitionPlan,
  type Plan,
  type Schema,
} from "../../kit/index.js";

/** The ids of definitions that all lead to each other. Most have one member. */
export type Cycle = ReadonlySet<string>;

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

/** The definitions in an order in which only a property or an item refers ahead, and only within its cycle. */
export function inBuildOrder(plan: Plan): [DefinitionPlan, Cycle][] {
  const uses = new Map(
    plan.definitions.map(({ id, schema }) => [id, referencesIn(schema)]),
  );
  const cycles = new Map<string, Cycle>();
  for (const ids of stronglyConnected(uses.keys(), (id) => uses.get(id)!)) {
    const cycle = new Set(ids.sort());
    for (const id of cycle) cycles.set(id, cycle);
  }
  const cycleOf = (id: string): Cycle => cycles.get(id)!;
  const sorted = postOrder([...uses.keys()].map(cycleOf), (cycle) =>
    [...cycle].flatMap((id) => uses.get(id)!).map(cycleOf),
  );
  return postOrder(
    sorted.flatMap((cycle) => [...cycle]),
    (id) => referencesAt(plan.definition(id).schema),
  ).map((id) => [plan.definition(id), cycleOf(id)]);
}
