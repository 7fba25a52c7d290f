import type { OperationPlan } from "../plan/plan.js";
import type { Paging, Route } from "../runtime/mock/routes.js";
import { basesOf } from "./bases.js";

function pagingOf({ paging }: OperationPlan): Paging | undefined {
  // An answer has no `Link` header, so it is the last page as it is.
  if (!paging || paging.style === "link") return undefined;
  const { parameter, items } = paging;
  return paging.style === "cursor"
    ? { parameter, items, next: paging.next }
    : { parameter, items, first: Number(paging.first) };
}

/** What a route holds beside its responses, where the operation has any of it. */
export function routeFacts(
  operation: OperationPlan,
): Pick<Route, "bases" | "paging"> {
  const bases = basesOf(operation.servers);
  const paging = pagingOf(operation);
  return { ...(bases.length > 0 && { bases }), ...(paging && { paging }) };
}
