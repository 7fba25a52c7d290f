import type { Operation, Payload } from "../model/api.js";
import { usedSchemas } from "../model/uses.js";
import { reachable } from "../model/inventory.js";
import type { Plan } from "./plan.js";

/** The parts of an API that are wanted for their own sake. */
export interface Selection {
  hasOperation(operation: Operation): boolean;
  hasPayload(payload: Payload): boolean;
  hasDefinition(id: string): boolean;
}

/** The plan with only these parts, and the definitions that they need. Names and files stay those of the whole. */
export function narrowPlan(plan: Plan, selection: Selection): Plan {
  const { definitions } = plan.api;
  const api = {
    ...plan.api,
    operations: plan.api.operations.filter(selection.hasOperation),
    payloads: plan.api.payloads.filter(selection.hasPayload),
  };
  const named = [...definitions.keys()]
    .filter(selection.hasDefinition)
    .map((id) => ({ kind: "ref", id }) as const);
  const ids = reachable([...usedSchemas(api), ...named], definitions);
  // A Standard Schema describes its input with the JSON Schema of the request's shape.
  const inputs = [...definitions.values()]
    .filter(
      ({ inputOf }) =>
        plan.settings.jsonSchemas && inputOf !== undefined && ids.has(inputOf),
    )
    .map(({ id }) => ({ kind: "ref", id }) as const);
  for (const id of reachable(inputs, definitions)) ids.add(id);
  return {
    ...plan,
    api: {
      ...api,
      definitions: new Map([...definitions].filter(([id]) => ids.has(id))),
    },
    operations: plan.operations.filter(selection.hasOperation),
    omitted: plan.operations.filter((one) => !selection.hasOperation(one)),
    definitions: plan.definitions.filter(({ id }) => ids.has(id)),
  };
}
