import type { OperationPlan } from "../plan.js";
import type { Paging } from "../../runtime/mock/pages.js";
import type { RouteFacts } from "../../runtime/mock/routes.js";
import { mockHeadersOf } from "./headers.js";
import type { Recipes } from "./recipes.js";

function pagingOf({ paging }: OperationPlan): Paging | undefined {
  if (!paging) return undefined;
  const { style, items, hasMore } = paging;
  // An answer has no `Link` header, so it is the last page as it is.
  if (style === "link" && !hasMore) return undefined;
  return {
    ...("parameter" in paging && {
      parameter: paging.wireParameter ?? paging.parameter,
    }),
    items,
    ...("next" in paging && { next: paging.next }),
    ...("first" in paging && { first: Number(paging.first) }),
    ...(hasMore && { hasMore }),
  };
}

/** What a mock answers an operation with, beside its responses. */
export function answerFacts(
  operation: OperationPlan,
  recipes: Recipes,
): Pick<RouteFacts, "paging" | "headers"> {
  return {
    paging: pagingOf(operation),
    headers: mockHeadersOf(operation, recipes),
  };
}
