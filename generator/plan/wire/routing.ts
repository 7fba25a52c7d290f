import type { Operation } from "../../model/api.js";
import type { Routable } from "../../runtime/server/router.js";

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
