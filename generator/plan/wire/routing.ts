import type { Operation } from "../../model/api.js";
import { MockRouter } from "../../runtime/mock/router.js";
import type { Routable } from "../../runtime/server/router.js";
import type { OperationPlan, Plan } from "../plan.js";
import { basesOf } from "../values/bases.js";

/** The path variables that a router must treat in a way of their own, where the operation has any. */
export function specialVariables({
  parameters,
}: Pick<Operation, "parameters">): Pick<
  Routable,
  "multiSegment" | "allowsEmpty"
> {
  const entries = (["multiSegment", "allowsEmpty"] as const).flatMap(
    (trait) => {
      const names = parameters
        .filter((parameter) => parameter[trait])
        .map(({ name }) => name);
      return names.length > 0 ? [[trait, names]] : [];
    },
  );
  return Object.fromEntries(entries);
}

/** Finds the operations of a URL as mocks do: from the root, or from the path of any server. */
export function routerOf({
  operations,
  servers,
}: Plan): MockRouter<Routable & { readonly operation: OperationPlan }> {
  const routes = operations.map((operation) => ({
    method: operation.method,
    path: operation.path,
    ...specialVariables(operation),
    bases: basesOf(operation.servers),
    operation,
  }));
  return new MockRouter(routes, basesOf(servers));
}
