import type { Routable } from "../../runtime/server/routing/router.js";
import type { OperationPlan, Plan } from "../plan.js";
import { acceptOf, type Accept } from "./accept.js";
import { authOf } from "./credentials.js";
import { readerOf } from "./readers.js";
import { parameterStyles } from "./styles.js";
import { literal, record, type RecordTerm, type Term } from "./terms.js";
import { drafterOf, requestSteps } from "./writers.js";

/** How an operation is sent and its answers are read. A client prints it, and a command runs it. */
export interface Wire {
  /** The members of the runtime's `Operation` that write the request. One that is absent has its default. */
  readonly request: RecordTerm;
  readonly accept: Accept | undefined;
  /** The readers, by status. */
  readonly responses: Term;
}

/** An empty last segment is how some APIs name a root folder. */
function allowsEmptyEnd({ path, allowsEmpty = [] }: Routable): boolean {
  const [template] = path.split("?");
  return allowsEmpty.some((name) => template!.endsWith(`{${name}}`));
}

export function wireOf(operation: OperationPlan, plan: Plan): Wire {
  const { names, route, parameters, successes, failures } = operation;
  const { definitions } = plan.api;
  return {
    request: record([
      ["name", literal(names.call)],
      ["method", literal(route.method)],
      ["path", literal(route.path)],
      ["allowsEmptyEnd", allowsEmptyEnd(route) && literal(true)],
      ["auth", authOf(operation, plan.schemes)],
      ["styles", parameterStyles(parameters, definitions)],
      ["draft", drafterOf(operation, plan)],
      ["request", requestSteps(operation, plan)],
    ])!,
    accept: acceptOf(operation),
    responses: record(
      [...successes, ...failures].map((response) => [
        `${response.status}`,
        readerOf(response, names.call, definitions),
      ]),
    )!,
  };
}
