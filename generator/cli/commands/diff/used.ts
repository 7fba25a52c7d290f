import { identityOf } from "../../../model/operation-words.js";
import { narrowPlan } from "../../../plan/narrow.js";
import type { Plan } from "../../../plan/plan.js";
import type { Settings } from "../../../project/options.js";
import { selectUsed } from "../../../project/used/select.js";
import { readUsage } from "../../../project/used/usage.js";
import { pairOperations } from "./operations.js";

/** Both versions of an API, narrowed to what today's code uses of either. So a part that was renamed keeps its counterpart. */
export function usedParts(
  before: Plan,
  after: Plan,
  settings: Settings,
): [Plan, Plan] {
  const usage = readUsage(settings);
  const old = selectUsed(before, usage).selection;
  const now = selectUsed(after, usage).selection;
  const paired = new Set(
    pairOperations(before, after)
      .pairs.filter(([a, b]) => old.hasOperation(a) || now.hasOperation(b))
      .flatMap((pair) => pair.map(identityOf)),
  );
  const ids = new Set(
    [narrowPlan(before, old), narrowPlan(after, now)].flatMap(({ api }) => [
      ...api.definitions.keys(),
    ]),
  );
  const narrowed = (plan: Plan, own: typeof old): Plan =>
    narrowPlan(plan, {
      hasOperation: (one) =>
        own.hasOperation(one) || paired.has(identityOf(one)),
      hasPayload: (one) => old.hasPayload(one) || now.hasPayload(one),
      hasDefinition: (id) => ids.has(id),
    });
  return [narrowed(before, old), narrowed(after, now)];
}
