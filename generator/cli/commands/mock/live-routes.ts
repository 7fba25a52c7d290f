import { writtenWireCheck } from "../../../model/checks/evaluate.js";
import { Outlines } from "../../../plan/wire/outlines.js";
import { requestRulesOf } from "../../../plan/wire/requests.js";
import { routerOf } from "../../../plan/wire/routing.js";
import { liveValue } from "../../../plan/wire/run.js";
import { fieldStyles } from "../../../plan/wire/styles.js";
import type { Styles } from "../../../runtime/client/request/forms.js";
import type { Content } from "../../../model/api.js";
import { routeOf } from "../../../model/operation-words.js";
import type { Definitions } from "../../../model/schema.js";
import type { OperationPlan, Plan } from "../../../plan/plan.js";
import type { MockRouter } from "../../../runtime/mock/router.js";
import * as wholes from "../../../runtime/mock/routes.js";
import * as streams from "../../../runtime/mock/streams.js";
import type { RequestRules } from "../../../runtime/server/endpoint.js";
import type { Outline } from "../../../runtime/server/parameters/outline.js";
import { contentCall, streamRulesOf } from "../../../plan/values/contents.js";
import { answerFacts } from "../../../plan/values/answer-facts.js";
import { liveRecipes } from "../../../plan/values/live.js";

export type LiveRoute = wholes.Route & RequestRules;

function liveOutlines(definitions: Definitions): Outlines {
  const named = new Map<string, Outline>();
  return new Outlines(definitions, {
    check: (schema) => writtenWireCheck(schema, definitions),
    forgivesJsonLists: true,
    named(id, outline) {
      if (!named.has(id)) named.set(id, outline);
      return named.get(id)!;
    },
  });
}

/** The parts of other multipart types than `form-data` need have no names, so the server takes them unchecked. */
function withCheckableBody(operation: OperationPlan): OperationPlan {
  const { body } = operation;
  if (!body) return operation;
  const contents = body.contents.map((content): Content => {
    const isOther =
      content.format === "multipart" &&
      content.mediaType !== "multipart/form-data";
    return isOther ? { ...content, format: "bytes" } : content;
  });
  return { ...operation, body: { ...body, contents } };
}

/** Finds the routes that a generated `mocks.ts` would hold, with what their requests must hold. */
export function liveRouter(plan: Plan): MockRouter<LiveRoute> {
  const recipes = liveRecipes(
    plan.api.definitions,
    (id) => plan.definition(id).names.type,
  );
  const outlines = liveOutlines(plan.api.definitions);
  const makers = { ...wholes, ...streams };
  const live = (content: Content): wholes.Content => {
    const call = contentCall(content, recipes);
    if (call.maker === "bytes") return makers.bytes(call.mediaType);
    const styles = call.maker === "form" && fieldStyles(content);
    if (styles) {
      const live = liveValue(styles, plan) as Styles;
      return makers.form(call.recipe, call.mediaType, live);
    }
    const made = makers[call.maker](call.recipe, call.mediaType);
    const rules = streamRulesOf(content);
    return rules ? streams.framed(made as wholes.Content<never>, rules) : made;
  };
  return routerOf(plan, (operation) => {
    const responses = operation.responses.map(({ status, contents }) => [
      status,
      contents.map(live),
    ]);
    return {
      line: routeOf(operation),
      responses: Object.fromEntries(responses),
      ...answerFacts(operation, recipes),
      ...requestRulesOf(withCheckableBody(operation), outlines),
    };
  });
}
