import type { Api, Content, Operation } from "../../model/api.js";
import type { Names } from "../../plan/names/names.js";
import * as wholes from "../../runtime/mock/routes.js";
import * as streams from "../../runtime/mock/streams.js";
import { contentCall } from "../../values/contents.js";
import { routeFacts } from "../../values/route-facts.js";
import { liveRecipes } from "../../values/live.js";

export type LiveRoute = wholes.Route & { readonly operation: Operation };

/** The routes that a generated `mocks.ts` would hold. */
export function liveRoutes(api: Api, names: Names): LiveRoute[] {
  const recipes = liveRecipes(
    api.definitions,
    (id) => names.definition(id).type,
  );
  const makers = { ...wholes, ...streams };
  const live = (content: Content): wholes.Content => {
    const call = contentCall(content, recipes);
    return call.maker === "bytes"
      ? makers.bytes(call.mediaType)
      : makers[call.maker](call.recipe, call.mediaType);
  };
  return api.operations.map((operation) => {
    const { method, path } = operation;
    const responses = operation.responses.map(({ status, contents }) => [
      status,
      contents.map(live),
    ]);
    const rest = routeFacts(operation, api);
    return {
      ...wholes.route(`${method} ${path}`, Object.fromEntries(responses), rest),
      operation,
    };
  });
}
