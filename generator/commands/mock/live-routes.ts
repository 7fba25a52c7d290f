import type { Content, Operation } from "../../model/api.js";
import type { Plan } from "../../plan/plan.js";
import * as wholes from "../../runtime/mock/routes.js";
import * as streams from "../../runtime/mock/streams.js";
import { contentCall } from "../../values/contents.js";
import { routeFacts } from "../../values/route-facts.js";
import { liveRecipes } from "../../values/live.js";

export type LiveRoute = wholes.Route & { readonly operation: Operation };

/** The routes that a generated `mocks.ts` would hold. */
export function liveRoutes(plan: Plan): LiveRoute[] {
  const recipes = liveRecipes(
    plan.api.definitions,
    (id) => plan.definition(id).names.type,
  );
  const makers = { ...wholes, ...streams };
  const live = (content: Content): wholes.Content => {
    const call = contentCall(content, recipes);
    return call.maker === "bytes"
      ? makers.bytes(call.mediaType)
      : makers[call.maker](call.recipe, call.mediaType);
  };
  return plan.operations.map((operation) => {
    const { method, path } = operation;
    const responses = operation.responses.map(({ status, contents }) => [
      status,
      contents.map(live),
    ]);
    const rest = routeFacts(operation);
    return {
      ...wholes.route(`${method} ${path}`, Object.fromEntries(responses), rest),
      operation,
    };
  });
}
