import type { ResponseHeader, Status } from "../model/api.js";
import type { Example } from "../model/schema.js";
import { DELIMITERS } from "../model/styles.js";
import type { OperationPlan } from "../plan/plan.js";
import type { MockHeader } from "../runtime/mock/headers.js";
import type { Recipes } from "./recipes.js";

/** With a made-up value, these would break the message or keep it from a browser. */
const OF_THE_CONNECTION =
  /^(?:content-(?:length|encoding)|transfer-encoding|connection|keep-alive|trailer|upgrade|access-control-.*)$/;

/** Whether a client would go where a made-up value points. */
function leadsOn({ name }: ResponseHeader, status: Status, { paging }: OperationPlan): boolean {
  if (name === "location") return !/^[245]/.test(`${status}`);
  return name === "link" && paging?.style === "link";
}

/** `Retry-After` is 0 where its schema allows that, so that a test of retries does not wait. */
function examplesOf({ name, examples, at }: ResponseHeader): readonly Example[] {
  if (name !== "retry-after") return examples;
  return [{ value: 0, at }, { value: "0", at }, ...examples];
}

function mockHeaderOf(header: ResponseHeader, recipes: Recipes): MockHeader {
  const { name, schema, mediaType, explode, style } = header;
  const delimiter = DELIMITERS[style];
  return {
    name,
    recipe: recipes.checked(schema, examplesOf(header)),
    ...(mediaType?.includes("json") && { isJson: true }),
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
      .filter((header) => !OF_THE_CONNECTION.test(header.name) && !leadsOn(header, status, operation))
      .map((header) => mockHeaderOf(header, recipes));
    return sent.length > 0 ? [[status, sent] as const] : [];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
