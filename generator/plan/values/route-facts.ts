import { specialVariables } from "../wire/routing.js";
import type { OperationPlan } from "../plan.js";
import type { Paging } from "../../runtime/mock/pages.js";
import type { RouteFacts } from "../../runtime/mock/routes.js";
import { basesOf } from "./bases.js";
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

/** What a route holds beside its responses, where the operation has any of it. */
export function routeFacts(
  operation: OperationPlan,
  recipes: Recipes,
): RouteFacts {
  const headers = mockHeadersOf(operation, recipes);
  const bases = basesOf(operation.servers);
  const paging = pagingOf(operation);
  return {
    ...(bases.length > 0 && { bases }),
    ...(paging && { paging }),
    ...(headers && { headers }),
    ...specialVariables(operation),
  };
}
