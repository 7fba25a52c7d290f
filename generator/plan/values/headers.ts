import { programCheck } from "../../model/checks/evaluate.js";
import type { ResponseHeader, Status } from "../../model/api.js";
import { DELIMITERS } from "../../model/styles.js";
import type { OperationPlan } from "../plan.js";
import type { MockHeader } from "../../runtime/mock/headers.js";
import type { Recipe } from "../../runtime/mock/recipe.js";
import type { Recipes } from "./recipes.js";
import { isJsonType } from "../../runtime/wire/media-types.js";

/** With a made-up value, these would break the message or keep it from a browser. */
const OF_THE_CONNECTION =
  /^(?:content-(?:length|encoding)|transfer-encoding|connection|keep-alive|trailer|upgrade|access-control-.*)$/;

/** Whether a client would go where a made-up value points. */
function leadsOn(
  { name }: ResponseHeader,
  status: Status,
  { paging }: OperationPlan,
): boolean {
  if (name === "location") return !/^[245]/.test(`${status}`);
  return name === "link" && paging?.style === "link";
}

/** `Retry-After` is 0 where its schema allows that, so that a test of retries does not wait. */
function recipeOf(
  { name, schema, examples }: ResponseHeader,
  recipes: Recipes,
): Recipe {
  const zeros = name === "retry-after" ? [0, "0"] : [];
  const zero = zeros.find((value) => programCheck(schema, new Map())(value));
  return zero === undefined
    ? recipes.checked(schema, examples)
    : { enum: [zero] };
}

function mockHeaderOf(header: ResponseHeader, recipes: Recipes): MockHeader {
  const { name, mediaType, explode, style } = header;
  const delimiter = DELIMITERS[style];
  const codec = recipes.codec(header.schema);
  return {
    name,
    recipe: recipeOf(header, recipes),
    ...(isJsonType(mediaType) && { isJson: true }),
    ...(codec && { codec }),
    ...(explode && { explode }),
    ...(delimiter && { delimiter }),
  };
}

/** The headers that a mock sends, by status; `undefined` where there are none. */
export function mockHeadersOf(
  operation: OperationPlan,
  recipes: Recipes,
): Record<string, MockHeader[]> | undefined {
  const entries = operation.responses.flatMap(({ status, headers = [] }) => {
    const sent = headers
      .filter(
        (header) =>
          !OF_THE_CONNECTION.test(header.name) &&
          !leadsOn(header, status, operation),
      )
      .map((header) => mockHeaderOf(header, recipes));
    return sent.length > 0 ? [[status, sent] as const] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
