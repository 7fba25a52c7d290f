import type { Api, Operation } from "../model/api.js";
import { firstPosition } from "../model/paging.js";
import type { Paging, Route } from "../runtime/mock/routes.js";
import { basesOf } from "./bases.js";

function pagingOf(
  { pagination: rule, parameters }: Operation,
  api: Api,
): Paging | undefined {
  // An answer has no `Link` header, so it is the last page as it is.
  if (!rule || rule.style === "link") return undefined;
  const { parameter, items } = rule;
  if (rule.style === "cursor") return { parameter, items, next: rule.next };
  const { schema } = parameters.find(
    (one) => one.in === "query" && one.name === parameter,
  )!;
  return {
    parameter,
    items,
    first: firstPosition(schema, rule.style, api.definitions),
  };
}

/** What a route holds beside its responses, where the operation has any of it. */
export function routeFacts(
  operation: Operation,
  api: Api,
): Pick<Route, "bases" | "paging"> {
  const bases = basesOf(operation.servers);
  const paging = pagingOf(operation, api);
  return { ...(bases.length > 0 && { bases }), ...(paging && { paging }) };
}
