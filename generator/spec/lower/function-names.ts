import type { Operation } from "../../model/api.js";
import type { ReadSettings } from "../../project/options.js";
import type { Location } from "../../support/diagnostics/location.js";
import { apartFrom, type Context } from "./context.js";
import type { Endpoint } from "./endpoints.js";
import { lowerOperation } from "./operations.js";
import { Security } from "./security.js";

/** Gives the names of operations' functions, in their order. Names are the plan's to decide. */
export type FunctionNamer = (
  operations: readonly Operation[],
  settings: ReadSettings,
  root: Location,
) => string[];

/** The name that each function has in a client of the whole spec. No fault is reported, since most may be left out. */
export function functionNamesOf(
  calls: readonly Endpoint[],
  namer: FunctionNamer,
  context: Context,
): Map<Endpoint, string> {
  const apart = apartFrom(context);
  const { spec, schemas } = apart;
  // No name depends on a scheme or a server.
  const security = new Security(spec.root.get(""), apart);
  const operations = calls.map((call) =>
    lowerOperation(call, [], security, apart),
  );
  const names = namer(operations, schemas.settings, spec.root);
  return new Map(calls.map((call, index) => [call, names[index]!]));
}
